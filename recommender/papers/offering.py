"""Which features to offer for an item, by D&G (5)."""

import numpy as np

from recommender.arrays import Floats, Ints, group_means, largest

ALWAYS_OFFERED = 2
UNTRIED_VARIANCE = 4.0  # Given to a feature with under two scores, which has no variance of its own yet.
HALF_CHANCE_VARIANCE = 3.0


def chance(variances: Floats) -> Floats:
    """D&G (5): P = exp(-g(variance)). g = log(1 + c / variance) falls as the variance rises, so P rises."""
    return np.asarray((variances + 0.2) / (variances + 0.2 + HALF_CHANCE_VARIANCE))


def offer(
    features: Ints, scores: Floats, likely: Ints, fresh: Ints, count: int, random: np.random.Generator
) -> list[int]:
    """Up to `count` features for one item.

    `features` and `scores` are the feature scores that the item has had, on a scale of 1 to 10. `likely` are features
    that the catalogue says it has, and `fresh` are those new to the vocabulary, of which one at most gets a place.
    """
    used, place, counts = np.unique(features, return_inverse=True, return_counts=True)
    squares = (scores - group_means(place, scores, len(used))[place]) ** 2
    variances = np.where(counts > 1, group_means(place, squares, len(used), shrinkage=-1), UNTRIED_VARIANCE)
    disputed = np.flatnonzero((counts > 1) & (variances > 0))
    always = used[disputed[largest(variances[disputed], ALWAYS_OFFERED)]]
    drawn = random.permutation(used[random.random(len(used)) < chance(variances)])
    has_a_turn = random.random() < chance(np.array(UNTRIED_VARIANCE)) and count > len(always)
    newcomer = random.permutation(np.setdiff1d(fresh, np.concatenate([used, likely])))[: int(has_a_turn)].tolist()
    ordered = dict.fromkeys(np.concatenate([always, drawn, likely[~np.isin(likely, used)]]).tolist())
    return [*list(ordered)[: count - len(newcomer)], *newcomer]
