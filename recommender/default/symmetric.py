"""Stacks of small symmetric matrices, one for each person or item, in single precision."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import sparray

from recommender.arrays import Floats

MATRICES_AT_ONCE, COLUMNS_AT_ONCE = 512, 128  # Either keeps the work in the processor's cache.


def batches(count: int, size: int = MATRICES_AT_ONCE) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))


def inverses(matrices: Floats) -> Floats:
    """Of positive definite matrices, by Schur complements. Batched products are far quicker than `linalg.inv`."""
    half = matrices.shape[1] // 2
    if not half:
        return 1 / matrices
    first = inverses(matrices[:, :half, :half])
    solved = first @ matrices[:, :half, half:]
    last = inverses(matrices[:, half:, half:] - matrices[:, half:, :half] @ solved)
    corner, result = -solved @ last, np.empty_like(matrices)
    result[:, :half, :half], result[:, :half, half:] = first - corner @ solved.mT, corner
    result[:, half:, :half], result[:, half:, half:] = corner.mT, last
    return result


def summed(cells: sparray, packed: Floats) -> Floats:
    """`cells @ packed`: for each row of `cells`, the sum of the packed matrices of its columns."""
    sums = np.empty((cells.shape[0], packed.shape[1]), dtype=np.float32)
    for columns in batches(packed.shape[1], COLUMNS_AT_ONCE):
        sums[:, columns] = cells @ packed[:, columns]
    return sums


class Packing:
    """Holds a matrix as its upper triangle, row after row. Its first `learned` rows take `width` numbers."""

    def __init__(self, size: int, learned: int) -> None:
        self._rows, self._columns = np.triu_indices(size)
        self.width = int(np.searchsorted(self._rows, learned))
        self.places = np.zeros((size, size), dtype=int)
        self.places[self._rows, self._columns] = self.places[self._columns, self._rows] = np.arange(len(self._rows))
        self._cells = (self._rows * size + self._columns)[: self.width]

    def squares(self, vectors: Floats, part: slice) -> Floats:
        """That part of each vector's outer product with itself."""
        rows, columns = self._rows[part], self._columns[part]
        squares = np.empty((len(vectors), len(rows)), dtype=vectors.dtype)
        for some in batches(len(vectors)):
            squares[some] = vectors[some].take(rows, axis=1) * vectors[some].take(columns, axis=1)
        return squares

    def learned_rows(self, matrices: Floats) -> Floats:
        """Of whole matrices, or of those rows alone."""
        return matrices.reshape(len(matrices), -1).take(self._cells, axis=1)
