import numpy as np
import pytest
from numpy.testing import assert_allclose

from recommender import Dataset, Options, Pairs, Ratings, Scale, fit
from recommender.papers.functions import FUNCTIONS

USERS, ITEMS = np.divmod(np.arange(1, 100), 10)  # Every pair of ten people and ten items, but (0, 0).
CRITERIA = np.random.default_rng(0).uniform(1, 10, (99, 2))
STORY, VISUALS = CRITERIA.T
UNRATED = Pairs.of(0, [0])


def model_of(overall, method, **options):
    ratings = Ratings.of(USERS, ITEMS, overall, [dict(enumerate(row)) for row in CRITERIA])
    return fit(Dataset.of(ratings, scale=Scale(1, 10)), method, Options(**options))


def test_each_criterion_is_predicted_as_a_problem_of_its_own():
    alone = [fit(Dataset.of(Ratings.of(USERS, ITEMS, scores)), "standard-cf").predict(UNRATED) for scores in CRITERIA.T]
    assert_allclose(model_of(STORY, "total-reg").predict_criteria(UNRATED), np.transpose(alone))


@pytest.mark.parametrize(
    ("method", "options", "overall", "weights"),
    [
        ("total-reg", {}, 0.8 * STORY + 0.2 * VISUALS, [0.8, 0.2]),
        ("total-reg", {"function": "average"}, STORY, [0.5, 0.5]),
        ("user-reg", {}, np.where(USERS == 0, VISUALS, STORY), [0, 1]),
        ("item-reg95", {}, np.where(ITEMS == 0, VISUALS, STORY), [0, 1]),
    ],
)
def test_planted_weights_are_recovered(method, options, overall, weights):
    model = model_of(overall, method, **options)
    assert_allclose(model.predict(UNRATED), model.predict_criteria(UNRATED) @ weights)


def test_a_badly_fitted_item_gets_no_answer_or_the_total_function():
    overall = np.where(ITEMS == 0, 1 + USERS % 2 * 9, STORY)
    assert np.isnan(model_of(overall, "item-reg95").predict(UNRATED)).all()
    assert not np.isnan(model_of(overall, "item-reg").predict(UNRATED)).any()
    total = model_of(overall, "total-reg").predict(UNRATED)
    assert_allclose(model_of(overall, "item-reg95", fall_back=True).predict(UNRATED), total)


def test_the_network_learns_what_a_line_cannot():
    weakest = CRITERIA.min(axis=1)
    line, network = (FUNCTIONS[name](CRITERIA[:70], weakest[:70])(CRITERIA[70:]) for name in ("linear", "network"))
    assert np.abs(network - weakest[70:]).mean() < np.abs(line - weakest[70:]).mean() / 2


def test_thresholds_apply_to_a_persons_predicted_criteria():
    scores = [{0: 5, 1: 5}, {0: 10, 1: 1}, {0: 1, 1: 10}]
    model = fit(Dataset.of(Ratings.of(0, [0, 1, 2], [5, 5, 5], scores), scale=Scale(1, 10)), "total-reg")
    history = Ratings.of(1, [0], [5], scores[:1])
    assert model.meeting(history, {0: 9}).tolist() == [False, True, False]
    assert model.meeting(history, {0: 4, 1: 4}).tolist() == [True, False, False]
