"""From replies to the Bot API's calls."""

from typing import Any

from telegram import InputFile

from bot.conversation.replies import LONGEST_CAPTION, Message, Results, fitted, units

Json = dict[str, Any]


def _entities(text: str, bold: list[str]) -> list[Json]:
    entities, start = [], 0
    for part in filter(None, bold):
        if (at := text.find(part, start)) >= 0:
            entities.append({"type": "bold", "offset": units(text[:at]), "length": units(part)})
            start = at + len(part)
    return entities


def _markup(message: Message) -> Json:
    rows = [
        [
            {"text": button.label} | ({"url": button.url} if button.url else {"callback_data": button.data})
            for button in row
        ]
        for row in message.buttons
    ]
    return {"reply_markup": {"inline_keyboard": rows}} if rows else {}


def _styling(message: Message) -> Json:
    preview = {"url": message.preview} if message.preview else {"is_disabled": True}
    return {"entities": _entities(message.text, message.bold), "link_preview_options": preview}


def call_for(message: Message, picture: bytes | None = None) -> tuple[str, Json]:
    common = {"chat_id": message.chat, **_markup(message)}
    if message.replaces and not (picture or message.file):
        return "editMessageText", common | _styling(message) | {"text": message.text, "message_id": message.replaces}
    common |= {"message_thread_id": message.thread} if message.thread else {}
    caption = {"caption": fitted(message.text, LONGEST_CAPTION)}
    if picture:
        return "sendPhoto", common | caption | {"photo": InputFile(picture, "taste.png")}
    if message.file:
        return "sendDocument", common | caption | {"document": InputFile(message.file.content, message.file.name)}
    return "sendMessage", common | _styling(message) | {"text": message.text}


def inline_answer(results: Results) -> Json:
    """Personal, or Telegram would show a member's results to strangers from its cache."""
    articles = []
    for place, card in enumerate(results.cards):
        title, description, *_ = [*card.text.splitlines(), ""]
        content = {"message_text": card.text, **_styling(card)}
        articles.append(
            {
                "type": "article",
                "id": str(place),
                "title": title,
                "description": description,
                "input_message_content": content,
                **_markup(card),
            }
        )
    return {"inline_query_id": results.query, "results": articles, "is_personal": True, "cache_time": 10}
