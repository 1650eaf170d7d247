import numpy as np
import pytest
from scipy.sparse import random_array

from recommender.arrays import FEW_CELLS, sum_rows


@pytest.mark.parametrize("count", [0, 3, FEW_CELLS // 100])
def test_rows_are_summed_alike_whether_few_or_many(count):
    random = np.random.default_rng(0)
    matrix = random_array((20, 400), density=0.5, format="csr", rng=random)
    rows, weights = random.integers(20, size=count), random.random(count)
    assert sum_rows(matrix, rows, weights) == pytest.approx(weights @ matrix.toarray()[rows])
