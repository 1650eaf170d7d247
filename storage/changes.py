"""The undo log, and the imported rows that wait for a tap."""

from collections.abc import Sequence

from sqlalchemy import bindparam
from sqlmodel import col, select

from storage import ratings
from storage.database import Transaction
from storage.tables import Change, Doubt

_NEWEST_FIRST = select(Change).where(Change.member_id == bindparam("member")).order_by(col(Change.id).desc())
_LATEST = _NEWEST_FIRST.limit(1)


def latest(db: Transaction, member_id: int) -> Change | None:
    return db.exec(_LATEST, params={"member": member_id}).first()


def after(db: Transaction, change: Change) -> Sequence[Change]:
    return db.exec(_NEWEST_FIRST.where(Change.id > change.id), params={"member": change.member_id}).all()


def made_by(db: Transaction, member_id: int, source_prefix: str) -> Change | None:
    return db.exec(
        _NEWEST_FIRST.where(col(Change.source).startswith(source_prefix)), params={"member": member_id}
    ).first()


def first_made_by(db: Transaction, member_id: int, source: str) -> Change | None:
    made = select(Change).where(Change.member_id == member_id, Change.source == source)
    return db.exec(made.order_by(col(Change.id)).limit(1)).first()


def follow_merge(db: Transaction, old: int, new: int) -> None:
    """Whoever has only ever had the old item can still undo what they did to it."""
    holding_both = {member.id for member in ratings.holders(db, new)}
    for member_id in {member.id for member in ratings.holders(db, old)} - holding_both:
        log = db.exec(_NEWEST_FIRST, params={"member": member_id}).all()
        if not any(str(new) in change.before for change in log):
            for change in (change for change in log if str(old) in change.before):
                change.before = {str(new) if item == str(old) else item: was for item, was in change.before.items()}


def drop_touching(db: Transaction, member_id: int, item_id: int) -> None:
    """For an item that has been merged into another, after which these could not be undone truly."""
    for change in db.exec(_NEWEST_FIRST, params={"member": member_id}):
        if str(item_id) in change.before:
            change.before = {item: state for item, state in change.before.items() if item != str(item_id)}


def doubts(db: Transaction, member_id: int) -> Sequence[Doubt]:
    return db.exec(select(Doubt).where(Doubt.member_id == member_id).order_by(col(Doubt.id))).all()
