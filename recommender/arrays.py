"""Small operations on dense and sparse arrays. A stored zero is a value here, since 0 can be a score."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Numbers = NDArray[np.number[Any]]
Mask = NDArray[np.bool_]

FEW_CELLS, FEW_ROWS = 60_000, 200


def sparse_rows(rows: Sequence[Mapping[int, float]], width: int = 0) -> csr_array:
    """One row a mapping of column to value."""
    columns = np.array([column for row in rows for column in row], dtype=np.int32)
    values = np.array([value for row in rows for value in row.values()], dtype=float)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array((values, columns, starts), shape=(len(rows), max(width, columns.max(initial=-1) + 1)))


def with_values(matrix: csr_array, values: ArrayLike) -> csr_array:
    """The same cells, holding other values."""
    data = np.broadcast_to(values, matrix.data.shape).copy()
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def resized(matrix: csr_array, height: int, width: int) -> csr_array:
    copy = matrix.copy()
    copy.resize((height, width))
    return copy


def cell_rows(matrix: csr_array) -> Ints:
    """The row of each stored cell."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def cell_means(rows: Ints, columns: Ints, values: Floats, shape: tuple[int, int]) -> csr_array:
    """A matrix that holds, in each cell that was named, the mean of the values given for it."""
    cells, cell_of = np.unique(rows.astype(np.int64) * shape[1] + columns, return_inverse=True)
    starts = np.searchsorted(cells, np.arange(shape[0] + 1) * shape[1])
    return csr_array((group_means(cell_of, values, len(cells)), cells % max(shape[1], 1), starts), shape=shape)


def group_means(groups: Ints, values: Floats, size: int, shrinkage: float = 0.0) -> Floats:
    """The mean of each group, as if it also held `shrinkage` zeros. An empty group's mean is 0."""
    counts = np.bincount(groups, minlength=size) + shrinkage
    return np.asarray(np.bincount(groups, values, minlength=size) / np.maximum(counts, 1e-12))


def cells_in(matrix: csr_array, rows: Ints) -> tuple[Ints, Ints]:
    """For each cell stored in the given rows: its row's place in `rows`, and its own place in `matrix.data`."""
    starts = matrix.indptr[rows]
    lengths = matrix.indptr[rows + 1] - starts
    which = np.arange(len(rows)).repeat(lengths)
    cells = (starts - lengths.cumsum() + lengths).take(which)
    cells += np.arange(len(which))
    return which, cells


def sum_rows(matrix: csr_array, rows: Ints, weights: Floats) -> Floats:
    """`weights @ matrix[rows]`. For a few cells, building the matrix in between costs more than the sum."""
    starts, ends, weights = matrix.indptr[rows], matrix.indptr[rows + 1], weights.astype(matrix.dtype)
    if not len(rows) or (ends - starts).sum() > FEW_CELLS:
        return np.asarray(weights @ matrix[rows])
    spans = list(map(slice, starts.tolist(), ends.tolist(), strict=True))
    columns, values = (np.concatenate([part[span] for span in spans]) for part in (matrix.indices, matrix.data))
    return np.bincount(columns, weights.repeat(ends - starts) * values, matrix.shape[1]).astype(weights.dtype)


def dot_rows(matrix: csr_array, rows: Ints, *vectors: Floats | Mask) -> list[Floats]:
    """`matrix[rows] @ vector` for each vector, with the same short cut."""
    if len(rows) > FEW_ROWS:
        part = matrix[rows]
        return [part @ vector for vector in vectors]
    which, cells = cells_in(matrix, rows)
    values, columns = matrix.data[cells], matrix.indices[cells]
    return [np.bincount(which, values * vector[columns], len(rows)) for vector in vectors]


def groups_of(keys: Ints) -> list[Ints]:
    """The places of each distinct key, in the order of the keys."""
    order = np.argsort(keys, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order])) + 1) if len(keys) else []


def largest(values: Numbers, count: int) -> Ints:
    """The places of the `count` largest values, largest first."""
    places = np.argpartition(-values, count)[:count] if count < len(values) else np.arange(len(values))
    return places[np.lexsort((places, -values[places]))]


def ratio(above: Numbers, below: Numbers) -> Floats:
    """NaN where there is nothing to divide by."""
    return np.asarray(np.divide(above, below, out=np.full(above.shape, np.nan), where=below > 1e-12))
