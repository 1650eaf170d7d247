"""From Telegram's updates to events. Chatter in a group ends here, and is never stored."""

import logging
import re
from typing import Any

from telegram.constants import ChatID

from bot.conversation.events import EVENT, Event, File, Migrated, Notice, Origin, Press, Search, Text, Upload
from bot.text import clean, shortened

Json = dict[str, Any]
KINDS = ["message", "edited_message", "callback_query", "inline_query", "my_chat_member"]
PLACEHOLDERS = ChatID.ANONYMOUS_ADMIN, ChatID.FAKE_CHANNEL, ChatID.SERVICE_CHAT
NOT_TEXT = frozenset(
    {
        "sticker",
        "photo",
        "voice",
        "video",
        "video_note",
        "audio",
        "animation",
        "location",
        "contact",
        "poll",
        "dice",
        "story",
        "game",
        "checklist",
    }
)
ABSENT = "left", "kicked"
_ADDRESSEE = re.compile(r"/\w+@(\w+)")
log = logging.getLogger(__name__)


def read_update(update: Json, username: str) -> tuple[int, str] | None:
    """Whose lane it belongs in, and the event as JSON. None for one that needs no answer or makes no sense."""
    try:
        if (event := _event(update, username)) is None:
            return None
        stored = EVENT.dump_json(event, warnings="error")
        origin = EVENT.validate_json(stored).origin
    except Exception as error:  # Telegram would send it again and again, ahead of all others.
        log.warning("Skipped an update that cannot be read (%s)", type(error).__name__)
        return None
    return origin.account or origin.chat, stored.decode()


def _event(update: Json, username: str) -> Event | None:
    if message := update.get("message") or update.get("edited_message"):
        return _message(message, username, edited="message" not in update)
    if press := update.get("callback_query"):
        origin = _origin(press["from"], press.get("message") or {"chat": press["from"]})
        return Press(origin, clean(press.get("data", "")), press["id"])
    if search := update.get("inline_query"):
        return Search(_origin(search["from"], {"chat": search["from"]}), clean(search["query"]), search["id"])
    if (change := update.get("my_chat_member")) and change["chat"]["type"] != "channel":
        absent = change["new_chat_member"]["status"] in ABSENT
        return Notice(_origin(change["from"], change), "unreachable") if absent else None
    return None


def _origin(user: Json, message: Json) -> Origin:
    nameless = user["id"] in PLACEHOLDERS or user["id"] <= 0
    thread = message.get("message_thread_id") if message.get("is_topic_message") else None
    if not message["chat"]["id"]:
        raise ValueError("chat 0 is the terminal")
    name = "" if nameless else shortened(clean(user.get("first_name", "")), 40)
    return Origin(message["chat"]["id"], None if nameless else user["id"], name, thread, message.get("message_id"))


def _message(message: Json, username: str, *, edited: bool) -> Event | None:
    chat = message["chat"]["id"]
    if "migrate_to_chat_id" in message or "migrate_from_chat_id" in message:
        return Migrated(
            Origin(message.get("migrate_from_chat_id", chat), None), message.get("migrate_to_chat_id", chat)
        )
    if gone := message.get("left_chat_member"):
        return Notice(_origin(gone, message), "left")
    origin, text = _origin(message["from"], message), "\n".join(map(clean, message.get("text", "").splitlines()))
    if _adds_us(message, username):
        return Notice(origin, "added")
    mentioned = text.lower().startswith(f"@{username.lower()} ")
    if origin.in_group and not (mentioned or _meant_for_us(message, text, username)):
        return None
    if "text" in message:
        text = text.partition("\n")[0] if "via_bot" in message else text.partition(" ")[2] if mentioned else text
        return Text(origin, text, edited)
    if edited or (NOT_TEXT & message.keys() and origin.in_group):
        return None
    if NOT_TEXT & message.keys():
        return Notice(origin, "unsupported")
    if document := message.get("document"):
        return File(
            origin, Upload(clean(document.get("file_name", "file")), document.get("file_size", 0), document["file_id"])
        )
    return None


def _adds_us(message: Json, username: str) -> bool:
    """`my_chat_member` cannot tell: in it, whoever upgrades a group seems to add the bot to a new one."""
    newcomers = [user.get("username") for user in message.get("new_chat_members", ())]
    return username in newcomers or "group_chat_created" in message


def _meant_for_us(message: Json, text: str, username: str) -> bool:
    if "via_bot" in message or message.get("is_automatic_forward"):
        return False
    if text.startswith("/"):
        addressee = _ADDRESSEE.match(text)
        return addressee is None or addressee[1].lower() == username.lower()
    return bool(message.get("reply_to_message", {}).get("from", {}).get("username") == username)
