"""A message as a row of tokens that remember how they were typed."""

import re
from dataclasses import dataclass

from bot.text import words

BREAK = ","
_TOKEN = re.compile(
    r"""(?P<number>(?:(?<=\s)-(?=\d)|^-(?=\d))?\d+(?:[.,]\d(?!\d))?(?:\s?/\s?\d+)?%?(?![^\W_]|['’]s))
      | (?P<stars>[★⭐🌟*][★⭐🌟*☆✩️]*\s?½?)
      | (?P<word>[^\W_]+(?:['’][^\W_]+)*|[&½])
      | (?P<pause>[,;!?()\[\]=\n—–]|\.(?!\w)|\s-\s|:(?=\s*\d)(?<!\d:))""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Token:
    text: str  # a word in lower case, a number such as "8.5/10", a count of stars such as "4.5*", or BREAK
    typed: str

    @property
    def words(self) -> list[str]:
        """As the title index sees it."""
        return words(self.typed)


def _normal(kind: str | None, typed: str) -> str:
    if kind == "number":
        return typed.replace(",", ".").replace(" ", "")
    if kind == "stars":
        return f"{sum(map(typed.count, '★⭐🌟*')) + ('½' in typed) / 2:g}*"
    if kind == "word":
        return "1/2" if typed == "½" else "".join(words(typed)) if "½" not in typed else f"{typed[:-1]}.5"
    return BREAK


def tokenise(text: str) -> list[Token]:
    return [Token(_normal(match.lastgroup, match[0]), match[0]) for match in _TOKEN.finditer(text)]


def plain(tokens: list[Token]) -> str:
    return " ".join(token.text for token in tokens)


class Reading:
    """The part of a message that has not been understood yet. Each rule takes out what it explains."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: re.Pattern[str], leave: str = BREAK) -> list[re.Match[str]]:
        matches = list(pattern.finditer(self.text))
        if matches:
            self.text = " ".join(pattern.sub(f" {leave} ", self.text).split())
        return matches


def either(*alternatives: str) -> str:
    return f"(?:{'|'.join(alternatives)})"


def rule(*alternatives: str) -> re.Pattern[str]:
    """Matches whole tokens only."""
    return re.compile(rf"(?<!\S){either(*alternatives)}(?!\S)")
