"""The one place that decides who is served. Every event passes through it."""

from dataclasses import dataclass

from bot.conversation.events import TERMINAL, Event, File, Notice, Origin, Press, Search, Text
from bot.conversation.replies import Leave, Message, Reply, Results, Toast
from bot.services import access
from bot.services.app import App
from bot.wording import say
from storage import groups, members
from storage.database import Transaction
from storage.tables import Group, Member, Role

INSIDERS = Role.OWNER, Role.MEMBER
QUIET_FOR = 3600  # seconds after a refusal
MOST_REFUSED = 10_000


@dataclass(frozen=True)
class Admission:
    member: Member | None
    group: Group | None = None
    own_data_only: bool = False  # they may export and erase what is held about them, and nothing else


def admit(app: App, db: Transaction, event: Event) -> Admission | None:
    origin, now = event.origin, app.clock()
    if (origin.chat, origin.account) == (TERMINAL.chat, TERMINAL.account):
        return Admission(access.the_owner(db, now))
    member = members.by_account(db, origin.account) if origin.account else None
    if origin.in_group:
        return _admit_in_group(app, db, event, member)
    if origin.account is None:
        return None
    if isinstance(event, Text) and event.text.startswith("/start "):
        member = access.redeem(db, event.text.removeprefix("/start ").strip(), origin.account, member, now) or member
    if app.settings.access == "open" and isinstance(event, Text | File | Press | Notice):
        member = member or access.join(db, origin.account, Role.MEMBER, now)
        member.role = Role.MEMBER if member.role == Role.GUEST else member.role
    if member is None:
        return Admission(None) if app.settings.access == "open" else None
    return Admission(_named(member, origin), own_data_only=member.role not in INSIDERS)


def _admit_in_group(app: App, db: Transaction, event: Event, member: Member | None) -> Admission | None:
    origin = event.origin
    if member and member.role == Role.REMOVED:
        return None if isinstance(event, Notice) else Admission(member, own_data_only=True)
    trusted = app.settings.access == "open" or (member is not None and member.role in INSIDERS)
    group = None if event.kind == "added" and not trusted else groups.by_chat(db, origin.chat)
    if group is None and not trusted:
        return None
    group = group or groups.admit(db, origin.chat)
    if origin.account:
        member = _named(member or access.join(db, origin.account, Role.GUEST, app.clock()), origin)
        groups.note_presence(db, group, member)
    return Admission(member, group)


def _named(member: Member, origin: Origin) -> Member:
    if origin.name and member.name != origin.name:
        member.name = origin.name
    return member


def turn_away(app: App, event: Event, key: str = "chat.private") -> list[Reply]:
    """One polite refusal, remembered only in memory. A link that does not work is always explained."""
    origin = event.origin
    if isinstance(event, Press):
        return [Toast(event.query, say(key))]
    if isinstance(event, Search):
        return [Results(event.query, [])]
    if event.kind == "added":
        return [Leave(origin.chat, say("groups.members_only"))]
    if isinstance(event, Text) and event.text.startswith("/start ") and not origin.in_group:
        return [Message(origin.chat, say("chat.bad_link"))]
    now = app.clock().timestamp()
    if now - app.refused.get(origin.chat, -QUIET_FOR) < QUIET_FOR:
        return []
    if len(app.refused) > MOST_REFUSED:
        app.refused.clear()
    app.refused[origin.chat] = now
    return [Message(origin.chat, say(key), thread=origin.thread)]
