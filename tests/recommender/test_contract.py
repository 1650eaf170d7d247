"""What every method, and every variant of one, must do."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose

from recommender import METHODS, Dataset, Items, Options, Pairs, Ratings, Scale, fit
from recommender.arrays import with_values

VARIANTS = {
    "three-raters": ("standard-cf", Options(neighbours=3)),
    "twelve-overall": ("hybrid", Options(neighbours=12)),
    "item-based": ("chebyshev", Options(item_based=True, neighbours=3)),
    "weighted-sum": ("manhattan", Options(weighted_sum=True)),
    "combined": ("total-reg", Options(similarity="euclidean", function="network")),
    "fall-back": ("user-reg", Options(min_r2=0.9, fall_back=True)),
}
CASES = {method: (method, Options()) for method in METHODS} | VARIANTS
NOTHING = Ratings.of([], [], [])


@pytest.fixture(params=CASES, scope="module")
def case(request):
    return request.param


@pytest.fixture(scope="module")
def train(case):
    method, options = CASES[case]
    return partial(fit, method=method, options=options)


@pytest.fixture(scope="module")
def split(camps):
    held = np.arange(len(camps.ratings)) % 6 == 0
    return camps.take(~held), camps.ratings.take(held)


@pytest.fixture(scope="module")
def model(train, split):
    return train(split[0])


def is_on_scale(scores, scale):
    answers = scores[~np.isnan(scores)]
    return ((scale.low <= answers) & (answers <= scale.high)).all()


def test_accuracy_is_within_its_band(case, model, split):
    hidden = split[1]
    errors = model.predict(hidden.pairs) - hidden.overall
    # Cosines of raw scores, and the mean of an item, barely tell the camps apart.
    blind = case in {"popular", "standard-cf", "cos-avg", "cos-min", "total-reg", "user-reg", "item-reg", "item-reg95"}
    assert np.isnan(errors).mean() < 0.05
    assert 0.3 < np.sqrt(np.nanmean(errors**2)) < (2.3 if blind or case == "fall-back" else 1.6)


def test_unknown_people_and_items_get_no_answer_from_a_paper_and_always_one_from_the_default(case, model):
    scores = model.predict(Pairs.of([0, 99, 99], [99, 0, 99]))
    assert np.isnan(scores).tolist() == {"default": [False] * 3, "popular": [True, False, True]}.get(case, [True] * 3)


def test_a_prediction_does_not_depend_on_what_else_is_asked(model, split):
    hidden = split[1].take(np.array([40, 3, 77, 3]))
    assert_allclose(model.predict(hidden.pairs), model.predict(split[1].pairs)[[40, 3, 77, 3]], rtol=1e-5)
    assert model.predict(NOTHING.pairs).shape == (0,)


def test_a_history_that_travels_with_the_request_gives_the_same_answer(model, split):
    ratings, pairs = split[0].ratings, Pairs.of(5, np.arange(24))
    assert_allclose(model.predict(pairs, ratings.take(ratings.users == 5)), model.predict(pairs))


def test_the_same_data_gives_the_same_model(train, model, split):
    assert_allclose(train(split[0]).predict(split[1].pairs), model.predict(split[1].pairs))


def test_recommendations_are_distinct_allowed_and_unrated(model):
    history = Ratings.of(40, [0, 1, 2, 99], [9, 2, 9, 5], [{0: 9}, {}, {1: 8, 50: 3}, {}])
    assert sorted(model.recommend(history, 50, allowed=np.arange(24) < 8)) == [3, 4, 5, 6, 7]
    assert len(model.recommend(history, 4)) == 4
    assert len(model.recommend(history, allowed=np.zeros(24, dtype=bool))) == 0


def test_an_empty_history_is_served(model):
    assert len(set(model.recommend(NOTHING, 10))) == 10


def test_a_newcomer_is_served_by_their_own_taste(case, model):
    even, odd = (
        model.recommend(Ratings.of(40, range(6), scores, [dict.fromkeys(range(3), score) for score in scores]), 4)
        for scores in ([8, 2, 8, 2, 8, 3], [2, 8, 2, 8, 3, 8])
    )
    if case == "popular":
        assert even.tolist() == odd.tolist()
    else:
        assert (even % 2).mean() < (odd % 2).mean()


def test_another_scale_gives_answers_on_that_scale(case, train, model, split):
    ratings, pairs = split[0].ratings, split[1].pairs
    tenfold = replace(ratings, overall=10 * ratings.overall, features=10 * ratings.features)
    scores = train(replace(split[0], ratings=tenfold, scale=Scale(10, 100))).predict(pairs)
    # 1 / (1 + distance) is the one formula that depends on the unit.
    by_distance = case in {"manhattan", "euclidean", "chebyshev", "item-based", "weighted-sum", "combined"}
    assert_allclose(scores / 10, model.predict(pairs), atol=0.8 if by_distance else 0.01)


def test_criteria_may_have_a_scale_of_their_own(train, model, split):
    ratings, hidden = split[0].ratings, split[1]
    data = replace(
        split[0], ratings=replace(ratings, features=with_values(ratings.features, 10 * ratings.features.data))
    )
    scaled, plain = (np.nanmean(np.abs(m.predict(hidden.pairs) - hidden.overall)) for m in (train(data), model))
    assert scaled < 1.1 * plain


def test_a_repeated_rating_counts_once(case, train, model, split):
    twice = split[0].take(np.tile(np.arange(len(split[0].ratings)), 2))
    assert_allclose(
        train(twice).predict(split[1].pairs), model.predict(split[1].pairs), atol=0.2 if case == "default" else 1e-3
    )


TINY = {
    "empty": Dataset.of(NOTHING),
    "items alone": Dataset.of(NOTHING, Items.blank(3)),
    "one rating": Dataset.of(Ratings.of([0], [0], [7], [{0: 7}], [[0]])),
    "all the same": Dataset.of(Ratings.of([0, 0, 1, 1], [0, 1, 0, 2], [5] * 4, [{0: 5, 1: 5}] * 4)),
    "zeros and negatives": Dataset.of(Ratings.of([0, 0, 1, 1], [0, 1, 0, 2], [0, -2, 0, 2], [{0: 0}, {}, {1: -1}, {}])),
    "gaps in numbering": Dataset.of(Ratings.of([2, 2, 7, 7, 7], [1, 5, 1, 3, 3], [1, 4, 2, 5, 3])),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", TINY)
def test_tiny_data_sets(case, train, name):
    data = TINY[name]
    model = train(data)
    scores = model.predict(Pairs.of([0, 0, 1, 2, 9], [0, 2, 1, 3, 9]))
    assert is_on_scale(scores, data.scale)
    assert case != "default" or not np.isnan(scores).any()
    assert sorted(model.recommend(Ratings.of(9, [0], [data.scale.high]))) == list(range(1, len(data.items)))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: fit(TINY["empty"], "svd"), "there is no method 'svd'"),
        (lambda: fit(TINY["empty"], "hybrid", Options(item_based=True)), "no item-based form"),
        (lambda: Options(neighbours=0), "at least 1"),
        (lambda: Options(alpha=1.5), "from 0 to 1"),
    ],
)
def test_a_bad_choice_is_named(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
