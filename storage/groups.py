"""Group chats, who is in them, and their movie nights."""

from collections.abc import Sequence
from datetime import datetime

from sqlmodel import col, delete, select, update

from storage.database import Transaction, insert_into
from storage.tables import Attendance, Group, Listing, Member, Outgoing, Presence, Role


def by_chat(db: Transaction, chat: int) -> Group | None:
    return db.exec(select(Group).where(Group.chat == chat)).first()


def admit(db: Transaction, chat: int) -> Group:
    db.exec(insert_into(db, Group).values(chat=chat, zone="").on_conflict_do_nothing())
    return db.exec(select(Group).where(Group.chat == chat)).one()


def move(db: Transaction, old: int, new: int) -> None:
    """The group has become a supergroup. Telegram may say so three times, and may have shown us the new id first."""
    if by_chat(db, old):
        db.exec(delete(Group).where(col(Group.chat) == new))
        for table in (Group, Outgoing):
            db.exec(update(table).where(col(table.chat) == old).values(chat=new))


def note_presence(db: Transaction, group: Group, member: Member) -> None:
    db.exec(insert_into(db, Presence).values(group_id=group.id, member_id=member.id, losses=0).on_conflict_do_nothing())


def note_absence(db: Transaction, group: Group, member: Member) -> None:
    db.exec(delete(Presence).where(col(Presence.group_id) == group.id, col(Presence.member_id) == member.id))
    nights = select(Listing.id).where(Listing.group_id == group.id)
    db.exec(delete(Attendance).where(col(Attendance.member_id) == member.id, col(Attendance.listing_id).in_(nights)))


def close_those_without_members(db: Transaction) -> None:
    """On a private bot, guests are served only as long as a member is among them."""
    db.flush()
    hosted = select(Presence.group_id).join(Member).where(col(Member.role).in_([Role.OWNER, Role.MEMBER]))
    db.exec(delete(Group).where(col(Group.id).not_in(hosted)))


def present(db: Transaction, group: Group) -> Sequence[tuple[Member, Presence]]:
    return db.exec(
        select(Member, Presence).join(Presence).where(Presence.group_id == group.id).order_by(col(Member.id))
    ).all()


def attendance(db: Transaction, night: Listing) -> Sequence[Attendance]:
    return db.exec(
        select(Attendance).where(Attendance.listing_id == night.id).order_by(col(Attendance.member_id))
    ).all()


def due_follow_ups(db: Transaction, now: datetime) -> Sequence[Listing]:
    return db.exec(
        select(Listing).where(col(Listing.follow_up_at) <= now).limit(20).with_for_update(skip_locked=True)
    ).all()


def requests_between(db: Transaction, group: Group, start: datetime, end: datetime) -> Sequence[str]:
    nights = select(Listing.request).where(Listing.group_id == group.id, col(Listing.made_at).between(start, end))
    return db.exec(nights.order_by(col(Listing.id))).all()
