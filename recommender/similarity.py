"""How alike two people are, or two items when the roles are swapped. NaN where they have nothing in common.

A&K is Adomavicius & Kwon, "New Recommendation Techniques for Multi-Criteria Rating Systems".
D&G is Dudek & Garden, "On User Recommendations Based on Multiple Cues".
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from recommender.arrays import Floats, Ints, cell_means, cells_in, group_means, ratio
from recommender.data import Ratings


class Overlap:
    """Every pair of cells in which one of our rows and one of theirs scored the same column."""

    def __init__(self, rows: Ints, columns: Ints, height: int, theirs: csr_array, wanted: Ints | None = None) -> None:
        """Our cells are given by row and column. `theirs` is (columns, their rows).

        `wanted` keeps only some pairs of rows, as places in (our rows, their rows) when that is flattened.
        """
        self.our_cells, self.their_cells = cells_in(theirs, columns)
        self._size, self._shape, self._slots = height * theirs.shape[1], (height, theirs.shape[1]), None
        self._pairs = (rows * theirs.shape[1]).take(self.our_cells) + theirs.indices.take(self.their_cells)
        if wanted is not None:
            slot_of = np.full(self._size, -1, dtype=np.int32)
            slot_of[wanted] = np.arange(len(wanted))
            slots = slot_of.take(self._pairs)
            kept = np.flatnonzero(slots >= 0)
            self.our_cells, self.their_cells = self.our_cells.take(kept), self.their_cells.take(kept)
            self._size, self._pairs, self._slots = (
                len(wanted),
                slots.take(kept).astype(int),
                slot_of[wanted].astype(int),
            )

    def total(self, values: Floats | None = None) -> Floats:
        """(our rows, their rows), or (wanted,): the sum of the values over the columns in common, or their number."""
        sums = np.bincount(self._pairs, values, self._size).astype(float, copy=False)
        return sums.reshape(self._shape) if self._slots is None else sums.take(self._slots)


def cosine(overlap: Overlap, ours: Floats, theirs: Floats, shrinkage: float = 0.0) -> Floats:
    """A&K (4): sum(x y) / sqrt(sum(x²) sum(y²)) over the columns in common. On centred scores, D&G (1) and (2).

    `shrinkage` is added to both sums of squares, so that little evidence gives little similarity.
    """
    lengths = (overlap.total(ours * ours) + shrinkage) * (overlap.total(theirs * theirs) + shrinkage)
    return ratio(overlap.total(ours * theirs), np.sqrt(lengths))


def centred_feature_means(ratings: Ratings, shape: tuple[int, int]) -> csr_array:
    """(people, features): a person's mean score of a feature less their mean over all feature scores, for D&G (2)."""
    users, scores = ratings.users[ratings.feature_rows], ratings.features.data
    known = ratings.features.indices < shape[1]
    centred = scores - group_means(users, scores, shape[0])[users]
    return cell_means(users[known], ratings.features.indices[known], centred[known], shape)


def hybrid(overall: Floats, features: Floats, alpha: float) -> Floats:
    """D&G (3): (1 - alpha) s_r + alpha s_f. A side with nothing in common counts as 0."""
    return (1 - alpha) * np.where(np.isnan(overall), 0, overall) + alpha * np.where(np.isnan(features), 0, features)


Measure = Callable[[Overlap, Floats, Floats], Floats]
"""Takes both sides' scores as (1 + criteria, cells in common), overall first, NaN where a criterion is missing."""


def cosines(overlap: Overlap, ours: Floats, theirs: Floats) -> Floats:
    """One for each layer of scores, over the cells in which both sides have it."""
    if (missing := np.isnan(ours) | np.isnan(theirs)).any():
        ours, theirs = np.where(missing, 0, ours), np.where(missing, 0, theirs)
    return np.array([cosine(overlap, x, y) for x, y in zip(ours, theirs, strict=True)])


def _average_cosine(overlap: Overlap, ours: Floats, theirs: Floats) -> Floats:
    """A&K (8): the mean of the cosines on the overall score and on each criterion."""
    each = cosines(overlap, ours, theirs)
    return ratio(np.nansum(each, axis=0), (~np.isnan(each)).sum(axis=0))


def _worst_cosine(overlap: Overlap, ours: Floats, theirs: Floats) -> Floats:
    """A&K (9): the smallest of those cosines."""
    return np.asarray(np.fmin.reduce(cosines(overlap, ours, theirs)))


def _distance(norm: Callable[[Floats], Floats]) -> Measure:
    def measure(overlap: Overlap, ours: Floats, theirs: Floats) -> Floats:
        """A&K (13) and (14): 1 / (1 + the mean distance between the two ratings of each item in common)."""
        return 1 / (1 + ratio(overlap.total(norm(np.abs(ours - theirs))), overlap.total()))

    return measure


def _full_sum(gaps: Floats) -> Floats:
    """A criterion that either side left out counts as the mean of the others, or leaving it out would seem close."""
    missing = np.isnan(gaps)
    return np.asarray(np.where(missing, 0, gaps).sum(axis=0) * len(gaps) / (len(gaps) - missing.sum(axis=0)))


MEASURES: dict[str, Measure] = {
    "cos-avg": _average_cosine,
    "cos-min": _worst_cosine,
    "manhattan": _distance(_full_sum),  # A&K (10): sum |r - r'|
    "euclidean": _distance(lambda gaps: np.sqrt(_full_sum(gaps * gaps))),  # A&K (11): sqrt(sum (r - r')²)
    "chebyshev": _distance(lambda gaps: np.fmax.reduce(gaps)),  # A&K (12): max |r - r'|
}
