"""The parameters that each method accepts: the part of the Bot API whose effect the stand-in models."""

import json

from tests.stand_in.errors import ApiError, require
from tests.stand_in.records import File

_SEND = {
    "chat_id": int,
    "message_thread_id": int,
    "disable_notification": bool,
    "protect_content": bool,
    "reply_parameters": dict,
    "reply_markup": dict,
}
_TEXT = {"text": str, "entities": list, "link_preview_options": dict}
_CAPTION = {"caption": str, "caption_entities": list}

PARAMETERS = {
    "getMe": {},
    "getUpdates": {"offset": int, "limit": int, "timeout": int, "allowed_updates": list},
    "setWebhook": {
        "url": str,
        "max_connections": int,
        "allowed_updates": list,
        "drop_pending_updates": bool,
        "secret_token": str,
    },
    "deleteWebhook": {"drop_pending_updates": bool},
    "getWebhookInfo": {},
    "setMyCommands": {"commands": list, "scope": dict, "language_code": str},
    "sendMessage": _SEND | _TEXT,
    "editMessageText": {"chat_id": int, "message_id": int, "reply_markup": dict} | _TEXT,
    "sendDocument": _SEND | _CAPTION | {"document": File, "disable_content_type_detection": bool},
    "sendPhoto": _SEND | _CAPTION | {"photo": File},
    "answerCallbackQuery": {"callback_query_id": str, "text": str, "show_alert": bool, "cache_time": int},
    "answerInlineQuery": {
        "inline_query_id": str,
        "results": list,
        "cache_time": int,
        "is_personal": bool,
        "next_offset": str,
        "button": dict,
    },
    "getFile": {"file_id": str},
    "leaveChat": {"chat_id": int},
}

REQUIRED = {
    "setWebhook": {"url"},
    "setMyCommands": {"commands"},
    "sendMessage": {"chat_id", "text"},
    "editMessageText": {"chat_id", "message_id", "text"},
    "sendDocument": {"chat_id", "document"},
    "sendPhoto": {"chat_id", "photo"},
    "answerCallbackQuery": {"callback_query_id"},
    "answerInlineQuery": {"inline_query_id", "results"},
    "getFile": {"file_id"},
    "leaveChat": {"chat_id"},
}


def parse(method, form):
    """Turn the fields of a form into typed parameters."""
    if method not in PARAMETERS:
        raise ApiError(404, violation=True)
    kinds = PARAMETERS[method]
    require("parse_mode" not in form, "parse_mode is not allowed, send entities")
    require_fields(form, "parameter", known=kinds, required=REQUIRED.get(method, ()))
    return {name: _decode(name, value, kinds[name]) for name, value in form.items()}


def require_fields(fields, noun, *, known, required=()):
    require(isinstance(fields, dict), f"expected an object with {noun}s")
    for name in fields:
        require(name in known, f"unknown {noun} {name}")
    for name in required:
        require(name in fields, f"{noun} {name} is required")


def _decode(name, value, kind):
    if kind is File:
        return value  # an upload, or the id of an earlier one
    try:
        decoded = value if kind is str else json.loads(value)
    except TypeError, ValueError:
        decoded = None
    require(type(decoded) is kind, f"can't parse {name}")
    return decoded
