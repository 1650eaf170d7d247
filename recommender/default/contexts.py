"""How the occasion shifts a score: for everybody, for an item, and for one person."""

from functools import partial
from itertools import chain, product

import numpy as np

from recommender.arrays import Floats, Ints, group_means
from recommender.data import NONE, Ratings, widened
from recommender.default.factors import Factors

MOST_ROWS = 200
SHRINKAGE, PASSES = 10.0, 6
# People differ in whether the item or the occasion decides. Each row is one hypothesis: the variances, relative to the
# noise, of an effect of the item, of a context, of a context on kindred items, and of the exact occasion.
HYPOTHESES = np.array(list(product((0.5, 2.0, 8.0), (0.1, 1.0, 5.0), (0.0, 3.0), (0.0, 1.0))))


class _Effect:
    """A shrunk mean for each key, of what all other effects leave of the scores in its rows."""

    def __init__(self, rows: Ints, keys: Ints, shrinkage: float) -> None:
        self.keys, self._places = np.unique(keys, return_inverse=True)
        self.values: Floats = np.zeros(len(self.keys))
        self._rows, self._shrinkage = rows, shrinkage

    def refit(self, gaps: Floats) -> None:
        """Updates `gaps` too."""
        left = gaps[self._rows] + self.values[self._places]
        self.values = group_means(self._places, left, len(self.keys), self._shrinkage)
        gaps[self._rows] = left - self.values[self._places]


class SharedOffsets:
    """How far from their usual score of an item the members put it in each context."""

    def __init__(self, members: Ratings, item_count: int) -> None:
        self._values = int(members.contexts.max(initial=NONE)) + 1
        self._offsets = np.zeros((item_count if self._values else 0, self._values + 1))
        if not self._values:
            return
        _, pair = np.unique(members.users * item_count + members.items, return_inverse=True)
        repeated = np.flatnonzero(np.bincount(pair)[pair] > 1)
        levels, kinds = _Effect(repeated, pair[repeated], 0.0), []
        for kind in members.contexts.T:
            rows = repeated[kind[repeated] != NONE]
            by_user, by_item = (side[rows] * (self._values + 1) + kind[rows] for side in (members.users, members.items))
            kinds.append([_Effect(rows, keys, SHRINKAGE) for keys in (kind[rows], by_user, by_item)])
        # Each person's own reaction is fitted too, so that it is not laid on the items that they happened to rate.
        gaps = members.overall.copy()
        for effect in PASSES * [levels, *chain(*kinds)]:
            effect.refit(gaps)
        for usual, _, of_item in kinds:
            self._offsets[:, usual.keys] += usual.values
            self._offsets.flat[of_item.keys] += of_item.values

    def at(self, items: Ints, contexts: Ints) -> Floats:
        if not self._values:
            return np.zeros(len(items))
        # The last column is all zeros, and serves NONE and any context that no member has used.
        return np.asarray(self._offsets[items[:, None], np.minimum(contexts, self._values)].sum(axis=1))


def _kernels(items: Ints, contexts: Ints, history: Ratings, kinship: Floats) -> Floats:
    """(4, items, history): the four effects of HYPOTHESES."""
    kinds = max(contexts.shape[1], history.contexts.shape[1], 1)
    asked = widened(contexts, kinds)[:, None]
    same = asked == widened(history.contexts, kinds)
    on_kin = (same & (asked != NONE)).mean(axis=2) * (kinship[items] @ kinship[history.items].T)
    return np.array([items[:, None] == history.items, same.mean(axis=2), on_kin, same.all(axis=2)], dtype=float)


class OwnOffsets:
    """A Gaussian process on one person's residuals, averaged over HYPOTHESES by their marginal likelihood."""

    def __init__(self, history: Ratings, residuals: Floats, factors: Factors) -> None:
        named = (history.contexts != NONE).any(axis=1)
        rows = np.flatnonzero(np.isin(history.items, history.items[named]))
        rows = np.union1d(rows[-MOST_ROWS:], np.flatnonzero(~named)[-20:])
        history, residuals = history.take(rows), residuals[rows] / factors.spread
        self._kernels = partial(_kernels, history=history, kinship=factors.kinship)
        covariances = np.tensordot(HYPOTHESES, self._kernels(history.items, history.contexts), 1) + np.eye(len(rows))
        solved = np.linalg.solve(covariances, residuals)
        evidence = -np.linalg.slogdet(covariances).logabsdet / 2 - (len(rows) + 2) / 2 * np.log(
            solved @ residuals + 0.5
        )
        shares = np.exp(evidence - evidence.max())
        self._weights = factors.spread * (HYPOTHESES.T * shares / shares.sum()) @ solved  # (4, rows)

    def at(self, items: Ints, contexts: Ints) -> Floats:
        return np.asarray(np.einsum("kir,kr->i", self._kernels(items, contexts), self._weights))
