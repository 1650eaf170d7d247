import numpy as np
import pytest
from scipy.sparse import random_array

from recommender import Dataset, Ratings, fit
from recommender.default.symmetric import Packing, inverses, summed


@pytest.mark.parametrize("size", [1, 2, 13, 54])
def test_inverses_match_numpys(size):
    roots = np.random.default_rng(0).normal(size=(3, size, size))
    matrices = roots @ roots.mT + np.eye(size)
    assert inverses(matrices.astype(np.float32)) == pytest.approx(np.linalg.inv(matrices), abs=1e-4)


def test_packed_sums_are_gram_matrices():
    random = np.random.default_rng(0)
    vectors, cells, packing = random.normal(size=(9, 20)), random_array((4, 9), density=0.5, rng=random), Packing(20, 6)
    packed = summed(cells, packing.squares(vectors, slice(None)))
    grams = np.einsum("pi,ia,ib->pab", cells.toarray(), vectors, vectors)
    assert packed[:, packing.places] == pytest.approx(grams, abs=1e-5)
    assert packing.learned_rows(grams[:, :6]) == pytest.approx(packed[:, : packing.width], abs=1e-5)


def test_scores_without_any_noise_stay_within_single_precision():
    users, items = np.nonzero(np.random.default_rng(0).random((20, 3000)) < np.linspace(0.01, 0.9, 20)[:, None])
    ratings = Ratings.of(users, items, items % 10 + 1)
    assert np.abs(fit(Dataset.of(ratings)).predict(ratings.pairs) - ratings.overall).mean() < 0.1
