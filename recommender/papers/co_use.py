"""D&G's Table II: features that are chosen for the same items."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import triu

from recommender.arrays import cell_means, largest, with_values
from recommender.data import Ratings


class CoUse(NamedTuple):
    features: tuple[int, int]
    shared: int  # items that have both
    either: int


def co_used(ratings: Ratings, among: ArrayLike, count: int) -> list[CoUse]:
    """The closest pairs, by shared / (either + 1)."""
    features, shape = ratings.features, (int(ratings.items.max(initial=0)) + 1, ratings.features.shape[1])
    described = cell_means(ratings.items[ratings.feature_rows], features.indices, features.data, shape)
    has = with_values(described, np.isin(described.indices, among) * 1.0)
    shared, items = triu(has.T @ has, k=1, format="coo"), has.sum(axis=0)
    either = items[shared.row] + items[shared.col] - shared.data
    return [
        CoUse((int(shared.row[pair]), int(shared.col[pair])), int(shared.data[pair]), int(either[pair]))
        for pair in largest(shared.data / (either + 1), count)
    ]
