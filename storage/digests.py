"""Scheduled digests."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import col, func, select

from storage.database import Transaction
from storage.tables import Digest, Group, Member


def of(db: Transaction, reader: Member | Group) -> Sequence[Digest]:
    owner = Digest.member_id if isinstance(reader, Member) else Digest.group_id
    return db.exec(select(Digest).where(owner == reader.id).order_by(col(Digest.id))).all()


def next_due(db: Transaction, now: datetime, *, terminal: bool) -> Digest | None:
    """Locked against other workers. The terminal gets those of an owner with no Telegram account, and only those."""
    offline = select(Member.id).where(col(Member.account).is_(None))
    in_terminal = func.coalesce(Digest.member_id, 0).in_(offline)
    query = select(Digest).where(col(Digest.due_at) <= now, in_terminal if terminal else ~in_terminal)
    return db.exec(query.order_by(col(Digest.due_at)).limit(1).with_for_update(skip_locked=True)).first()


def count(db: Transaction) -> int:
    return db.exec(select(func.count(col(Digest.due_at)))).one()
