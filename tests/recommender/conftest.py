from dataclasses import replace

import numpy as np
import pytest

from recommender import Dataset, Items, Ratings, Scale
from recommender.arrays import sparse_rows


@pytest.fixture(scope="session")
def camps():
    """A planted answer: 40 people and 24 items, each odd or even. People like the items of their own camp.

    Each has rated 18 items, on three criteria too. The overall score is the mean of those.
    """
    random = np.random.default_rng(0)
    users = np.repeat(np.arange(40), 18)
    items = np.concatenate([random.permutation(24)[:18] for _ in range(40)])
    level = np.where(users % 2 == items % 2, 7.5, 3.5) + np.linspace(-1.5, 1.5, 24)[items]
    criteria = np.clip(level[:, None] + random.normal(0, 0.7, (len(users), 3)), 1, 10)
    ratings = Ratings.of(users, items, criteria.mean(axis=1), [dict(enumerate(row)) for row in criteria])
    catalogue = replace(Items.blank(24), genres=sparse_rows([{item % 2: 1.0} for item in range(24)]))
    return Dataset.of(ratings, catalogue, Scale(1, 10))
