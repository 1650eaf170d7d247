"""Scores as people write them, and the scale that they are on."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.sources.exports.records import AmbiguousScale
from bot.sources.tables import number

STAR_TOPS = (5, 10)
_WRITTEN = re.compile(
    r"(?P<whole>\d{1,3}(?:[.,]\d+)?)? ?(?P<half>½|(?<= )1/2)? ?"
    r"(?:(?:/|out of|of) ?(?P<top>[1-9]\d{0,2})(?:[.,]0)?|(?P<percent>%))? ?(?P<stars>stars?|[★⭐*])?"
)
_DRAWN = re.compile(r"(?P<full>[★⭐*]*)(?P<half>½|1/2)?(?P<empty>☆*)")


class Mark(NamedTuple):
    value: float
    top: int | None = None  # where the cell itself says
    stars: bool = False


def read_mark(cell: str) -> Mark | None:
    """8, 7,5, 8/10, 80%, 4 stars, 3½ or ★★★½."""
    if (value := number(cell)) is not None:
        return Mark(value)
    text = " ".join(cell.lower().replace("\ufe0f", "").split())
    if text and (drawn := _DRAWN.fullmatch(text.replace(" ", ""))):
        value = len(drawn["full"]) + 0.5 * bool(drawn["half"])
        shown = math.ceil(value) + len(drawn["empty"])
        return Mark(value, shown if drawn["empty"] and shown >= 4 else None, stars=True)
    if (written := _WRITTEN.fullmatch(text)) and (written["whole"] or written["half"]):
        value = (number(written["whole"] or "") or 0) + 0.5 * bool(written["half"])
        top = 100 if written["percent"] else int(written["top"] or 0) or None
        return Mark(value, top, bool(written["stars"]))
    return None


@dataclass(frozen=True)
class Scale:
    tops: tuple[float, ...] = ()  # the lowest that fits is meant; with none, the scores have to tell
    zero_is_unrated: bool = False

    def top(self, marks: Iterable[Mark]) -> float:
        """Judged without the highest tenth of the marks, so that one slip of the finger cannot rescale the rest."""
        values = sorted(mark.value for mark in marks if 0 <= mark.value <= 100) or [10]
        middle, high = values[(len(values) - 1) // 2], values[len(values) * 9 // 10]
        if self.tops:
            return next((top for top in self.tops if high <= top), self.tops[-1])
        choices = _plausible_tops(middle, high)
        if len(choices) > 1:
            raise AmbiguousScale(choices)
        return choices[0]


def _plausible_tops(middle: float, high: float) -> list[int]:
    if high <= 5:
        return [1, 5, 10] if high <= 1 else [5, 10]
    if high <= 10:
        return [10]
    return [10] * (middle <= 10) + [20] * (high <= 20) + [100]


def out_of_ten(value: float, top: float) -> float:
    return max(1.0, value if top == 10 else round(value * 10 / top, 2))
