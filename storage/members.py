"""People, their invitations and their dialogs."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import col, delete, func, insert, select, update

from storage.database import Transaction
from storage.tables import Dialog, Digest, Feature, Incoming, Invite, Item, MatchOffer, Member, Outgoing, Presence, Role

_BY_ACCOUNT = select(Member).where(Member.account == bindparam("account"))
_THIS_DIALOG = col(Dialog.member_id) == bindparam("member"), col(Dialog.chat) == bindparam("where")
_DIALOG, _PUT_DIALOG = select(Dialog.state).where(*_THIS_DIALOG), update(Dialog).where(*_THIS_DIALOG)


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


def count(db: Transaction) -> int:
    return db.exec(select(func.count()).where(Member.role != Role.REMOVED)).one()


def dialog(db: Transaction, member_id: int, chat: int) -> str | None:
    return db.connection().execute(_DIALOG, {"member": member_id, "where": chat}).scalar()


def put_dialog(db: Transaction, member_id: int, chat: int, state: str, now: datetime) -> None:
    run, values = db.connection().execute, {"state": state, "updated_at": now}
    if not run(_PUT_DIALOG, {"member": member_id, "where": chat, **values}).rowcount:
        run(insert(Dialog), {"member_id": member_id, "chat": chat, **values})


def take_invite(db: Transaction, fingerprint: str, now: datetime, only: Role | None) -> Role | None:
    """Uses it up. Of two people with one link, only the first gets it."""
    valid = delete(Invite).where(col(Invite.fingerprint) == fingerprint, col(Invite.expires_at) > now)
    valid = valid.where(col(Invite.role) == only) if only else valid
    role = db.exec(valid.returning(col(Invite.role))).scalar()
    return Role(role) if role else None


def revoke_links(db: Transaction, role: Role) -> int:
    return db.exec(delete(Invite).where(col(Invite.role) == role)).rowcount


def hand_over(db: Transaction, old: Member, new: Member) -> None:
    """Moves one person's own entries, features and digests to another."""
    for table in (Item, Feature, Digest):
        db.exec(update(table).where(col(table.member_id) == old.id).values(member_id=new.id))


def shut_out(db: Transaction, member: Member) -> None:
    """Their ratings stay, for them to export or erase."""
    member.role = Role.REMOVED
    for table in (Digest, Presence, Dialog, MatchOffer):
        db.exec(delete(table).where(col(table.member_id) == member.id))


def erase(db: Transaction, member: Member) -> None:
    if member.account:
        db.exec(update(Incoming).where(col(Incoming.lane) == member.account).values(lane=None, event=None))
        db.exec(
            delete(Outgoing).where((col(Outgoing.chat) == member.account) | (col(Outgoing.account) == member.account))
        )
    db.delete(member)
    db.flush()


def held_about(db: Transaction, member: Member) -> dict[str, object]:
    """Their own row, and every row that points at it, apart from ratings, marks and messages on their way."""
    held: dict[str, object] = {"member": member.model_dump(warnings=False)}
    for table in Member.metadata.sorted_tables:
        if "member_id" in table.c and table.name not in {"rating", "mark"}:
            rows = db.connection().execute(table.select().where(table.c.member_id == member.id)).mappings()
            held[table.name] = [dict(row) for row in rows]
    return held
