"""Matches a typed feature to the vocabulary."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.language.scores import read_score
from bot.text import squashed

LONGEST = 30
MOST_OFFERED = 3
NEGATING = "un", "in", "im", "non", "not", "no", "dis", "anti", "ir", "il", "a"
_LINK_OR_MENTION = re.compile(r"[@<>]|(^|\s)[/#]\w|://|www\.|\w\.[a-z]{2,}", re.IGNORECASE)
_SCORED = re.compile(r"(.*?[^\s:=])[\s:=]+(\d\d?(?:[.,]\d)?(?: ?/ ?\d+)?)")


@dataclass(frozen=True)
class FeatureMatch:
    same: int | None  # no question needed
    near: list[int]  # worth one confirming tap


def objection(name: str) -> str | None:
    """Why this cannot be a feature, as a wording key."""
    if len(name) > LONGEST:
        return "rating.feature_too_long"
    if _LINK_OR_MENTION.search(name):
        return "rating.feature_has_link"
    return None if any(map(str.isalpha, name)) else "rating.feature_needs_words"


def _opposites(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    return any(long == prefix + short for prefix in NEGATING) or long == f"{short}less"


def match_feature(name: str, keys: Mapping[str, int]) -> FeatureMatch:
    """Only spelling of the same word is merged unasked. One letter can make another word, as in "slow" and "snow"."""
    key = squashed(name)
    if key in keys:
        return FeatureMatch(keys[key], [])
    slips = 1 if len(key) < 5 else 2 if len(key) < 9 else 3
    close = process.extract(key, list(keys), scorer=OSA.distance, score_cutoff=slips, limit=12)
    ranked = sorted(close, key=lambda near: (near[1], near[0][0] != key[:1], -fuzz.ratio(key, near[0])))
    near = [
        keys[other]
        for other, distance, _ in ranked
        if not _opposites(key, other) and (distance < 2 or fuzz.ratio(key, other) >= 70)
    ]
    return FeatureMatch(None, list(dict.fromkeys(near))[:MOST_OFFERED])


def read_features(text: str) -> dict[str, float | None]:
    """ "slow start 3, acting 9" or "slow start", by name as typed."""
    typed: dict[str, float | None] = {}
    for clause in filter(None, map(str.strip, re.split(r"[;\n]|,(?!\d\b)", text))):
        match = _SCORED.fullmatch(clause)
        score = match and read_score(match[2])
        typed[match[1] if match and score else clause] = score.value if score else None
    return typed
