"""Items as vectors: what they are about, and who would have rated those that nobody has."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from recommender.arrays import Floats
from recommender.data import Items

ERAS = 8
LABEL_COMPONENTS = 12
LOOKALIKES = 12
BORROWED_RATERS = 10.0
LOG_COUNT_PER_TIER = 0.8


def unit_rows(matrix: Floats) -> Floats:
    return np.asarray(matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9))


def ridge(inputs: Floats, targets: Floats, penalty: float) -> Floats:
    return np.linalg.solve(inputs.T @ inputs + penalty * np.eye(inputs.shape[1]), inputs.T @ targets)


def leading_directions(matrix: csr_array, count: int) -> Floats:
    """(columns, count): the leading right singular vectors, by subspace iteration from a fixed start."""
    rank, matrix = min(count + 16, *matrix.shape), matrix.astype(np.float32)
    left = np.random.default_rng(0).standard_normal((matrix.shape[0], rank), dtype=np.float32)
    for _ in range(4):
        left = np.linalg.qr(matrix @ (matrix.T @ left)).Q
    right = matrix.T @ left
    squares, turns = np.linalg.eigh(right.T.astype(float) @ right)
    kept = np.flatnonzero(squares > 1e-6 * squares.max(initial=1e-6))[::-1][:count]
    return np.asarray(right @ (turns[:, kept] / np.sqrt(squares[kept])))


def eras(years: Floats) -> Floats:
    """(items, eras): Gaussian bumps over the year, closer together where there are more items."""
    known = years[~np.isnan(years)]
    centres = np.unique(np.quantile(known, np.linspace(0.02, 0.98, ERAS))) if len(known) else known
    if len(centres) < 2:
        return np.zeros((len(years), 0))
    bumps = np.exp(-0.5 * ((years[:, None] - centres) / (0.7 * np.gradient(centres))) ** 2)
    return np.asarray(np.nan_to_num(bumps))


def feel(items: Items) -> Floats:
    """(items, components): the main ways in which the catalogue's labels vary."""
    labelled = np.diff(items.labels.indptr) > 0
    if not labelled.any():
        return np.zeros((len(items), 0))
    components = items.labels @ leading_directions(items.labels, LABEL_COMPONENTS)
    return np.asarray(np.where(labelled[:, None], components - components[labelled].mean(axis=0), 0) / 2)


def describe(items: Items) -> Floats:
    """(items, columns): genres, era and feel."""
    return np.hstack([unit_rows(items.genres.toarray()), eras(items.years), feel(items)])


def reach(counts: Floats, items: Items) -> Floats:
    """(items,): how many ratings each item would have, had the ratings been gathered evenly over all years.

    Public ratings favour the years in which they were collected. A "widely seen" tier does not, so regressing
    log counts on tier and era separates the two, and gives a count to an item that has a tier alone.
    """
    tiered = ~np.isnan(items.seen)
    measured = tiered & (counts > 0)
    tier = np.nan_to_num(items.seen - 3)
    era = eras(items.years)
    era -= era[measured].sum(axis=0) / max(int(measured.sum()), 1)
    inputs = np.column_stack([np.ones(len(items)), tier, era])
    excess = np.log(np.maximum(counts, 1)) - LOG_COUNT_PER_TIER * tier
    weights = ridge(inputs[measured], excess[measured], 1.0)
    own_share = np.where(measured, excess - inputs @ weights, 0) / 2
    return np.where(tiered, np.exp(weights[0] + (LOG_COUNT_PER_TIER + weights[1]) * tier + own_share), counts)


def audiences(raters: csr_array, items: Items) -> csr_array:
    """(items, people), rows summing to 1: an item's raters, filled up with those of its lookalikes if it has few."""
    counts = np.diff(raters.indptr)
    described = np.diff(items.labels.indptr) + np.diff(items.genres.indptr) > 0
    lenders = np.flatnonzero(described & (counts >= BORROWED_RATERS))
    borrowers = np.flatnonzero((counts < BORROWED_RATERS) & ~np.isnan(items.seen))
    if len(lenders) > LOOKALIKES and len(borrowers):
        vectors = unit_rows(describe(items)).astype(np.float32)
        nearest = np.argpartition(-vectors[borrowers] @ vectors[lenders].T, LOOKALIKES)[:, :LOOKALIKES]
        rows, columns = np.repeat(borrowers, LOOKALIKES), lenders[nearest.ravel()]
        shares = (BORROWED_RATERS - counts[rows]) / LOOKALIKES / counts[columns]
        raters = raters + csr_array((shares, (rows, columns)), shape=(len(items), len(items))) @ raters
    return csr_array(diags_array(1 / np.maximum(raters.sum(axis=1), 1e-9)) @ raters)
