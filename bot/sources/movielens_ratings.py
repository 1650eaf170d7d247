"""A MovieLens ratings.csv, which can be too large to hold, read a chunk at a time."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from bot.errors import Refusal
from bot.sources.download import Progress
from bot.sources.entries import PublicRatings
from bot.text import clean, shortened, words
from bot.wording import say
from recommender.arrays import Ints

CHUNK_BYTES = 4_000_000
_ROW = np.dtype([("person", np.int32), ("film", np.int32), ("stars", np.float32)])

Rows = NDArray[Any]


@dataclass(frozen=True)
class RatingsFile:
    name: str
    open: Callable[[], IO[bytes]]
    size: int
    films: Ints  # the ids that a rating may name

    def sample(self, most: int, seed: int, progress: Progress) -> PublicRatings:
        """All the ratings of people drawn at random until there are `most`. One pass counts and a second one keeps."""
        counts = Counter[int]()
        for rows in self._chunks(lambda done: progress(done, 2 * self.size)):
            people, rated = np.unique(rows["person"], return_counts=True)
            counts.update(dict(zip(people.tolist(), rated.tolist(), strict=True)))
        if not counts:
            raise Refusal(say("sources.no_ratings", name=self.name))
        drawn = _draw(counts, most, np.random.default_rng(seed))
        chunks = self._chunks(lambda done: progress(self.size + done, 2 * self.size))
        return _public(np.concatenate([rows[np.isin(rows["person"], drawn)] for rows in chunks]))

    def _chunks(self, advance: Callable[[int], None]) -> Iterator[Rows]:
        with self.open() as file:
            if words(file.readline().decode(errors="replace"))[:3] != ["userid", "movieid", "rating"]:
                raise self._refusal(1, say("sources.ratings_header"))
            first_line = 2
            while lines := file.readlines(CHUNK_BYTES):
                yield self._sound_rows(lines, first_line)
                first_line += len(lines)
                advance(file.tell())

    def _sound_rows(self, lines: list[bytes], first_line: int) -> Rows:
        rows = self._rows_or_fault(lines)
        if not isinstance(rows, str):
            return rows
        bad = bisect_left(
            range(len(lines)), True, key=lambda end: isinstance(self._rows_or_fault(lines[: end + 1]), str)
        )
        raise self._refusal(first_line + bad, str(self._rows_or_fault([lines[bad]])))

    def _rows_or_fault(self, lines: list[bytes]) -> Rows | str:
        """Checks many lines at once. The fault's wording is exact when there is one line."""
        filled = list(filter(bytes.strip, lines))
        if not filled:
            return np.empty(0, _ROW)
        try:
            rows = np.loadtxt(filled, _ROW, delimiter=",", usecols=(0, 1, 2), comments=None, quotechar='"', ndmin=1)
        except ValueError:
            return say("sources.not_a_rating", text=shortened(clean(filled[0].decode(errors="replace")), 60))
        if not np.all((rows["stars"] >= 0.5) & (rows["stars"] <= 5)):
            return say("sources.off_the_scale", stars=rows["stars"][0])
        if not np.isin(rows["film"], self.films).all():
            return say("sources.unknown_film", film=rows["film"][0])
        return rows

    def _refusal(self, line: int, cause: str) -> Refusal:
        return Refusal(say("tables.at_line", name=self.name, line=line, cause=cause))


def _draw(counts: Counter[int], most: int, random: np.random.Generator) -> Ints:
    people = random.permutation(sorted(counts))
    running_total = np.cumsum([counts[person] for person in people.tolist()])
    return people[: np.searchsorted(running_total, most) + 1]


def _public(rows: Rows) -> PublicRatings:
    _, users = np.unique(rows["person"], return_inverse=True)
    films, items = np.unique(rows["film"], return_inverse=True)
    return PublicRatings([f"movielens:{film}" for film in films], users, items, 2 * rows["stars"])
