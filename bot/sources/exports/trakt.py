"""Trakt's JSON: ratings, history and the watchlist."""

import json
import re
from typing import Any

from bot.errors import Refusal
from bot.sources.exports.cells import imdb_key, numbered_key
from bot.sources.exports.drafts import Draft, Sheet
from bot.sources.exports.limits import check_rows
from bot.sources.exports.services import TEN_POINTS
from bot.wording import say

JSON_START = re.compile(r'\s*(\[\s*[{\]]|\{\s*["}])')
_SUBJECTS = ("movie", "show", "episode", "season")


def read_trakt(name: str, text: str) -> Sheet:
    entries = _entries(name, text)
    check_rows(name, len(entries))
    if entries and not any(_part(entry, subject) for entry in entries for subject in _SUBJECTS):
        raise Refusal(say("exports.unknown", name=name))
    return Sheet(name, "Trakt", TEN_POINTS, [_draft(place, entry) for place, entry in enumerate(entries, 1)])


def _entries(name: str, text: str) -> list[Any]:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refusal(say("exports.bad_json", name=name, line=error.lineno)) from error
    except (ValueError, RecursionError) as error:
        raise Refusal(say("exports.damaged", name=name)) from error
    if isinstance(document, list):
        return document
    return [entry for part in document.values() if isinstance(part, list) for entry in part] or [document]


def _draft(place: int, entry: object) -> Draft:
    subject = next((subject for subject in _SUBJECTS if _part(entry, subject)), "")
    item, watched = _part(entry, subject), _text(entry, "watched_at") or _text(entry, "last_watched_at")
    ids, listed = _part(item, "ids"), _text(entry, "listed_at")
    return Draft(
        _text(item, "title"),
        _text(item, "year"),
        _text(entry, "rating"),
        _text(entry, "rated_at") or watched or listed,
        imdb_key(_text(ids, "imdb")) + numbered_key("tmdb", _text(ids, "tmdb")),
        title_type=subject,
        unscored="seen" if watched or _text(entry, "rated_at") else "watchlist" if listed else None,
        line=place,
    )


def _part(holder: object, key: str) -> dict[str, Any]:
    value = holder.get(key) if isinstance(holder, dict) else None
    return value if isinstance(value, dict) else {}


def _text(holder: object, key: str) -> str:
    value = holder.get(key) if isinstance(holder, dict) else None
    return str(value).strip() if isinstance(value, str | int | float) else ""
