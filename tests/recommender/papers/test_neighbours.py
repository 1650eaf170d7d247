from math import sqrt

import numpy as np
import pytest
from numpy.testing import assert_allclose

from recommender import Dataset, Options, Pairs, Ratings, Scale, fit
from recommender.papers import neighbours

MULTI_CRITERIA = ["cos-avg", "cos-min", "manhattan", "euclidean", "chebyshev"]


def data_of(*people):
    """Each person maps an item to the overall score, or to that and the criteria, with None for a missing one."""
    rows = [(user, item, np.atleast_1d(s)) for user, person in enumerate(people) for item, s in person.items()]
    users, items, scores = zip(*rows, strict=True)
    features = [{k: score for k, score in enumerate(row[1:]) if score is not None} for row in scores]
    return Dataset.of(Ratings.of(users, items, [row[0] for row in scores], features), scale=Scale(1, 13))


def predict(data, item, method, **options):
    return fit(data, method, Options(**options)).predict(Pairs.of(0, [item]))[0]


def figure_2():
    def person(first, second):
        return {0: first, 1: second, 2: first, 3: second}

    opposite = person((5, 8, 8, 2, 2), (7, 9, 9, 5, 5)) | {4: 9}
    kindred = person((6, 3, 3, 9, 9), (6, 4, 4, 8, 8)) | {4: 5}
    return data_of(person((5, 2, 2, 8, 8), (7, 5, 5, 9, 9)), opposite, opposite, kindred, kindred)


@pytest.mark.parametrize(("method", "expected"), [("standard-cf", 9)] + [(method, 5) for method in MULTI_CRITERIA])
def test_figures_1_and_2(method, expected):
    assert predict(figure_2(), 4, method, neighbours=2, weighted_sum=True) == pytest.approx(expected)


# Person 1 has cosine 24/25 with person 0 and a mean of 5. Person 2 has cosine 1 and a mean of 6.
THREE = data_of({0: 3, 1: 4}, {0: 4, 1: 3, 2: 8}, {0: 6, 1: 8, 2: 4})


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"weighted_sum": True}, (0.96 * 8 + 4) / 1.96),
        ({}, 3.5 + (0.96 * 3 - 2) / 1.96),
        ({"neighbours": 1}, 3.5 - 2),
        # Item 2 has a mean of 6. Its cosines with items 0 and 1 are 56/sqrt(80 * 52) and 56/sqrt(80 * 73).
        ({"item_based": True}, 6 + np.average([3 - 13 / 3, 4 - 5], weights=[1 / sqrt(52), 1 / sqrt(73)])),
    ],
)
def test_equations_2_to_5_by_hand(options, expected):
    assert predict(THREE, 2, "standard-cf", **options) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("method", "similarity"),
    [
        ("cos-avg", (24 / 25 + 1 + 12 / 20) / 3),
        ("cos-min", 12 / 20),
        ("manhattan", 1 / (1 + (4 + 6) / 2)),
        ("euclidean", 1 / (1 + (sqrt(6) + sqrt(14)) / 2)),
        ("chebyshev", 1 / (1 + (2 + 3) / 2)),
    ],
)
def test_equations_8_to_14_by_hand(method, similarity):
    ours = {0: (3, 1, 1), 1: (4, 3, 3)}
    data = data_of(ours, ours | {2: 10}, {0: (4, 2, 3), 1: (3, 6, 1), 2: 2})
    assert predict(data, 2, method, weighted_sum=True) == pytest.approx((10 + 2 * similarity) / (1 + similarity))


def test_leaving_a_criterion_out_does_not_bring_a_person_closer():
    data = data_of({0: (5, 5, 5)}, {0: (7, 7, 7), 1: 10}, {0: (7, None, 7), 1: 2})
    assert predict(data, 1, "manhattan", weighted_sum=True) == pytest.approx(6)


def test_the_two_rules_for_choosing_neighbours():
    data = data_of({0: 3, 1: 4}, {0: 3, 1: 4}, {0: 4, 1: 3, 2: 8})  # The twin has not rated item 2.
    assert predict(data, 2, "standard-cf", neighbours=1) == pytest.approx(6.5)
    assert np.isnan(predict(data, 2, "standard-cf", neighbours=1, nearest_overall=True))
    assert np.isnan(predict(data, 2, "hybrid", neighbours=1))
    assert predict(data, 2, "hybrid", neighbours=1, nearest_overall=False) == 1  # 3.5 - 3, clipped to the scale


