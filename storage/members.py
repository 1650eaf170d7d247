"""People, their invitations and their dialogs."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import col, delete, func, select, update

from storage.database import Transaction
from storage.tables import Dialog, Digest, Feature, Incoming, Invite, Item, Member, Outgoing, Presence, Role

_BY_ACCOUNT = select(Member).where(Member.account == bindparam("account"))


def by_account(db: Transaction, account: int) -> Member | None:
    return db.exec(_BY_ACCOUNT, params={"account": account}).first()


def owner(db: Transaction) -> Member | None:
    return db.exec(select(Member).where(Member.role == Role.OWNER)).first()


def everybody(db: Transaction) -> Sequence[Member]:
    return db.exec(select(Member).order_by(col(Member.id))).all()


def revisions(db: Transaction) -> dict[int, int]:
    return dict(db.exec(select(Member.id, Member.revision).where(Member.revision != 0)).all())


def revision_sum(db: Transaction) -> int:
    """Changes whenever anybody's ratings do."""
    return int(db.exec(select(func.sum(Member.revision))).one() or 0)


def invites(db: Transaction, member: Member | None = None) -> Sequence[Invite]:
    """Those to join as a member: one person's, or all."""
    query = select(Invite).where(Invite.role == Role.MEMBER)
    return db.exec(query.where(Invite.member_id == member.id) if member else query).all()


def take_invite(db: Transaction, fingerprint: str, now: datetime, only: Role | None) -> Role | None:
    """Uses it up. Of two people with one link, only the first gets it."""
    valid = delete(Invite).where(col(Invite.fingerprint) == fingerprint, col(Invite.expires_at) > now)
    valid = valid.where(col(Invite.role) == only) if only else valid
    role = db.exec(valid.returning(col(Invite.role))).scalar()
    return Role(role) if role else None


def revoke_owner_links(db: Transaction) -> None:
    db.exec(delete(Invite).where(col(Invite.role) == Role.OWNER))


def hand_over(db: Transaction, old: Member, new: Member) -> None:
    """Moves one person's own entries, features and digests to another."""
    for table in (Item, Feature, Digest):
        db.exec(update(table).where(col(table.member_id) == old.id).values(member_id=new.id))


def shut_out(db: Transaction, member: Member) -> None:
    """Their ratings stay, for them to export or erase."""
    member.role = Role.REMOVED
    for table in (Invite, Digest, Presence, Dialog):
        db.exec(delete(table).where(col(table.member_id) == member.id))


def erase(db: Transaction, member: Member) -> None:
    if member.account:
        db.exec(update(Incoming).where(col(Incoming.lane) == member.account).values(lane=None, event=None))
        db.exec(delete(Outgoing).where(col(Outgoing.chat) == member.account))
    db.delete(member)
    db.flush()


def held_about(db: Transaction, member: Member) -> dict[str, object]:
    """Their own row, and every row that points at it, apart from ratings, marks and messages on their way."""
    held: dict[str, object] = {"member": member.model_dump()}
    for table in Member.metadata.sorted_tables:
        if "member_id" in table.c and table.name not in {"rating", "mark", "outbox"}:
            rows = db.connection().execute(table.select().where(table.c.member_id == member.id)).mappings()
            held[table.name] = [dict(row) for row in rows]
    return held
