from collections import Counter

import numpy as np
import pytest

from recommender.papers.offering import UNTRIED_VARIANCE, chance, offer

SCORES = {0: [1, 10], 1: [2, 9], 2: [4, 7], 3: [5, 6], 4: [8, 8], 5: [7]}
DRAWS = 600


def offers(scores, count, likely=(), fresh=()):
    features = np.array([feature for feature, given in scores.items() for _ in given], dtype=int)
    values, random = np.array([s for given in scores.values() for s in given], dtype=float), np.random.default_rng(0)
    likely, fresh = np.array(likely, dtype=int), np.array(fresh, dtype=int)
    return [offer(features, values, likely, fresh, count, random) for _ in range(DRAWS)]


def test_the_chance_rises_with_variance_and_is_never_nil():
    chances = chance(np.array([0, 0.5, 4, 40]))
    assert (np.diff(chances, prepend=0, append=1) > 0).all()


def test_the_most_disputed_features_are_always_offered_and_the_rest_by_equation_5():
    times = Counter(feature for offered in offers(SCORES, 8) for feature in offered)
    assert times[0] == times[1] == DRAWS
    expected = chance(np.array([4.5, 0.5, 0, UNTRIED_VARIANCE]))
    assert [times[feature] / DRAWS for feature in (2, 3, 4, 5)] == pytest.approx(expected, abs=0.06)


@pytest.mark.parametrize("count", [1, 2, 4])
def test_an_offer_is_full_without_repeats_and_starts_with_the_most_disputed(count):
    drawn = offers(SCORES, count, likely=[0, 6, 7], fresh=[7, 8])
    assert {(offered[0], len(offered), len(set(offered))) for offered in drawn} == {(0, count, count)}


def test_new_features_take_turns_at_one_place():
    assert {tuple(offered) for offered in offers({}, 4, likely=[1], fresh=[8, 9])} == {(1,), (1, 8), (1, 9)}
