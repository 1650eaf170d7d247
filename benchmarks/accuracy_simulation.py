"""A simulated community with planted feature tastes, on top of a real prior.

The members are real people, taken out of the public ratings, so their scores carry real tastes and real noise.
Features, and each member's liking of them, are made up and added to those scores.
"""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from recommender import Dataset, Ratings
from recommender.arrays import sparse_rows
from recommender.default.blend import Blend, Outlook
from recommender.default.factor_training import fit_factors
from recommender.default.tuning import retune
from recommender.evaluation.protocols import errors

MEMBERS, RATINGS_EACH = 50, 50
FEATURES, FEATURES_AN_ITEM, SCORES_A_RATING = 24, 4, 3
LIKING_SPREAD, SCORE_NOISE = 2.5, 1.0  # in points
EFFECT = 0.25  # of a point of liking, for each feature that the item has, on the overall score
COMMUNITIES = 10


def community(data, planted, labelled, random):
    """The members' data set, and the public's ratings. Unless `planted`, feature scores are pure noise."""
    chosen = random.permutation(data.ratings.user_count)[:MEMBERS]
    rows = [random.permutation(np.flatnonzero(data.ratings.users == user))[:RATINGS_EACH] for user in chosen]
    real, users = data.ratings.take(np.concatenate(rows)), np.repeat(np.arange(MEMBERS), list(map(len, rows)))
    traits = np.argsort(random.random((len(data.items), FEATURES)))[:, :FEATURES_AN_ITEM]
    had = random.permuted(traits[real.items], axis=1)
    liking = random.normal(0, LIKING_SPREAD, (MEMBERS, FEATURES))[users[:, None], had]
    overall = data.scale.clip(np.round(real.overall + planted * EFFECT * liking.sum(axis=1)))
    felt = liking if planted else random.normal(0, LIKING_SPREAD, had.shape)
    scores = data.scale.clip(np.round(data.scale.middle + felt + random.normal(0, SCORE_NOISE, had.shape)))
    features = [
        dict(zip(*row, strict=True)) for row in zip(had[:, :SCORES_A_RATING], scores[:, :SCORES_A_RATING], strict=True)
    ]
    items = (
        replace(data.items, labels=sparse_rows([dict.fromkeys(row, 1.0) for row in traits])) if labelled else data.items
    )
    members = Dataset.of(Ratings.of(users, real.items, overall, features), items, data.scale)
    return members, data.ratings.take(~np.isin(data.ratings.users, chosen))


def served(members, public, pairs, random):
    """The members' predicted scores, by the bot's own steps: train on everybody, retune, fold each member in."""
    factors = fit_factors(replace(members, ratings=members.ratings.joined(public)))
    blend, scores = Blend(factors, members, retune(members, public, random)), np.zeros(len(pairs.items))
    for _, history in members.ratings.histories():
        asked = pairs.users == history.users[0]
        scores[asked] = Outlook(blend, history).predict(pairs.items[asked])
    return scores


def trial(data, planted, labelled, seed):
    """Errors on a fifth of the members' ratings, with their feature scores and without, pooled over communities."""
    random, truth, scores = np.random.default_rng(seed), Ratings.of([], [], []), {"with": [], "without": []}
    for _ in range(COMMUNITIES):
        members, public = community(data, planted, labelled, random)
        held = random.random(len(members.ratings)) < 0.2
        shown, hidden = members.take(~held), members.ratings.take(held)
        bare = replace(shown, ratings=replace(shown.ratings, features=csr_array(shown.ratings.features.shape)))
        for name, known in ("with", shown), ("without", bare):
            scores[name].extend(served(known, public, hidden.pairs, random))
        truth = truth.joined(hidden)
    result = errors(truth, {name: np.array(values) for name, values in scores.items()})
    return {"rmse": result["with"]["rmse"], "rmse_without_features": result["without"]["rmse"]}


def simulate(data, seed):
    return {
        "planted tastes, labelled catalogue": trial(data, planted=True, labelled=True, seed=seed),
        "planted tastes, no labels": trial(data, planted=True, labelled=False, seed=seed),
        "pure noise, labelled catalogue": trial(data, planted=False, labelled=True, seed=seed),
        "pure noise, no labels": trial(data, planted=False, labelled=False, seed=seed),
    }
