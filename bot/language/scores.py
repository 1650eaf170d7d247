"""Scores as people write them, on the scale of 1 to 10."""

import re
from dataclasses import dataclass

from bot.language.english import NUMBERS
from bot.language.tokens import Reading, plain, rule, tokenise

_WORDS = "|".join(word for word, number in NUMBERS.items() if number <= 11)
_VALUE = (
    rf"(?P<value>-?\d{{1,9}}(?:\.\d\d?)?|{_WORDS}|half a)(?P<half> and a half| and half| 1/2| point (?:5|"
    r"five))?(?:ish)?"
)
_OUT_OF = r"(?:/| (?:out of|outta|out|of|over|on) )(?P<top>4|5|10|20|100|five|ten|a hundred)"
SCORE = (
    rf"{_VALUE}(?:(?P<stars> ?stars?| 1\*|\*)(?P<half_star> and a half)?)?(?:{_OUT_OF}(?: stars)?|"
    r"(?P<percent>%| percent)| points?)?"
)
ANY_SCORE = rule(SCORE)


@dataclass(frozen=True)
class Score:
    value: float
    explicit: bool  # written so that it can be nothing else, as "8/10" or "4 stars"

    @property
    def valid(self) -> bool:
        return 1 <= self.value <= 10


def score_in(match: re.Match[str]) -> Score:
    word = match["value"]
    value = 0.5 if word == "half a" else NUMBERS[word] if word in NUMBERS else float(word)
    value += 0.5 * bool(match["half"] or match["half_star"])
    tops = {"4": 4, "5": 5, "five": 5, "10": 10, "ten": 10, "20": 20, "100": 100, "a hundred": 100}
    top = (
        tops[match["top"]] if match["top"] else 100 if match["percent"] else 5 if match["stars"] and value <= 5 else 10
    )
    explicit = bool(match["top"] or match["stars"] or match["percent"] or value % 1)
    return Score(round(value * 10 / top, 1), explicit)


def read_score(text: str) -> Score | None:
    """The score, if the message is one and nothing more."""
    reading = Reading(plain(tokenise(text)))
    matches = reading.take(ANY_SCORE)
    return (
        score_in(matches[0])
        if len(matches) == 1 and not set(reading.text.split()) - {",", "a", "an", "solid", "maybe"}
        else None
    )
