"""Each term of the default model, on data with a planted answer."""

from dataclasses import replace

import numpy as np
import pytest

from recommender import Dataset, Items, Pairs, Ratings, Scale, fit
from recommender.arrays import sparse_rows
from recommender.data import NONE
from recommender.default.blend import Blend, Outlook, Weights
from recommender.default.community import Community
from recommender.default.factor_training import fit_factors
from recommender.default.features import item_traits
from recommender.default.reasons import Explainer, LikedFeature, LikeMinded, RatedItem
from recommender.default.tuning import retune

SCALE, NOBODY = Scale(1, 10), Ratings.of([], [], [])
STUPID = 3  # A feature that items 0, 10 and 11 have.


@pytest.fixture(scope="module")
def model(camps):
    labels = sparse_rows([{STUPID: 1.0} if item in (0, 10, 11) else {} for item in range(24)])
    return fit(replace(camps, items=replace(camps.items, labels=labels)))


def test_an_item_with_no_ratings_is_judged_by_its_content(camps):
    even, odd = fit(camps.take(camps.ratings.items < 22)).predict(Pairs.of(0, [22, 23]))
    assert even > odd + 1


def test_ratings_narrow_the_interval(model):
    def width(history):
        low, high = model.outlook(history).interval(np.array([12]))
        return high[0] - low[0]

    assert width(Ratings.of(40, range(10), [7, 3] * 5)) < width(NOBODY) / 2


def test_a_score_given_again_and_again_is_expected_again(model):
    once, often = (
        model.outlook(Ratings.of(40, [0, 2, 4, 6] + [8] * times, [8] * 4 + [2] * times)).predict(np.array([8]))[0]
        for times in (1, 9)
    )
    assert 2 < often < min(3, once)


def test_some_people_love_stupid(model):
    def lift(score):
        with_it, without = model.outlook(Ratings.of(40, [0], [6], [{STUPID: score}])).predict(np.array([10, 12]))
        return with_it - without

    assert lift(1) + 0.3 < lift(5.5) < lift(10) - 0.3


def test_choosing_a_feature_says_that_the_item_has_it_whatever_the_score():
    ratings = Ratings.of([0, 1], [0, 1], [5, 5], [{0: 1}, {0: 10}])
    traits = item_traits(Dataset(ratings, Items.blank(3), SCALE, np.array([], dtype=int)), np.array([], dtype=int))
    hated, loved, unchosen = traits.toarray()[:, 0]
    assert hated == loved > unchosen == 0


def test_labels_give_way_to_the_members_choices_unless_they_are_firm():
    items = replace(Items.blank(1), labels=sparse_rows([{0: 1.0, 1: 1.0}]))
    data = Dataset(Ratings.of(range(6), [0] * 6, [5] * 6, [{2: 7}] * 6), items, SCALE, np.array([], dtype=int))
    assert item_traits(data, firm=np.array([1])).toarray()[0] == pytest.approx([0.2, 1, 0.8])


def test_a_member_with_the_same_feature_tastes_is_listened_to(camps):
    tastes = [{3: 10, 4: 1}, {3: 1, 4: 10}]
    members = Ratings.of([0, 0, 1, 1], [0, 12, 0, 12], [6, 10, 6, 1], [tastes[0], {}, tastes[1], {}])
    blend = Blend(fit_factors(camps), replace(camps, ratings=members), Weights(alpha=0.9, attitudes=0))
    first, second = (Outlook(blend, Ratings.of(2, [5], [6], [taste])).predict(np.array([12]))[0] for taste in tastes)
    assert first > second + 1


def test_a_person_who_cares_for_story_gets_the_item_with_the_better_story():
    random = np.random.default_rng(0)
    users, items = np.divmod(np.arange(600), 20)
    criteria = np.where((items % 2 == 0)[:, None], [8, 4], [4, 8]) + random.normal(0, 0.5, (600, 2))
    ratings = Ratings.of(users, items, criteria.mean(axis=1), [dict(enumerate(row)) for row in criteria])
    model = fit(Dataset.of(ratings, scale=SCALE))
    history = Ratings.of(30, range(6), [8, 4] * 3, [{0: 8, 1: 4}, {0: 4, 1: 8}] * 3)
    outlook, asked = model.outlook(history), np.array([10, 11])
    assert model.blend.criteria.importance(history)[0] > 0.7
    assert outlook.predict(asked)[0] > outlook.predict(asked)[1] + 1
    assert outlook.predict_criteria(asked).argmax(axis=1).tolist() == [0, 1]


