"""A message as a row of tokens that remember how they were typed."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.text import words

BREAK = ","
NOUN = r"\w+_"  # The domain's nouns carry this tag while the rules for requests run.
_TOKEN = re.compile(
    r"""(?P<number>(?:(?<=\s)-(?=\d)|^-(?=\d))?[0-9]{1,9}(?:[.,][0-9](?!\d)|\.[0-9]{2}(?!\d))?
          (?:\s?/\s?[0-9]{1,9})?%?(?![^\W_]|['’]s))
      | (?P<stars>(?:[★⭐🌟]|(?<![a-zA-Z])[*])[★⭐🌟*☆✩️]*\s?½?)
      | (?P<word>[^\W_]+(?:['’][^\W_]+)*|[&½])
      | (?P<pause>[,;!?()\[\]=\n—–…] | \s-\s | :(?=\s*\d)(?<!\d:)
          | (?<!\b[Vv]ol)(?<!\b[PpMmDdEe][tpr])(?<!\s[A-Zb-z]) \.(?!\w))  # but not after "Vol", "Mr" or an initial
    """,
    re.VERBOSE,
)
_BULLET = re.compile(r"^(?:\d\d?[.)]|[-*•–]) ")
_SHORTHAND = re.compile(
    r"(?P<without>\b[wW]/[oO]\b)|(?P<kids>[👶👧👦🧒👪🚸])|(?P<under>[<≤]=?(?=\s?\d\d|\s?\d\s?h))|"
    r"(?P<over>[>≥]=?(?=\s?\d))|(?P<plus>(?<=[\dhs])\+)"
)


class Token(NamedTuple):
    text: str  # a word in lower case, a number such as "8.5/10", a count of stars such as "4.5*", or BREAK
    typed: str
    words: list[str]  # as the title index sees it


def _normal(kind: str | None, typed: str) -> str:
    if kind == "number":
        return typed.replace(",", ".").replace(" ", "")
    if kind == "stars":
        return f"{sum(map(typed.count, '★⭐🌟*')) + ('½' in typed) / 2:g}*"
    if kind == "word":
        return "1/2" if typed == "½" else "".join(words(typed)) if "½" not in typed else f"{typed[:-1]}.5"
    return BREAK


@lru_cache(4096)
def _token(kind: str | None, typed: str) -> Token:
    return Token(_normal(kind, typed), typed, words(typed))


def _spelt_out(match: re.Match[str]) -> str:
    return f" {match.lastgroup} "


def tokenise(text: str) -> list[Token]:
    tokens = (_token(match.lastgroup, match[0]) for match in _TOKEN.finditer(_SHORTHAND.sub(_spelt_out, text)))
    return [token for token in tokens if token.text]


def lines_of(text: str) -> list[str]:
    """Without the numbers or bullets of a list."""
    lines = text.splitlines()
    return [_BULLET.sub("", line) or line for line in lines] if len(lines) > 1 else lines


def plain(tokens: list[Token]) -> str:
    return " ".join(token.text for token in tokens)


class Reading:
    """The part of a message that has not been understood yet. Each rule takes out what it explains."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: re.Pattern[str], leave: str = BREAK) -> list[re.Match[str]]:
        if not pattern.search(self.text):
            return []
        matches = list(pattern.finditer(self.text))
        self.text = " ".join(pattern.sub(f" {leave} ", self.text).split())
        return matches


def either(*alternatives: str) -> str:
    return f"(?:{'|'.join(alternatives)})"


def rule(*alternatives: str) -> re.Pattern[str]:
    """Matches whole tokens only."""
    return re.compile(rf"(?<!\S){either(*alternatives)}(?!\S)")
