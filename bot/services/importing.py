"""Stores the matched rows of an imported file, as one change."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from pydantic import TypeAdapter

from bot.language.features import objection
from bot.language.titles import name_key
from bot.services.matching import Matched
from bot.services.opinions import SETTLED_BY_RATING, Draft, editing
from bot.services.own_entries import LONGEST_TITLE, ensure_entries
from bot.services.vocabulary import use_features
from bot.sources.entries import Entry
from bot.sources.exports import Record, Skipped
from bot.text import clean, shortened, squashed
from bot.wording import say
from storage import changes, items, meta
from storage.database import Transaction, added
from storage.tables import Change, Doubt, MarkKind, Member

RECORD = TypeAdapter(Record)
UNDATED = datetime(1970, 1, 1, tzinfo=UTC)
LONGEST_CONTEXT = 20


@dataclass
class Outcome:
    counts: Counter[str] = field(default_factory=Counter)  # every record is counted once, by what became of it
    own_entries: int = 0
    leftovers: list[Skipped] = field(default_factory=list)
    change: Change | None = None


def _apply(draft: Draft, record: Record, item: int, feature_ids: dict[str, int], rated: dict[int, datetime]) -> str:
    date = record.date and min(record.date, draft.now)
    if record.score is None:
        kind = MarkKind.SEEN if record.kind == "rating" else MarkKind(record.kind)
        # An item can be on the watchlist again after it was rated.
        settled = (
            item in rated and kind in SETTLED_BY_RATING and (kind == MarkKind.SEEN or (date or UNDATED) < rated[item])
        )
        if settled or (item, kind) in draft.marks:
            return "unchanged"
        draft.mark(item, kind, date)
        return kind
    context = clean(record.context)[:LONGEST_CONTEXT]
    features = {
        str(feature_ids[key]): score
        for name, score in record.features.items()
        if (key := squashed(name)) in feature_ids
    }
    old = draft.ratings.get((item, context))
    if old and old.overall == record.score and features.items() <= old.features.items():
        return "unchanged"
    if old and (date or UNDATED) <= old.rated_at and not (old.rated_at == UNDATED and date is None):
        return "older"
    later_marks = {
        place: mark
        for kind in (MarkKind.WATCHLIST, MarkKind.DISMISSED)
        if (mark := draft.marks.get(place := (item, str(kind)))) and mark.marked_at >= (date or UNDATED)
    }
    draft.rate(item, record.score, context, features, date or UNDATED)
    draft.marks |= later_marks
    rated[item] = date or UNDATED
    return "rating"


def store(db: Transaction, member: Member, matches: Sequence[Matched], now: datetime) -> Outcome:
    outcome = Outcome()
    lacking = [match.record for match in matches if not match.item and not match.candidates]
    entries = [
        Entry(list(record.keys), shortened(clean(record.title), LONGEST_TITLE), record.year) for record in lacking
    ]
    own = iter(ensure_entries(db, member, entries))
    placed = [(match.record, match.item or next(own)) for match in matches if match.item or not match.candidates]
    names = list(dict.fromkeys(name for record, _ in placed for name in record.features if not objection(name)))
    feature_ids = use_features(db, names, member.id) if names else {}
    doubtful = [match for match in matches if not match.item and match.candidates]
    ids = {item for _, item in placed}
    if items.confirm(db, ids, member.id):
        meta.touch(db, "catalog")

    with editing(db, member, ids | {item for match in doubtful for item in match.candidates}, now) as draft:
        rated = {item: rating.rated_at for (item, _), rating in draft.ratings.items()}
        for record, item in sorted(placed, key=lambda pair: (pair[0].score is None, pair[0].date or UNDATED)):
            result = _apply(draft, record, item, feature_ids, rated)
            outcome.counts[result] += 1
            if result == "older":
                outcome.leftovers.append(Skipped(record.source, record.line, record.title, say("files.newer_kept")))
    outcome.change, outcome.own_entries = draft.change, len(lacking)
    _queue(db, member, doubtful, draft, outcome)
    return outcome


def _queue(db: Transaction, member: Member, doubtful: list[Matched], draft: Draft, outcome: Outcome) -> None:
    """A row that is queued already, or that an earlier tap has settled, is not asked about again."""
    queued = {
        (record.title, record.year, record.kind, record.context)
        for doubt in changes.doubts(db, member.id)
        for record in [RECORD.validate_json(doubt.record)]
    }
    own = items.by_name_keys(db, {name_key(match.record.title) for match in doubtful})
    held = {item for item, _ in (*draft.ratings, *draft.marks)}
    for match in doubtful:
        record = match.record
        kept_as_own = any(
            row.member_id == member.id and row.year == record.year for row in own.get(name_key(record.title), ())
        )
        same = any(
            record.score is None or getattr(draft.ratings.get((item, record.context)), "overall", None) == record.score
            for item in held & set(match.candidates)
        )
        if kept_as_own or same:
            outcome.counts["unchanged"] += 1
            continue
        outcome.counts["doubtful"] += 1
        outcome.leftovers.append(Skipped(record.source, record.line, record.title, say("files.waits_for_tap")))
        if (record.title, record.year, record.kind, record.context) not in queued:
            if outcome.change is None:
                added(db, change := Change(member_id=member.id, made_at=draft.now))
                outcome.change = change
            db.add(
                Doubt(
                    member_id=member.id,
                    change_id=outcome.change.id,
                    record=RECORD.dump_json(record).decode(),
                    candidates=list(match.candidates),
                )
            )


def settle(db: Transaction, member: Member, doubt: Doubt, item: int | None, now: datetime) -> None:
    """On this item, or else as the person's own entry. Undoing the import undoes this too."""
    outcome = store(db, member, [Matched(RECORD.validate_json(doubt.record), item)], now)
    if outcome.change and doubt.change_id and (whole := db.get(Change, doubt.change_id)):
        whole.before = outcome.change.before | whole.before
        db.delete(outcome.change)
    db.delete(doubt)
