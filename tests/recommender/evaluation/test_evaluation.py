from dataclasses import astuple, replace
from functools import partial
from math import log2, sqrt

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import ttest_1samp

from recommender import METHODS, Dataset, Options, Ratings, Scale, fit
from recommender.arrays import with_values
from recommender.evaluation import experiments, metrics, protocols
from recommender.evaluation.splits import core, dense_part, folds, pair_keys

TRUTH = Ratings.of([0, 0, 0, 1, 1], [0, 1, 2, 0, 1], [12, 3, 11, 5, 13])
PREDICTIONS = np.array([9, 7, 6, 5, np.nan])


def test_errors_and_precision_by_hand():
    assert metrics.rmse(TRUTH, PREDICTIONS).value == pytest.approx(sqrt((9 + 16 + 25) / 4))
    assert metrics.mae(TRUTH, PREDICTIONS).value == pytest.approx(3)
    assert metrics.coverage(TRUTH, PREDICTIONS).value == pytest.approx(80)
    high = protocols.high_score(Scale(1, 13))
    assert high == pytest.approx(10.5)
    assert [metrics.precision(TRUTH, PREDICTIONS, n, high).value for n in (1, 2)] == pytest.approx([50, 100 / 3])


def test_ndcg_by_hand():
    assert metrics.ndcg(np.array([7, 1, 8]), np.array([1, 2]), 10) == pytest.approx((1 / log2(3)) / (1 + 1 / log2(3)))
    assert metrics.ndcg(np.array([1, 2]), np.arange(20), 2) == pytest.approx(1)


def test_an_interval_is_students_over_people_however_often_each_is_counted():
    values = np.array([3.0, 5, 4, 8, 6])
    expected = (values.mean(), *ttest_1samp(values, 0).confidence_interval())
    assert_allclose(astuple(metrics.mean(np.repeat(np.arange(5), 9), np.repeat(values, 9))), expected)


def test_folds_hold_out_each_row_once_and_keep_repeats_together(camps):
    held = np.array(folds(pair_keys(camps.ratings.take(np.tile(np.arange(100), 2))), 5, seed=0))
    assert (held.sum(axis=0) == 1).all()
    assert (held.sum(axis=1) == 40).all()
    assert (held[:, :100] == held[:, 100:]).all()


def test_the_cut_repeats_until_nothing_is_thin_and_eases_on_sparse_data():
    chain = Ratings.of([0, 0, 1, 1, 2, 2, 3, 3], [0, 1, 0, 1, 1, 2, 2, 3], [5] * 8)
    assert core(chain, 2).tolist() == [True] * 4 + [False] * 4
    assert len(dense_part(Dataset.of(chain)).ratings) == 4


@pytest.mark.parametrize("method", METHODS)
def test_nothing_of_a_held_out_rating_reaches_its_prediction(camps, method):
    ratings, held = camps.ratings, folds(pair_keys(camps.ratings), 5, seed=0)[0]
    features = with_values(ratings.features, np.where(held[ratings.feature_rows], 1, ratings.features.data))
    tampered = replace(camps, ratings=replace(ratings, overall=np.where(held, 1, ratings.overall), features=features))
    contenders = {method: partial(fit, method=method)}
    before, after = (
        protocols.cross_predict(data, contenders, [held], iter)[method][held] for data in (camps, tampered)
    )
    assert not np.isnan(before).all()
    assert_allclose(after, before)


def test_leave_one_out_equals_training_again_without_the_rating(camps):
    rows, options = np.array([0, 1, 2, 100, 300]), Options(neighbours=12, alpha=0.6)
    singles = [np.arange(len(camps.ratings)) == row for row in rows]
    slow = protocols.cross_predict(camps, {"": partial(fit, method="hybrid", options=options)}, singles, iter)[""]
    assert_allclose(experiments.leave_one_out(camps, rows, options), slow[rows])


def test_a_newcomer_is_unknown_to_the_model_and_is_judged_on_hidden_ratings_alone(camps):
    class Oracle:
        def __init__(self, data):
            self.trained = set(data.ratings.users)

        def recommend(self, history, count):
            assert len(history) == 5
            assert history.users[0] not in self.trained
            own = camps.ratings.take(camps.ratings.users == history.users[0])
            best = own.items[np.argsort(-own.overall)]
            return best[~np.isin(best, history.items)][:count]

    result = protocols.newcomers(camps, {"oracle": Oracle})["oracle"]
    assert result["ndcg_5_shown"].value == pytest.approx(1)
    assert np.isnan(result["ndcg_20_shown"].value)  # Nobody has more than 18 ratings.


def test_the_default_beats_the_baselines_and_its_intervals_are_honest(camps):
    result = protocols.known_users(camps, {name: partial(fit, method=name) for name in ("default", "standard-cf")})
    assert result["default"]["rmse"].high < result["standard-cf"]["rmse"].low
    assert 75 < protocols.confidence(camps)["default"]["held"].value < 90


def test_tables_i_and_ii_by_hand():
    names, scores = ["story", "horror", "grotesque", "unused"], [{1: 1}, {2: 6}, {1: 9, 2: 6}, {1: 5}, {}]
    ratings = Ratings.of([0, 1, 0, 0, 0], [0, 0, 1, 2, 3], [5] * 5, [{0: 7} | row for row in scores])
    uses = experiments.feature_use(ratings, names)
    assert list(uses) == names[:3]
    assert [figure.value for figure in uses["horror"].values()] == pytest.approx([3, 5, sqrt(32 / 3)])
    pairs = experiments.feature_pairs(replace(Dataset.of(ratings), criteria=np.array([0])), names)
    assert list(pairs) == ["horror + grotesque"]
    assert [figure.value for figure in pairs["horror + grotesque"].values()] == pytest.approx([2, 200 / 3])
