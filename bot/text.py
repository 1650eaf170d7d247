"""Text as people type it, made comparable and safe to show."""

import re
import unicodedata

_UNACCENTED = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i", "&": " and ", "'": "", "’": ""}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_HIDDEN = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


def clean(text: str) -> str:
    """On one line, without control characters."""
    return " ".join(_HIDDEN.sub(" ", text).split())


def unaccented(text: str) -> str:
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text.replace("½", " 1/2")))


def words(text: str) -> list[str]:
    """Lower case, without accents or punctuation."""
    return _WORD.findall(unaccented(text).casefold().translate(_UNACCENTED))


def squashed(text: str) -> str:
    """The same for "Sci Fi", "sci-fi" and "scifi"."""
    return "".join(words(text))


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"
