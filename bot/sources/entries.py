"""What a source says about items, and the public ratings that it brings."""

import io
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from recommender.arrays import Floats, Ints


@dataclass
class Entry:
    keys: list[str]  # "source:id", such as "movielens:1", "imdb:tt0114709" or "wikidata:Q171048"
    title: str  # as people say it: "The Matrix"
    year: int | None = None
    aliases: list[str] = field(default_factory=list)
    genres: list[str] = field(default_factory=list)  # lower case
    labels: dict[str, float] = field(default_factory=dict)  # feature name to strength, 0 to 1
    age: int | None = None  # the youngest that it suits
    minutes: int | None = None
    seen: int | None = None  # tier of how widely seen, 1 to 5
    liked: int | None = None  # tier of how well liked, 1 to 5
    facts: dict[str, list[str]] = field(default_factory=dict)  # such as certificate, directors, leads and page


@dataclass(frozen=True)
class PublicRatings:
    keys: list[str]  # of the items
    users: Ints
    items: Ints  # places in `keys`
    scores: Floats  # 1 to 10

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez_compressed(
            buffer,
            keys=np.array(self.keys, dtype=str),
            users=self.users.astype(np.int32),
            items=self.items.astype(np.int32),
            scores=self.scores.astype(np.float32),
        )
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data)) as arrays:
            return cls(arrays["keys"].tolist(), arrays["users"], arrays["items"], arrays["scores"])
