"""One member's ratings and marks, ready for the recommender."""

from functools import cached_property

import numpy as np

from bot.services.catalog import Catalog
from bot.services.datasets import as_ratings, context_numbers
from bot.services.vocabulary import Vocabulary
from recommender import Ratings
from recommender.arrays import Ints
from recommender.data import NONE
from storage.ratings import Opinions
from storage.tables import MarkKind


class Person:
    def __init__(self, member_id: int, opinions: Opinions, catalog: Catalog, vocabulary: Vocabulary) -> None:
        self.opinions, self.catalog, self.vocabulary = opinions, catalog, vocabulary
        self._contexts = context_numbers(catalog, (rating.context for rating in opinions.ratings))
        rows = ((member_id, *rating[:4]) for rating in opinions.ratings)
        self.ratings = as_ratings(rows, catalog, vocabulary, self._contexts)

    @property
    def contexts(self) -> list[str]:
        return list(self._contexts)

    def context(self, name: str) -> list[int]:
        return [self._contexts.get(name, NONE)]

    def history(self, context: str) -> Ratings:
        """What they enjoyed with their children says little about an evening without them."""
        return self.ratings if context == self.catalog.domain.children else self._without_children

    @cached_property
    def _without_children(self) -> Ratings:
        theirs = self.ratings.contexts[:, 0] == self._contexts.get(self.catalog.domain.children, NONE - 1)
        return self.ratings.take(~theirs) if theirs.any() else self.ratings

    @cached_property
    def _marks(self) -> dict[str, Ints]:
        marks, blank = self.opinions.marks, self.catalog.blank
        return {
            kind: np.array([min(mark.item_id, blank) for mark in marks if mark.kind == kind], dtype=int)
            for kind in MarkKind
        }

    def marked(self, kind: MarkKind) -> Ints:
        """Oldest first."""
        return self._marks[kind]

    @cached_property
    def seen(self) -> Ints:
        return np.concatenate([self.ratings.items, self.marked(MarkKind.SEEN)])
