import numpy as np
import pytest

from recommender import Dataset, Ratings, Scale, fit
from recommender.default.ranking import log_picks
from recommender.groups import Match, match, rank_together, updated_losses

# Five items of each kind, as two camps score them.
LEFT, RIGHT, MIDDLE, DULL = np.arange(20).reshape(4, 5)
CAMPS = np.repeat([[10, 3, 7, 3], [3, 10, 7, 3]], 5, axis=1)
KNOWN = np.flatnonzero(np.arange(20) % 5 < 3)


@pytest.fixture(scope="module")
def model():
    random = np.random.default_rng(0)
    users, items = np.nonzero(random.random((200, 20)) < 0.7)
    scores = np.clip(CAMPS[users % 2, items] + random.normal(0, 0.5, len(users)), 1, 10)
    return fit(Dataset.of(Ratings.of(users, items, scores), scale=Scale(1, 10)))


@pytest.fixture(scope="module")
def people(model):
    left, right = (model.outlook(Ratings.of(200, KNOWN, camp[KNOWN])) for camp in CAMPS)
    return left, right, model.outlook(Ratings.of([], [], []))


def ranked(model, group, losses=None, among=range(20), count=2):
    picks = [log_picks(outlook, model.picker) for outlook in group]
    return rank_together(group, picks, losses or [0.0] * len(group), np.isin(np.arange(21), among), count)


def test_the_majority_does_not_make_one_person_miserable(model, people):
    left, right, _ = people
    group = [left, left, left, right]
    assert np.mean([outlook.predict(np.arange(20)) for outlook in group], axis=0).argmax() in LEFT
    assert np.isin(ranked(model, group).items, MIDDLE).all()


def test_people_who_agree_get_their_favourites_with_their_mean_score(model, people):
    ranking = ranked(model, [people[0]] * 2)
    assert np.isin(ranking.items, LEFT).all()
    assert ranking.scores == pytest.approx(people[0].predict(ranking.items))


def test_a_harsh_scorer_does_not_get_their_way(model, people):
    harsh = model.outlook(Ratings.of(200, KNOWN, CAMPS[1, KNOWN] / 2))
    assert np.isin(ranked(model, [people[0], harsh]).items, MIDDLE).all()


def test_rated_items_come_after_others_like_them(model, people):
    items = ranked(model, people[:2], among=MIDDLE, count=9).items
    assert np.isin(items, KNOWN).tolist() == [False, False, True, True, True]


def test_someone_with_no_ratings_can_join(model, people):
    left, _, newcomer = people
    assert np.isin(ranked(model, [left, newcomer]).items, [*LEFT, *MIDDLE]).all()
    assert np.isfinite(ranked(model, [newcomer]).merits).sum() == 2


@pytest.mark.parametrize(("losses", "favourites"), [([5.0, 0.0], LEFT), ([0.0, 5.0], RIGHT), ([0.0, 1e6], RIGHT)])
def test_whoever_has_lost_out_has_more_say(model, people, losses, favourites):
    assert np.isin(ranked(model, people[:2], losses).items, favourites).all()


def test_no_candidates_give_an_empty_list(model, people):
    assert len(ranked(model, people, among=[]).items) == 0


@pytest.mark.parametrize(("size", "losses"), [(0, []), (2, [0.0])])
def test_an_incomplete_group_is_refused(model, people, size, losses):
    with pytest.raises(ValueError, match="at least one person"):
        ranked(model, people[:size], losses)


def test_the_outvoted_person_gains_a_loss_which_fades(people):
    shown = np.array([LEFT[4], RIGHT[4], MIDDLE[4]])
    losses = updated_losses(people[:2], [0.0, 0.0], shown, LEFT[4])
    later = updated_losses(people[:2], losses, shown, MIDDLE[4])
    assert losses[0] == later[0] == 0 < later[1] < losses[1]


def test_giving_up_a_favourite_counts_as_a_loss(people):
    tempted, untempted = (
        np.diff(updated_losses(people[:2], [0.0, 0.0], shown, MIDDLE[4])) for shown in (RIGHT[4:], DULL[4:])
    )
    assert tempted > untempted


def test_with_no_middle_ground_people_take_turns(model, people):
    losses, winners = [0.0, 0.0], []
    for _ in range(4):
        shown = ranked(model, people[:2], losses, among=[LEFT[4], RIGHT[4]]).items
        winners.append(shown[0])
        losses = updated_losses(people[:2], losses, shown, shown[0])
    assert winners.count(LEFT[4]) == 2


def test_match_centres_on_all_of_a_persons_scores():
    first, second = Ratings.of(4, [0, 1, 2, 7], [9, 5, 7, 3]), Ratings.of(9, [2, 1, 0], [5, 2, 8])
    assert match(first, second) == match(second, first) == Match(pytest.approx(12 / np.sqrt(11 * 18)), None, 3, 0)


def test_people_can_match_by_features_with_no_item_in_common():
    first = Ratings.of(0, [0], [8], [{0: 9, 1: 5, 2: 1}])
    second = Ratings.of(1, [1], [8], [{0: 2, 1: 5, 2: 8, 6: 5}])
    assert match(first, second) == Match(None, pytest.approx(-1), 0, 3)


@pytest.mark.parametrize(
    ("items", "scores", "shared"),
    [([], [], 0), ([0, 1], [9, 2], 2), ([0, 0, 1], [9, 8, 2], 2), ([0, 1, 2], [7, 7, 7], 3)],
)
def test_too_little_to_tell_is_no_match(items, scores, shared):
    assert match(Ratings.of(0, [0, 1, 2], [9, 2, 5]), Ratings.of(1, items, scores)) == Match(None, None, shared, 0)
