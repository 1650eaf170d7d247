"""Which ratings are held out when."""

import numpy as np

from recommender.arrays import Ints, Mask
from recommender.data import Dataset, Ratings

PAPER_CORE = 10


def pair_keys(ratings: Ratings) -> Ints:
    """The same for the ratings of one item by one person."""
    return np.asarray(ratings.items.astype(np.int64) * ratings.user_count + ratings.users)


def folds(keys: Ints, count: int, seed: int) -> list[Mask]:
    """Up to `count` masks, none empty, which hold out each row once. Rows with the same key go together."""
    distinct, key_of = np.unique(keys, return_inverse=True)
    fold_of = (np.random.default_rng(seed).permutation(len(distinct)) % count)[key_of]
    return [fold_of == fold for fold in range(min(count, len(distinct)))]


def core(ratings: Ratings, least: int) -> Mask:
    """What is left after dropping, again and again, people and items with fewer than `least` ratings."""
    kept = np.ones(len(ratings), dtype=bool)
    while True:
        by_user, by_item = (np.bincount(side, kept)[side] for side in (ratings.users, ratings.items))
        thin = kept & (np.minimum(by_user, by_item) < least)
        if not thin.any():
            return kept
        kept &= ~thin


def dense_part(data: Dataset) -> Dataset:
    """A&K's cut to people and items with ten ratings, eased until it keeps a third of the ratings."""
    cores = (core(data.ratings, least) for least in range(PAPER_CORE, 0, -1))
    return data.take(next(kept for kept in cores if 3 * kept.sum() >= len(kept)))
