"""Stores the matched rows of an imported file. However many parts that takes, it is one change to undo."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import batched

from pydantic import TypeAdapter

from bot.language.features import objection
from bot.services.matching import Matched
from bot.services.opinions import SETTLED_BY_RATING, Draft, editing
from bot.services.own_entries import ensure_entries, entry_of, made_by
from bot.services.vocabulary import use_features
from bot.sources.exports import Record, Skipped
from bot.text import clean, squashed
from bot.wording import say
from storage import changes, items, meta
from storage.database import Transaction, added
from storage.tables import Change, Doubt, MarkKind, Member

RECORD = TypeAdapter(Record)
UNDATED = datetime(1970, 1, 1, tzinfo=UTC)
LONGEST_CONTEXT = 20  # as typed: a domain's own may be longer
LONGEST_IMPORTED_CONTEXT = 60
ROWS_AT_ONCE = 2000
LEFT_OVER = {"older": "files.newer_kept", "doubtful": "files.waits_for_tap"}


@dataclass(frozen=True)
class Outcome:
    source: str = ""  # the message that brought the file
    change_id: int | None = None
    counts: Counter[str] = field(default_factory=Counter)  # every record is counted once, by what became of it
    own_entries: frozenset[int] = frozenset()
    leftovers: tuple[Skipped, ...] = ()


def in_parts(matches: Sequence[Matched]) -> list[Sequence[Matched]]:
    """Each is short enough for other people's writes to wait for. Scores go first, from the oldest."""
    ordered = sorted(matches, key=lambda match: (match.record.score is None, match.record.date or UNDATED))
    return [*batched(ordered, ROWS_AT_ONCE, strict=False)] or [()]


def store(db: Transaction, member: Member, matches: Sequence[Matched], now: datetime, so_far: Outcome) -> Outcome:
    doubtful = [match for match in matches if match.candidates]
    placed, own = _placed(db, member, [match for match in matches if not match.candidates])
    names = list(dict.fromkeys(name for record, _ in placed for name in record.features if not objection(name)))
    feature_ids = use_features(db, names, member.id) if names else {}
    ids = {item for _, item in placed} | {item for match in doubtful for item in match.candidates}
    with editing(db, member, ids, now, so_far.source) as draft:
        ledger = _Ledger(draft, feature_ids)
        kept = made_by(db, member, [entry_of(match.record) for match in doubtful])
        unsettled = [
            match
            for match, own_entry in zip(doubtful, kept, strict=True)
            if not any(ledger.holds(match.record, item) for item in match.candidates) and not own_entry
        ]
        results = [(record, ledger.enter(record, item)) for record, item in placed]
    change = _joined(db, member, so_far, draft.change)
    change = _queue(db, member, unsettled, change or Change(member_id=member.id, source=so_far.source, made_at=now))
    results += [(match.record, "doubtful") for match in unsettled]
    counts = Counter(result for _, result in results) + Counter(unchanged=len(doubtful) - len(unsettled))
    leftovers = (
        Skipped(record.source, record.line, record.title, say(LEFT_OVER[result]))
        for record, result in results
        if result in LEFT_OVER
    )
    return Outcome(
        so_far.source, change.id, so_far.counts + counts, so_far.own_entries | own, (*so_far.leftovers, *leftovers)
    )


def _placed(db: Transaction, member: Member, matches: list[Matched]) -> tuple[list[tuple[Record, int]], set[int]]:
    """Each record with its item, and those of the items that the catalogue lacked."""
    own = ensure_entries(db, member, [entry_of(match.record) for match in matches if not match.item])
    # Entries may have been merged since the matching.
    successors, remaining = items.successors(db, {match.item for match in matches if match.item}), iter(own)
    placed = [(m.record, successors.get(m.item, m.item) if m.item else next(remaining)) for m in matches]
    if items.confirm(db, {item for _, item in placed}, member.id):
        meta.touch(db, "catalog")
    return placed, set(own)


