"""What every method offers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from recommender.arrays import Floats, Ints, Mask
from recommender.data import Dataset, Pairs, Ratings


@dataclass(frozen=True)
class Options:
    """Variants of the papers' methods. A method ignores those that do not apply to it."""

    neighbours: int | None = None  # None means all
    nearest_overall: bool | None = None  # the N most alike of all, or of the item's raters; None: as in its paper
    item_based: bool = False
    weighted_sum: bool = False  # A&K (2) in place of the adjusted sum (3)
    similarity: str = "cosine"  # with which an aggregation method predicts each criterion
    alpha: float = 0.3  # the weight of feature similarity in `hybrid`
    function: str = "linear"  # the aggregation function: average, linear or network
    min_r2: float | None = None  # a person's or an item's own function is used only if it fits this well
    fall_back: bool = False  # to the total function where there is no such function

    def __post_init__(self) -> None:
        if self.neighbours is not None and self.neighbours < 1:
            raise ValueError("neighbours must be at least 1, or None for all")
        if not 0 <= self.alpha <= 1:
            raise ValueError("alpha must be from 0 to 1")


class Model(ABC):
    """Knows the items and the population. A person's own ratings travel with each request."""

    def __init__(self, data: Dataset) -> None:
        self.item_count = len(data.items)
        # One blank item at the end stands for every item that training did not know.
        self.data = replace(data, items=data.items.extended(self.item_count + 1))

    def predict(self, pairs: Pairs, histories: Ratings | None = None) -> Floats:
        """Scores on the ratings' scale, NaN where the method has no answer.

        `histories` holds the ratings of the people asked about, numbered as in training, newcomers after them.
        By default it is the training ratings.
        """
        return self.data.scale.clip(self._predict(*self._known(pairs, histories)))

    def recommend(
        self, history: Ratings, count: int = 10, allowed: Mask | None = None, context: ArrayLike = ()
    ) -> Ints:
        """The best items for the one person in `history`, best first, among those allowed and not yet rated."""
        history = self._of_known_items(history)
        candidates = np.append(np.ones(self.item_count, dtype=bool) if allowed is None else allowed, False)
        candidates[history.items] = False
        return self._recommend(history, count, candidates, np.asarray(context, dtype=int))

    def _of_known_items(self, ratings: Ratings) -> Ratings:
        known = ratings.items < self.item_count
        return ratings if known.all() else ratings.take(known)

    def _known(self, pairs: Pairs, histories: Ratings | None) -> tuple[Pairs, Ratings]:
        known_pairs = replace(pairs, items=np.minimum(pairs.items, self.item_count))
        return known_pairs, self.data.ratings if histories is None else self._of_known_items(histories)

    @abstractmethod
    def _predict(self, pairs: Pairs, histories: Ratings) -> Floats: ...

    def _recommend(self, history: Ratings, count: int, candidates: Mask, context: Ints) -> Ints:
        """By predicted score, as both papers rank. Popularity breaks ties and orders the items with no answer."""
        items = np.flatnonzero(candidates)
        scores = self.predict(Pairs.of(history.users.max(initial=0), items, context), history)
        counts = np.bincount(self.data.ratings.items, minlength=len(candidates))[items]
        return items[np.lexsort((-counts, -np.nan_to_num(scores, nan=-np.inf)))[:count]]
