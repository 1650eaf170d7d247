import numpy as np
import pytest

from recommender import Dataset, Ratings, Scale, fit
from recommender.asking import worth_asking
from recommender.default.ranking import log_picks

# Two unrelated tastes decide four items each. Everybody gives the last four the same score.
FIRST, SECOND, AGREED = np.arange(12).reshape(3, 4)
EVERYTHING = np.arange(13) < 12
EVEN = np.zeros(13)


@pytest.fixture(scope="module")
def model():
    random = np.random.default_rng(0)
    tastes = np.repeat(np.column_stack([random.choice([3, 9], (300, 2)), np.full(300, 6)]), 4, axis=1)
    users, items = np.nonzero(random.random(tastes.shape) < 0.8)
    scores = tastes[users, items] + random.normal(0, 0.3, len(users))
    return fit(Dataset.of(Ratings.of(users, items, scores), scale=Scale(1, 10)))


@pytest.fixture(scope="module")
def newcomer(model):
    return model.outlook(Ratings.of([], [], []))


def test_a_screen_asks_about_each_divisive_taste_once(newcomer):
    assert sorted(worth_asking(newcomer, EVEN, EVERYTHING, 2) // 4) == [0, 1]


@pytest.mark.parametrize(("answered", "open_question"), [(FIRST, SECOND), (SECOND, FIRST)])
def test_the_next_screen_asks_what_is_still_unknown(model, answered, open_question):
    outlook = model.outlook(Ratings.of(300, answered[:2], [9, 9]))
    assert worth_asking(outlook, EVEN, EVERYTHING, 1)[0] in open_question


def test_items_that_the_person_is_unlikely_to_know_wait(newcomer):
    picks = np.where(np.arange(13) == SECOND[2], 0.0, -5.0)
    assert worth_asking(newcomer, picks, EVERYTHING, 1).tolist() == [SECOND[2]]


def test_only_unrated_candidates_are_asked_and_each_once(model):
    outlook, candidates = model.outlook(Ratings.of(300, [0], [9])), np.arange(13) < 6
    assert sorted(worth_asking(outlook, log_picks(outlook, model.picker), candidates, 10)) == [1, 2, 3, 4, 5]
    assert candidates[0]


def test_no_candidates_give_an_empty_screen(newcomer):
    assert len(worth_asking(newcomer, EVEN, np.zeros(13, dtype=bool), 5)) == 0
