"""The runs of tokens in a line that could be a title."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.language.english import NUMBERS
from bot.language.titles import TitleIndex, key_of
from bot.language.tokens import BREAK, Token, plain

LONGEST_TITLE = 14  # tokens
_SCORE = re.compile(r"\d+(?:\.\d|/(?:5|10+)|%)")
_SCORE_GOES_ON = re.compile(r"stars?\b|out of|outta|and a half|point \w|percent|1\*|of (?:5|10)\b")


class Stretch(NamedTuple):
    start: int
    end: int
    parts: list[str]  # its words, as the title index sees them

    def holds(self, other: Stretch) -> bool:
        return self.start <= other.start and other.end <= self.end and self[:2] != other[:2]

    def is_small_number(self) -> bool:
        return len(self.parts) == 1 and len(self.parts[0]) < 3 and self.parts[0].isdigit()

    def overlaps(self, other: Stretch) -> bool:
        return self.start < other.end and other.start < self.end


def _ends_in_a_score(tokens: list[Token], start: int, end: int) -> bool:
    """As "Alien, 3", "Alien 3/5" and "Alien 3 stars" do, unlike "Alien 3"."""
    last = tokens[end - 1].text
    if not (last[0].isdigit() or last in NUMBERS) or tokens[end - 1].typed.endswith("½"):
        return False
    set_off = end - start > 1 and tokens[end - 2].text == BREAK and len(last) != 4
    return set_off or bool(_SCORE.fullmatch(last) or _SCORE_GOES_ON.match(plain(tokens[end : end + 3])))


def stretches(tokens: list[Token]) -> Iterator[Stretch]:
    for start, first in enumerate(tokens):
        parts: list[str] = []
        if first.typed == "for" and start and tokens[start - 1].text[0].isdigit():
            continue  # "7/10 for the birds"
        for end in range(start + 1, min(len(tokens), start + LONGEST_TITLE) + 1) if first.words else ():
            if words := tokens[end - 1].words:
                parts = parts + words
                if not _ends_in_a_score(tokens, start, end):
                    yield Stretch(start, end, parts)


def listed_stretches(tokens: list[Token], titles: TitleIndex) -> list[Stretch]:
    """Those that are titles in the catalogue, and no part of a longer one."""
    listed = [stretch for stretch in stretches(tokens) if titles.has(key_of(stretch.parts))]
    return [stretch for stretch in listed if not any(other.holds(stretch) for other in listed)]


def is_one_title(tokens: list[Token]) -> bool:
    """Whether the whole line could be a title, with no score in it."""
    tokens = tokens[: max((place for place, token in enumerate(tokens, 1) if token.text != BREAK), default=0)]
    starred = any(token.text.endswith("*") for token in tokens)
    return bool(tokens) and not starred and not _ends_in_a_score(tokens, 0, len(tokens))
