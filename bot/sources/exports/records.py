"""What a file of ratings says, whichever service wrote it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from bot.wording import listed, say

Kind = Literal["rating", "seen", "watchlist", "dismissed", "not_for_kids"]


@dataclass(frozen=True, kw_only=True)
class Record:
    source: str = ""  # the file's name; inside a zip, the member's
    line: int = 0
    title: str
    year: int | None = None
    original_title: str = ""
    keys: tuple[str, ...] = ()  # such as "imdb:tt0114709", "movielens:1" or "isbn:9780441172719"
    kind: Kind = "rating"
    score: float | None = None  # 1 to 10
    date: datetime | None = None  # in UTC
    context: str = ""
    features: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Skipped:
    source: str
    line: int
    title: str
    reason: str  # a short phrase for people
    series: bool = False  # a TV series or an episode


@dataclass(frozen=True)
class Export:
    """Each row of the file is a record, is skipped, or is superseded."""

    format: str  # as people name it
    records: list[Record]
    skipped: list[Skipped]
    superseded: int = 0  # rows that repeat another row, or are outranked by one
    notes: list[str] = field(default_factory=list)  # sentences for people, on what was left out other than rows


class AmbiguousScale(Exception):
    """The scores fit more than one scale. Ask, and read the file again with one of `choices` as its top score."""

    def __init__(self, choices: list[int]) -> None:
        super().__init__(choices)
        self.choices = choices

    def __str__(self) -> str:
        return say("exports.ambiguous_scale", choices=listed(map(str, self.choices), "or"))