@pytest.mark.parametrize("alpha", [0.1, 0.3, 0.9])
def test_dudek_and_gardens_equations_1_to_4_by_hand(alpha):
    data = data_of({0: (4, 9, 1), 1: 8}, {0: (2, 2, 8), 1: 5, 2: 8}, {0: (7, 7, 3), 1: 5, 2: 3})
    # Centred overall scores are (-2, 2), (-3, 0) and (2, 0). Person 1 has the opposite feature tastes, 2 the same.
    first, second = (1 - alpha) / sqrt(2) - alpha, -(1 - alpha) / sqrt(2) + alpha
    expected = 6 + (first * 3 + second * -2) / (abs(first) + abs(second))
    assert predict(data, 2, "hybrid", alpha=alpha) == pytest.approx(expected)


def test_hybrid_finds_a_neighbour_by_features_alone():
    data = data_of({0: (6, 9, 1)}, {1: (4, 8, 2), 2: 8})
    assert predict(data, 2, "hybrid") == pytest.approx(8)
    assert np.isnan(predict(data, 2, "standard-cf"))


def test_repeats_of_a_pair_are_averaged():
    data = Dataset.of(Ratings.of([0, 1, 1, 1], [0, 0, 1, 1], [5, 5, 2, 9]))
    assert predict(data, 1, "standard-cf", weighted_sum=True) == pytest.approx(5.5)


def test_the_size_of_a_block_changes_nothing(camps, monkeypatch):
    whole = fit(camps, "cos-avg").predict(camps.ratings.pairs)
    monkeypatch.setattr(neighbours, "BLOCK", 2000)
    assert_allclose(fit(camps, "cos-avg").predict(camps.ratings.pairs), whole)


def by_loops(ratings, pairs, scale, limit, item_based):
    """A&K (3) and (4), as printed."""
    sides = slice(None, None, -1 if item_based else 1)
    table = {}
    for row, column, score in zip(*(ratings.users, ratings.items)[sides], ratings.overall, strict=True):
        table.setdefault(row, {})[column] = score
    means = {row: np.mean(list(scores.values())) for row, scores in table.items()}

    def cosine(ours, theirs):
        x, y = np.array([(ours[key], theirs[key]) for key in ours.keys() & theirs.keys()]).T
        return x @ y / sqrt((x @ x) * (y @ y))

    for row, column in zip(*(pairs.users, pairs.items)[sides], strict=True):
        votes = [(cosine(table[row], table[v]), table[v][column] - means[v]) for v in table if column in table[v]]
        weights, departures = zip(*sorted(votes, reverse=True)[:limit], strict=True)
        yield np.clip(means[row] + np.average(departures, weights=weights), scale.low, scale.high)


def by_surprise(ratings, pairs, scale, limit, item_based):
    surprise = pytest.importorskip("surprise", reason="Surprise is in the `peers` extra")
    source = surprise.dataset.Dataset(surprise.Reader(rating_scale=(scale.low, scale.high)))
    rows = [(*row, None) for row in zip(ratings.users, ratings.items, ratings.overall, strict=True)]
    model = surprise.KNNWithMeans(k=limit or len(rows), sim_options={"name": "cosine", "user_based": not item_based})
    model.fit(source.construct_trainset(rows))
    return [model.predict(*pair).est for pair in zip(pairs.users, pairs.items, strict=True)]


@pytest.mark.parametrize("reference", [by_loops, by_surprise])
@pytest.mark.parametrize(("limit", "item_based"), [(None, False), (3, False), (5, True)])
def test_standard_cf_equals_a_reference(camps, reference, limit, item_based):
    held = np.arange(len(camps.ratings)) % 10 == 0
    shown, pairs = camps.take(~held), camps.ratings.take(held).pairs
    ours = fit(shown, "standard-cf", Options(neighbours=limit, item_based=item_based)).predict(pairs)
    assert_allclose(ours, list(reference(shown.ratings, pairs, shown.scale, limit, item_based)), atol=1e-9)