class _Ledger:
    """Decides what a record changes."""

    def __init__(self, draft: Draft, feature_ids: dict[str, int]) -> None:
        self._draft, self._feature_ids = draft, feature_ids
        self._last_rated = {item: rating.rated_at for (item, _), rating in draft.ratings.items()}

    def holds(self, record: Record, item: int) -> bool:
        if record.score is not None:
            rating = self._draft.ratings.get((item, _context(record)))
            return rating is not None and rating.overall == record.score
        return (item, _kind(record)) in self._draft.marks or (
            _kind(record) == MarkKind.SEEN and item in self._last_rated
        )

    def enter(self, record: Record, item: int) -> str:
        """Returns what became of it."""
        return self._mark(record, item) if record.score is None else self._rate(record, item, record.score)

    def _mark(self, record: Record, item: int) -> str:
        if self.holds(record, item):
            return "unchanged"
        # An item can be on the watchlist again after it was rated.
        if _kind(record) in SETTLED_BY_RATING and (record.date or UNDATED) < self._last_rated.get(item, UNDATED):
            return "older"
        self._draft.mark(item, _kind(record), record.date and min(record.date, self._draft.now))
        return _kind(record)

    def _rate(self, record: Record, item: int, score: float) -> str:
        draft, place, date = self._draft, (item, _context(record)), record.date or UNDATED
        known = ((self._feature_ids.get(squashed(name)), value) for name, value in record.features.items())
        features, old = {str(feature): value for feature, value in known if feature}, draft.ratings.get(place)
        # A date that is still to come would beat every rating that is given until then.
        newer = old is None or old.rated_at < date <= draft.now or old.rated_at == date == UNDATED
        if old and old.overall == score and features.items() <= old.features.items():
            if newer:  # so that a file from between the two dates cannot overwrite it
                draft.ratings[place] = old._replace(rated_at=date)
            return "unchanged"
        if not newer:
            return "older"
        marks = (draft.marks.get((item, kind)) for kind in (MarkKind.WATCHLIST, MarkKind.DISMISSED))
        later = {(item, str(mark.kind)): mark for mark in marks if mark and mark.marked_at >= date}
        draft.rate(item, score, place[1], features, min(date, draft.now))
        draft.marks |= later
        self._last_rated[item] = max(draft.ratings[place].rated_at, self._last_rated.get(item, UNDATED))
        return "rating"


def _context(record: Record) -> str:
    return record.context and clean(record.context)[:LONGEST_IMPORTED_CONTEXT]


def _kind(record: Record) -> MarkKind:
    return MarkKind.SEEN if record.kind == "rating" else MarkKind(record.kind)


def _joined(db: Transaction, member: Member, so_far: Outcome, part: Change | None) -> Change | None:
    """The import's one change. Its source finds it again when the import starts anew after a crash."""
    if so_far.change_id:
        whole = db.get(Change, so_far.change_id)
    else:
        whole = changes.first_made_by(db, member.id, so_far.source) if so_far.source else None
    if whole and part and whole is not part:
        whole.before = part.before | whole.before
        db.delete(part)
    return whole or part


def _queue(db: Transaction, member: Member, unsettled: list[Matched], change: Change) -> Change:
    """Those that are not queued already. `change` is stored with the first of them, if it was not yet."""
    earlier = changes.doubts(db, member.id) if unsettled else ()
    queued = {_question(RECORD.validate_json(doubt.record)) for doubt in earlier}
    for match in unsettled:
        if _question(match.record) not in queued:
            if not change.id:
                added(db, change)
            record = RECORD.dump_json(match.record).decode()
            db.add(Doubt(member_id=member.id, change_id=change.id, record=record, candidates=list(match.candidates)))
    return change


def _question(record: Record) -> object:
    return record.title, record.year, record.kind, record.context, record.score


def settle(db: Transaction, member: Member, doubt: Doubt, item: int | None, now: datetime) -> None:
    """On this item, or else as the person's own entry. Undoing the import undoes this too."""
    store(db, member, [Matched(RECORD.validate_json(doubt.record), item)], now, Outcome(change_id=doubt.change_id))
    db.delete(doubt)
