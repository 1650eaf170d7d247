"""Retunes the blend's weights on the members' own ratings, held out from the prior as well."""

from copy import copy
from dataclasses import replace

import numpy as np

from recommender.arrays import Floats, groups_of
from recommender.data import Dataset, Items, Ratings
from recommender.default.blend import Blend, Outlook, Weights
from recommender.default.factor_training import fit_factors

FEWEST_RATINGS = 50
MOST_MEMBERS = 300
ALPHAS = (0.1, 0.3, 0.5, 0.7, 0.9)
DOUBTS = np.array([0.4, 0.15])  # How far the defaults of `members` and `attitudes` are thought to be off.
ALPHA_DOUBT = 0.25


def retune(members: Dataset, public: Ratings, random: np.random.Generator, described: Items | None = None) -> Weights:
    """The posterior mean of the weights, given a fifth of the members' ratings and a prior around the defaults.

    `described` gives the items as the blend sees them, if it has more labels than the prior is trained on.
    """
    ratings, defaults = members.ratings, Weights()
    if len(ratings) < FEWEST_RATINGS:
        return defaults
    held = random.random(len(ratings)) < 0.2
    held &= np.isin(ratings.users, random.permutation(np.unique(ratings.users))[:MOST_MEMBERS])
    shown, hidden = members.take(~held), ratings.take(held)
    factors = fit_factors(replace(members, ratings=shown.ratings.joined(public)))
    blend = Blend(factors, replace(shown, items=described or shown.items), defaults)
    asked = [
        (rows, shown.ratings.take(shown.ratings.users == hidden.users[rows[0]])) for rows in groups_of(hidden.users)
    ]

    def predict(weights: Weights) -> Floats:
        varied, scores = copy(blend), np.zeros(len(hidden))
        varied.weights = weights
        for rows, history in asked:
            scores[rows] = Outlook(varied, history).predict(hidden.items[rows], hidden.contexts[rows])
        return scores

    by_alpha = np.array([predict(replace(defaults, alpha=alpha)) for alpha in ALPHAS])
    base = by_alpha[ALPHAS.index(defaults.alpha)]
    errors = hidden.overall - base
    noise = (errors @ errors + members.scale.point**2) / (len(errors) + 1)
    costs = ((by_alpha - hidden.overall) ** 2).sum(axis=1) / noise + (
        (np.array(ALPHAS) - defaults.alpha) / ALPHA_DOUBT
    ) ** 2
    shares = np.exp((costs.min() - costs) / 2)

    # The score is close to linear in the other two weights, so one difference gives each one's slope.
    slopes = np.column_stack(
        [
            (base - predict(replace(defaults, **{name: 0.0}))) / getattr(defaults, name)
            for name in ("members", "attitudes")
        ]
    )
    steps = np.linalg.solve(slopes.T @ slopes / noise + np.diag(DOUBTS**-2), slopes.T @ errors / noise)
    return Weights(
        alpha=float(shares @ ALPHAS / shares.sum()),
        members=max(defaults.members + float(steps[0]), 0.0),
        attitudes=max(defaults.attitudes + float(steps[1]), 0.0),
    )
