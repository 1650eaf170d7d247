"""Chats that have closed or moved, and people who have left."""

from bot.conversation.events import Migrated, Notice
from bot.services.app import App
from storage import digests, groups, members
from storage.database import Transaction

LOSSES = "unreachable", "topic gone", "left"


def note(app: App, db: Transaction, event: Notice | Migrated) -> None:
    origin = event.origin
    if isinstance(event, Migrated):
        groups.move(db, origin.chat, event.to)
        return
    group, member = groups.by_chat(db, origin.chat), members.by_account(db, origin.account or origin.chat)
    if event.kind == "left" and group and member:
        groups.note_absence(db, group, member)
        if app.settings.access != "open":
            groups.close_those_without_members(db)
    elif event.kind == "unreachable" and group:
        db.delete(group)
    elif reader := group if origin.in_group else member:
        for digest in digests.of(db, reader):
            if event.kind == "unreachable" or (event.kind == "topic gone" and digest.thread == origin.thread):
                digest.due_at = None
