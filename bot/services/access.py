"""Invitations, and who owns the bot."""

import hashlib
import secrets
from datetime import datetime, timedelta

from bot.services.opinions import move_person
from storage import members
from storage.database import Transaction, added
from storage.tables import Invite, Member, Role

INVITE_LASTS = timedelta(days=7)


def _fingerprint(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()


def new_code(db: Transaction, role: Role, now: datetime) -> str:
    """Works once."""
    code = secrets.token_urlsafe(18)
    db.add(Invite(fingerprint=_fingerprint(code), role=role, expires_at=now + INVITE_LASTS))
    return code


def link(username: str, code: str) -> str:
    return f"https://t.me/{username}?start={code}"


def join(db: Transaction, account: int | None, role: Role, now: datetime) -> Member:
    member = Member(account=account, role=role, joined_at=now)
    added(db, member)
    return member


def the_owner(db: Transaction, now: datetime) -> Member:
    """Whoever sits at the terminal is the owner, before and after they have linked a Telegram account."""
    return members.owner(db) or join(db, None, Role.OWNER, now)


def redeem(db: Transaction, code: str, account: int, member: Member | None, now: datetime) -> Member | None:
    """None if the code is no good, or if it is a member's code and they are in already, which leaves it unused."""
    already_in = member is not None and member.role in (Role.MEMBER, Role.OWNER)
    role = members.take_invite(db, _fingerprint(code), now, only=Role.OWNER if already_in else None)
    if role == Role.MEMBER:
        member = member or join(db, account, role, now)
        member.role = role
        return member
    if role is None:
        return None
    members.revoke_links(db, Role.OWNER)  # Every start of an ownerless bot has printed one.
    owner = the_owner(db, now)
    if member and member.id != owner.id:
        move_person(db, member, owner)
        members.hand_over(db, member, owner)
        db.delete(member)
        db.flush()
    owner.account = account
    return owner
