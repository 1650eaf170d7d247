"""Ratings laid out for the neighbour methods, which treat people and items alike."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from recommender.arrays import Floats, Ints, cell_rows, cells_in, ratio, with_values
from recommender.data import Dataset, Ratings
from recommender.similarity import Overlap

MOST_CRITERIA = 12


def paper_criteria(data: Dataset) -> Ints:
    """Every scored feature while they are few, else only those that apply to every item."""
    scored = np.flatnonzero(np.bincount(data.ratings.features.indices))
    return scored if len(scored) <= MOST_CRITERIA else data.criteria


def _means(groups: Ints, scores: Floats, size: int) -> Floats:
    """(layers, size): the mean of each group in each layer of scores, over those that are not NaN."""
    return np.array(
        [
            ratio(np.bincount(groups, np.nan_to_num(layer), size), np.bincount(groups, ~np.isnan(layer), size))
            for layer in scores
        ]
    )


@dataclass(frozen=True)
class Table:
    cells: csr_array  # (rows, columns): only where its cells are matters
    scores: Floats  # (1 + criteria, cells): overall first, NaN where a criterion is missing

    @classmethod
    def of(cls, ratings: Ratings, criteria: Ints, shape: tuple[int, int]) -> Self:
        """People by items, with repeated pairs averaged."""
        cells, cell_of = np.unique(ratings.users * shape[1] + ratings.items, return_inverse=True)
        starts = np.searchsorted(cells, np.arange(shape[0] + 1) * shape[1])
        scores = _means(cell_of, np.vstack([ratings.overall, ratings.columns(criteria).T]), len(cells))
        return cls(csr_array((np.ones(len(cells)), cells % shape[1], starts), shape=shape), scores)

    @cached_property
    def transposed(self) -> Table:
        places = csr_array(with_values(self.cells, np.arange(self.cells.nnz)).T)
        return Table(places, self.scores.take(places.data, axis=1))

    @cached_property
    def means(self) -> Floats:
        """(1 + criteria, rows)"""
        return _means(cell_rows(self.cells), self.scores, self.cells.shape[0])

    @cached_property
    def centred(self) -> Table:
        return Table(self.cells, self.scores - self.means[:, cell_rows(self.cells)])

    def compare(self, rows: Ints, others: Table, layers: slice, wanted: Ints | None) -> tuple[Overlap, Floats, Floats]:
        """Where the given rows overlap with each row of `others`, and both sides' scores there."""
        which, cells = cells_in(self.cells, rows)
        theirs = others.transposed
        overlap = Overlap(which, self.cells.indices[cells], len(rows), theirs.cells, wanted)
        ours = self.scores[layers].take(cells, axis=1).take(overlap.our_cells, axis=1)
        return overlap, ours, theirs.scores[layers].take(overlap.their_cells, axis=1)
