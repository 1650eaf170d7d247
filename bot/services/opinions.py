"""Changes to a person's ratings and marks, each of which can be undone."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from storage import changes, ratings
from storage.database import Transaction, added
from storage.ratings import Marked, Opinions, Scored
from storage.tables import Change, MarkKind, Member

SETTLED_BY_RATING = MarkKind.SEEN, MarkKind.WATCHLIST, MarkKind.DISMISSED
ONE_SITTING = timedelta(minutes=30)


@dataclass
class Draft:
    """A person's ratings and marks of some items, open for editing."""

    now: datetime
    ratings: dict[tuple[int, str], Scored] = field(default_factory=dict)  # by item and context
    marks: dict[tuple[int, str], Marked] = field(default_factory=dict)  # by item and kind
    change: Change | None = None  # once stored, if anything changed

    def load(self, opinions: Opinions) -> Draft:
        self.ratings |= {(rating.item_id, rating.context): rating for rating in opinions.ratings}
        self.marks |= {(mark.item_id, mark.kind): mark for mark in opinions.marks}
        return self

    @property
    def opinions(self) -> Opinions:
        return Opinions(list(self.ratings.values()), list(self.marks.values()))

    def rate(
        self,
        item: int,
        overall: float,
        context: str = "",
        features: dict[str, float] | None = None,
        at: datetime | None = None,
    ) -> None:
        """Feature scores that are not given again stay."""
        old = self.ratings.get((item, context))
        scores = (old.features if old else {}) | (features or {})
        if not old or (old.overall, old.features) != (overall, scores):
            self.ratings[item, context] = Scored(item, context, overall, scores, at or self.now)
        self.unmark(item, *SETTLED_BY_RATING)

    def mark(self, item: int, kind: MarkKind, at: datetime | None = None) -> None:
        self.marks.setdefault((item, kind), Marked(item, kind, at or self.now))

    def unmark(self, item: int, *kinds: MarkKind) -> None:
        for kind in kinds:
            self.marks.pop((item, kind), None)


def _states(opinions: Opinions, items: Collection[int]) -> dict[str, list[list[Any]]]:
    """Each item's ratings and marks, as JSON."""
    states: dict[str, list[list[Any]]] = {str(item): [] for item in items}
    rows: list[Scored | Marked] = [*opinions.ratings, *opinions.marks]
    for row in rows:
        states[str(row.item_id)].append(
            [*row[1:-1], (row.rated_at if isinstance(row, Scored) else row.marked_at).isoformat()]
        )
    return states


def before(change: Change) -> Opinions:
    rows = [
        (int(item), *values, datetime.fromisoformat(at))
        for item, state in change.before.items()
        for *values, at in state
    ]
    return Opinions(
        [Scored._make(row) for row in rows if len(row) == len(Scored._fields)],
        [Marked._make(row) for row in rows if len(row) == len(Marked._fields)],
    )


@contextmanager
def editing(
    db: Transaction, member: Member, items: Collection[int], now: datetime, source: str = "", *, amend: bool = False
) -> Iterator[Draft]:
    """With `amend`, the edit joins the person's latest change if that was of the item just now: one undo takes both."""
    old = ratings.opinions(db, member.id, items)
    draft = Draft(now).load(old)
    yield draft
    new = draft.opinions
    if new == old:
        return
    ratings.replace(db, member, old, new)
    old_states, new_states = _states(old, items), _states(new, items)
    changed = {item: state for item, state in old_states.items() if state != new_states[item]}
    latest = changes.latest(db, member.id) if amend else None
    if latest and latest.before.keys() == changed.keys() and now - latest.made_at < ONE_SITTING:
        draft.change = latest
    else:
        draft.change = Change(member_id=member.id, source=source, before=changed, made_at=now)
        added(db, draft.change)


def undo(db: Transaction, member: Member, change: Change) -> list[int]:
    """Returns the items that were put back. One that the person has changed again since is left as it is."""
    newer = {item for later in changes.after(db, change) for item in later.before}
    items = {int(item) for item in change.before.keys() - newer}
    if items or not change.before:
        old = before(change)
        restored = Opinions(
            [row for row in old.ratings if row.item_id in items], [row for row in old.marks if row.item_id in items]
        )
        ratings.replace(db, member, ratings.opinions(db, member.id, items), restored)
        db.delete(change)
    return sorted(items)


def move_rating(db: Transaction, member: Member, rating: Scored, item: int, context: str, now: datetime) -> Scored:
    """It was meant for another item or context. If it was given just now, whatever it replaced comes back."""
    latest, source = changes.latest(db, member.id), ""
    place = rating.item_id, rating.context
    fresh = latest and list(latest.before) == [str(rating.item_id)] and now - latest.made_at < ONE_SITTING
    replaced = Draft(now).load(before(latest)).ratings.get(place) if latest and fresh else None
    if latest and fresh:
        source = latest.source
        undo(db, member, latest)
        db.flush()
    inherited = replaced.features if replaced else {}
    features = {feature: score for feature, score in rating.features.items() if inherited.get(feature) != score}
    with editing(db, member, {rating.item_id, item}, now, source) as draft:
        if not fresh:
            del draft.ratings[place]
        draft.rate(item, rating.overall, context, features, rating.rated_at)
    return draft.ratings[item, context]


def _newest(*sides: Opinions) -> Opinions:
    """One rating an item and context: the latest."""
    by_date = sorted((row for side in sides for row in side.ratings), key=lambda row: row.rated_at)
    marks = {row[:2]: row for side in sides for row in side.marks}
    return Opinions(list({row[:2]: row for row in by_date}.values()), list(marks.values()))


def move_item(db: Transaction, old: int, new: int) -> None:
    """Two entries turn out to be one item."""
    for member in ratings.holders(db, old):
        held = ratings.opinions(db, member.id, [old, new])
        moved = Opinions(
            [row._replace(item_id=new) for row in held.ratings], [row._replace(item_id=new) for row in held.marks]
        )
        ratings.replace(db, member, held, _newest(moved))
        changes.drop_touching(db, member.id, old)


def move_person(db: Transaction, old: Member, new: Member) -> None:
    """Two members turn out to be one person."""
    held = ratings.opinions(db, new.id)
    ratings.replace(db, new, held, _newest(held, ratings.opinions(db, old.id)))
