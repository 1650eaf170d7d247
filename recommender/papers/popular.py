"""The baseline that ignores who is asking."""

import numpy as np

from recommender.arrays import Floats, Ints, Mask, largest, ratio
from recommender.data import Dataset, Pairs, Ratings
from recommender.model import Model


class Popular(Model):
    """Predicts an item's mean score, as A&K's baseline does. Recommends what most people scored well."""

    def __init__(self, data: Dataset) -> None:
        super().__init__(data)
        ratings, size = data.ratings, len(self.data.items)
        self._means = ratio(
            np.bincount(ratings.items, ratings.overall, size), np.bincount(ratings.items, minlength=size) * 1.0
        )
        self._fans = np.bincount(ratings.items, ratings.overall > data.scale.middle + data.scale.point, size)

    def _predict(self, pairs: Pairs, histories: Ratings) -> Floats:
        return self._means[pairs.items]

    def _recommend(self, history: Ratings, count: int, candidates: Mask, context: Ints) -> Ints:
        items = np.flatnonzero(candidates)
        return items[largest(self._fans[items], count)]
