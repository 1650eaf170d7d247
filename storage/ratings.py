"""Ratings and marks."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import bindparam
from sqlmodel import col, delete, func, insert, select

from storage.database import BATCH, Transaction, batches
from storage.tables import Mark, MarkKind, Member, Rating


class Scored(NamedTuple):
    item_id: int
    context: str
    overall: float
    features: dict[str, float]
    rated_at: datetime


class Marked(NamedTuple):
    item_id: int
    kind: MarkKind
    marked_at: datetime


class Opinions(NamedTuple):
    """One person's, oldest first."""

    ratings: list[Scored]
    marks: list[Marked]


_RATINGS = select(*(getattr(Rating, name) for name in Scored._fields)).where(Rating.member_id == bindparam("member"))
_RATINGS = _RATINGS.order_by(col(Rating.rated_at), col(Rating.id))
_MARKS = select(Mark.item_id, Mark.kind, Mark.marked_at).where(Mark.member_id == bindparam("member"))
_MARKS = _MARKS.order_by(col(Mark.marked_at), col(Mark.item_id))
_ITEMS: Any = bindparam("items", expanding=True)
_SOME_RATINGS, _SOME_MARKS = (
    _RATINGS.where(col(Rating.item_id).in_(_ITEMS)),
    _MARKS.where(col(Mark.item_id).in_(_ITEMS)),
)
_DELETES = [
    delete(table).where(col(table.member_id) == bindparam("member"), col(table.item_id).in_(_ITEMS))
    for table in (Rating, Mark)
]
_INSERTS = insert(Rating), insert(Mark)
_OF_ITEM = select(Rating.features).where(Rating.item_id == bindparam("item")).order_by(col(Rating.id).desc()).limit(200)


def opinions(db: Transaction, member_id: int, items: Collection[int] | None = None) -> Opinions:
    """Of the given items, or of all."""
    ratings, marks = (_RATINGS, _MARKS) if items is None else (_SOME_RATINGS, _SOME_MARKS)
    parts = [{"member": member_id, "items": part} for part in batches([0] if items is None else items)]
    run = db.connection().execute
    return Opinions(
        [Scored._make(row) for part in parts for row in run(ratings, part)],
        [Marked._make(row) for part in parts for row in run(marks, part)],
    )


def replace(db: Transaction, member: Member, old: Opinions, new: Opinions) -> None:
    """`old` is all that the person now has of some items, and `new` all that they are to have of them."""
    run = db.connection().execute
    sides: list[tuple[Sequence[Scored | Marked], Sequence[Scored | Marked]]] = [
        (old.ratings, new.ratings),
        (old.marks, new.marks),
    ]
    for deleting, inserting, (gone, rows) in zip(_DELETES, _INSERTS, sides, strict=True):
        if gone != rows:
            for part in batches({row.item_id for row in gone}):
                run(deleting, {"member": member.id, "items": part})
            if rows:
                run(inserting, [{"member_id": member.id, **row._asdict()} for row in rows])
    member.revision = secrets.randbelow(2**31 - 1) + 1


def of_members(db: Transaction, member_ids: Collection[int]) -> Iterator[tuple[int, int, str, float, dict[str, float]]]:
    """Member, item, context, overall score and feature scores."""
    columns = Rating.member_id, Rating.item_id, Rating.context, Rating.overall, Rating.features
    query = select(*list[Any](columns)).order_by(col(Rating.id)).execution_options(yield_per=BATCH)
    for part in batches(member_ids):
        yield from map(tuple, db.connection().execute(query.where(col(Rating.member_id).in_(part))))


def feature_scores(db: Transaction, item_id: int) -> Sequence[dict[str, float]]:
    """Those of the item's latest ratings."""
    return db.connection().execute(_OF_ITEM, {"item": item_id}).scalars().all()


def holders(db: Transaction, item_id: int) -> Sequence[Member]:
    """Everybody who has rated or marked the item."""
    ids = (
        select(Rating.member_id)
        .where(Rating.item_id == item_id)
        .union(select(Mark.member_id).where(Mark.item_id == item_id))
    )
    return db.exec(select(Member).where(col(Member.id).in_(ids))).all()


def count(db: Transaction, since: datetime | None = None) -> int:
    query = select(func.count()).select_from(Rating)
    return db.exec(query.where(Rating.rated_at >= since) if since else query).one()