def test_a_persons_own_context_shifts_their_scores_and_an_unknown_one_is_harmless(model):
    history = Ratings.of(40, [0, 0, 2, 2, 4, 4], [9, 4] * 3, contexts=[[0], [1]] * 3)
    alone, with_children, unknown = (model.outlook(history).predict(np.array([6]), [c])[0] for c in (0, 1, 99))
    assert with_children + 1 < unknown < alone - 1
    assert len(model.recommend(history, 3, context=[1, NONE])) == 3


def test_what_the_members_say_of_an_item_in_a_context_reaches_a_newcomer():
    users, items, contexts = np.unravel_index(np.arange(160), (20, 4, 2))
    ratings = Ratings.of(users, items, np.where((items == 0) & (contexts == 1), 2, 8), contexts=contexts[:, None])
    scores = fit(Dataset.of(ratings, scale=SCALE)).predict(Pairs.of(20, [0, 0, 1, 1], [[0], [1], [0], [1]]))
    assert scores[0] - scores[1] > 4
    assert abs(scores[2] - scores[3]) < 1


def test_a_reason_is_true(model):
    history = Ratings.of(40, [0, 1, 2, 3], [10, 2, 9, 3], [{STUPID: 10}, {}, {}, {}])
    items, kinds = np.arange(4, 24), set()
    explainer, scores = Explainer(model.outlook(history), items), model.predict(Pairs.of(40, items), history)
    for place, item in enumerate(items):
        for reason in explainer.reasons(place, 2):
            kinds.add(type(reason))
            if isinstance(reason, LikeMinded):
                assert reason.members > 1
                continue
            rest = (
                history.take(history.items != reason.item)
                if isinstance(reason, RatedItem)
                else Ratings.of(40, history.items, history.overall)
            )
            assert model.predict(Pairs.of(40, [item]), rest)[0] < scores[place]
    assert kinds >= {RatedItem, LikedFeature}


def test_no_reason_is_made_up(model):
    assert Explainer(model.outlook(NOBODY), [4]).reasons(0) == []
    disliked = Explainer(model.outlook(Ratings.of(40, [0, 2], [1, 2])), [4]).reasons(0, 3)
    assert not [reason for reason in disliked if isinstance(reason, RatedItem)]


def community(people, effect):
    """Each item has two of twelve features, and a person's liking of them moves the overall score by `effect`."""
    random = np.random.default_rng(0)
    users = np.repeat(np.arange(people), 30)
    items = np.concatenate([random.permutation(60)[:30] for _ in range(people)])
    traits = np.argsort(random.random((60, 12)))[items, :2]
    liking = random.uniform(-4.5, 4.5, (people, 12))[users[:, None], traits]
    overall = SCALE.clip(5.5 + effect * liking.sum(axis=1) + random.normal(0, 1, len(users)))
    features = [dict(zip(*row, strict=True)) for row in zip(traits, 5.5 + liking, strict=True)]
    return Dataset.of(Ratings.of(users, items, overall, features), scale=SCALE)


def retuned(people, effect):
    return retune(community(people, effect), NOBODY, np.random.default_rng(0))


def test_retuning_follows_the_evidence_and_trusts_the_defaults_while_there_is_little():
    default = Weights().attitudes
    assert retuned(1, 0.5) == Weights()
    assert retuned(30, 0.0).attitudes < default / 2
    assert retuned(30, 0.5).attitudes > default + 2 * abs(retuned(2, 0.5).attitudes - default)
    assert 0.1 <= retuned(30, 0.5).alpha <= 0.9


def test_items_that_came_after_training_are_like_the_blank_one(model):
    factors, picker = model.blend.factors.extended(30), model.picker.extended(30)
    taste = factors.fold_in(np.array([0, 29]), np.array([9.0, 5.0]))
    chances = picker.log_chances(np.array([0, 29]), np.ones(2))
    assert np.ptp(factors.predict(taste, np.array([24, 27]))) == 0
    assert np.isfinite(chances).all()
    assert chances[27] < chances[:24].min()


def test_a_long_history_is_compared_on_its_rarest_items(monkeypatch):
    # Member 0 agrees on the rare item 0, and both disagree on item 1.
    community = Community(Ratings.of([0, 0, 1], [0, 1, 1], [9, 2, 2]), np.array([1.0, -3, -3]), 2, SCALE)
    asked = Ratings.of(2, [1, 0], [9, 9]), np.array([3.0, 1]), np.zeros(2), 0.0
    assert np.sign(community.similarities(*asked)).tolist() == [-1, -1]
    monkeypatch.setattr("recommender.default.community.MOST_RATINGS", 2)
    assert np.sign(community.similarities(*asked)).tolist() == [1, 0]
