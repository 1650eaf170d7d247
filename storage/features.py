"""The vocabulary."""

from collections.abc import Collection, Sequence

from sqlmodel import col, delete, func, select, update

from storage.database import Transaction, insert_into
from storage.tables import Feature, FeatureKind


def every(db: Transaction) -> Sequence[Feature]:
    return db.exec(select(Feature).order_by(col(Feature.id))).all()


def ensure(db: Transaction, names: dict[str, str], kind: FeatureKind, member_id: int | None = None) -> dict[str, int]:
    """Adds the features, given as key to name, that are not there yet. Returns every key's id."""
    ids = dict(db.exec(select(Feature.key, Feature.id)).all())
    missing = [
        {"key": key, "name": name, "kind": kind, "member_id": member_id}
        for key, name in names.items()
        if key not in ids
    ]
    if not missing:
        return ids
    db.connection().execute(insert_into(db, Feature).on_conflict_do_nothing(), missing)
    return ensure(db, {}, kind)


def confirm(db: Transaction, ids: Collection[int]) -> None:
    db.exec(update(Feature).where(col(Feature.id).in_(ids)).values(member_id=None))


def count_by(db: Transaction, member_id: int) -> int:
    return db.exec(select(func.count()).where(Feature.member_id == member_id)).one()


def confirm_others(db: Transaction, keys: Collection[str], second_person: int) -> None:
    theirs = col(Feature.key).in_(keys), col(Feature.member_id) != second_person
    db.exec(update(Feature).where(*theirs).values(member_id=None))


def clear(db: Transaction) -> None:
    db.exec(delete(Feature))
