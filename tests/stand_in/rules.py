"""What Telegram demands of texts, keyboards, files and settings."""

import re
from itertools import accumulate
from urllib.parse import urlsplit

from tests.stand_in.errors import ApiError, require
from tests.stand_in.parameters import require_fields

MIB = 1 << 20
ENTITY_TYPES = {
    *("bold", "italic", "underline", "strikethrough", "spoiler", "code", "pre", "blockquote", "expandable_blockquote"),
    *("text_link", "text_mention", "mention", "hashtag", "cashtag", "bot_command", "url", "email", "phone_number"),
}
FIELDS = {
    "MessageEntity": {"type", "offset", "length", "url", "user", "language"},
    "InlineKeyboardButton": {"text", "callback_data", "url"},
    "ForceReply": {"force_reply", "input_field_placeholder", "selective"},
    "LinkPreviewOptions": {"is_disabled", "url", "prefer_small_media", "prefer_large_media", "show_above_text"},
    "ReplyParameters": {"message_id", "allow_sending_without_reply"},
    "BotCommand": {"command", "description"},
    "InlineQueryResultsButton": {"text", "start_parameter"},
    "InputTextMessageContent": {"message_text", "entities", "link_preview_options"},
    "InlineQueryResultArticle": {
        *("type", "id", "title", "input_message_content"),
        *("reply_markup", "url", "description", "thumbnail_url"),
    },
}


def units(text):
    """Length in UTF-16 code units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def check_object(kind, fields, *required):
    require_fields(fields, f"{kind} field", known=FIELDS[kind], required=required)


def check_text(text, entities=(), link_preview_options=None):
    require(text.strip(), "message text is empty")
    require(units(text) <= 4096, "message is too long")
    check_object("LinkPreviewOptions", link_preview_options or {})
    _check_entities(text, entities)


def check_caption(caption, entities):
    require(units(caption) <= 1024, "message caption is too long")
    _check_entities(caption, entities)


def _check_entities(text, entities):
    require(len(entities) <= 100, "ENTITIES_TOO_LONG")
    edges = set(accumulate((1 + (letter > "\uffff") for letter in text), initial=0)) if entities else ()
    for entity in entities:
        check_object("MessageEntity", entity, "type", "offset", "length")
        require(entity["type"] in ENTITY_TYPES, "can't parse MessageEntity: Unsupported type specified")
        start, end = entity["offset"], entity["offset"] + entity["length"]
        require(start < end and start in edges and end in edges, "ENTITY_BOUNDS_INVALID")
        require(entity["type"] != "text_link" or _is_link(entity.get("url", "")), "entity URL is invalid")
        require(entity["type"] != "text_mention" or "user" in entity, "ENTITY_MENTION_USER_INVALID")


def _is_link(url):
    return re.fullmatch(r"https?://[^\s/.]+\.\S+|tg://\S+", url)


def check_keyboard(markup):
    if not markup:
        return
    require(set(markup) == {"inline_keyboard"}, "inline keyboard expected")
    rows = markup["inline_keyboard"]
    require(all(len(row) <= 8 for row in rows) and sum(map(len, rows)) <= 100, "reply markup is too long")
    for row in rows:
        for button in row:
            _check_button(button)


def _check_button(button):
    check_object("InlineKeyboardButton", button, "text")
    require(button["text"].strip(), "BUTTON_TEXT_INVALID")
    require(len(button) == 2, "an inline keyboard button needs either callback_data or url")
    if "url" in button:
        require(_is_link(button["url"]), "BUTTON_URL_INVALID")
    else:
        require(1 <= len(button["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")


def check_upload(file, megabytes):
    require(file.content, "file must be non-empty")
    if len(file.content) > megabytes * MIB:
        raise ApiError(413, violation=True)


def check_image(file):
    require(file.content.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff")), "IMAGE_PROCESS_FAILED")


def check_commands(commands):
    require(len(commands) <= 100, "BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        check_object("BotCommand", command, "command", "description")
        require(re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]), "BOT_COMMAND_INVALID")
        require(1 <= units(command["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")


def check_inline_answer(results, next_offset="", button=None, **_):
    require(len(results) <= 50, "RESULTS_TOO_MUCH")
    require(len(next_offset.encode()) <= 64, "NEXT_OFFSET_INVALID")
    for result in results:
        _check_article(result)
    require(len({result["id"] for result in results}) == len(results), "RESULT_ID_DUPLICATE")
    if button:
        check_object("InlineQueryResultsButton", button, "text", "start_parameter")
        require(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", button["start_parameter"]), "START_PARAM_INVALID")


def _check_article(result):
    check_object("InlineQueryResultArticle", result, "type", "id", "title", "input_message_content")
    require(result["type"] == "article", "RESULT_TYPE_INVALID")
    require(1 <= len(result["id"].encode()) <= 64, "RESULT_ID_INVALID")
    require(result["title"].strip(), "ARTICLE_TITLE_EMPTY")
    content = result["input_message_content"]
    check_object("InputTextMessageContent", content, "message_text")
    check_text(content["message_text"], content.get("entities", ()), content.get("link_preview_options"))
    check_keyboard(result.get("reply_markup"))


def check_webhook(url, secret, connections):
    parts = urlsplit(url)
    on_loopback = parts.scheme == "http" and parts.hostname in {"127.0.0.1", "::1", "localhost"}
    require(on_loopback, "bad webhook: the stand-in delivers only to http on loopback")
    valid_secret = secret is None or re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret)
    require(valid_secret, "secret token contains unallowed characters")
    require(1 <= connections <= 100, "bad webhook: max_connections must be 1-100")
