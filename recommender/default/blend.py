"""The default model's score:

the prior with the person folded in, and their surprises on kindred items
+ the members' residuals, weighted by the hybrid similarity
+ the person's attitude to the item's features, and their emphasis on its strong criteria
+ context offsets
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from recommender.arrays import Floats, Ints, group_means, groups_of
from recommender.data import NONE, Dataset, Ratings, for_each
from recommender.default.community import Community
from recommender.default.contexts import OwnOffsets, SharedOffsets
from recommender.default.factors import Factors
from recommender.default.features import Attitudes, Criteria, flavours, item_traits

KIN, KIN_SHRINKAGE = 1.3, 1.0
REPEAT_SHRINKAGE = 1.0


@dataclass(frozen=True)
class Weights:
    alpha: float = 0.3  # Dudek & Garden's best
    members: float = 1.0
    attitudes: float = 0.3


def _by_item(items: Ints, scores: Floats) -> tuple[Ints, Floats, Ints]:
    """The distinct items, the mean score of each, and each rating's place among them."""
    distinct, places = np.unique(items, return_inverse=True)
    return distinct, group_means(places, scores, len(distinct)), places


def prior_residuals(factors: Factors, ratings: Ratings) -> Floats:
    """Each rating less what the prior predicts of it, with its author folded in."""
    residuals = np.zeros(len(ratings))
    for rows in groups_of(ratings.users):
        items, scores = ratings.items[rows], ratings.overall[rows]
        residuals[rows] = scores - factors.predict(factors.fold_in(*_by_item(items, scores)[:2]), items)
    return residuals


class Blend:
    def __init__(
        self,
        factors: Factors,
        members: Dataset,
        weights: Weights,
        firm: ArrayLike = (),
        residuals: Floats | None = None,
    ) -> None:
        """`firm` features never drop below their labels. `residuals` are the members' `prior_residuals`, if at hand."""
        self.factors, self.weights, self.scale = factors, weights, members.scale
        residuals = prior_residuals(factors, members.ratings) if residuals is None else residuals
        self.community = Community(members.ratings, residuals, len(members.items), members.scale)
        self.traits = item_traits(members, np.asarray(firm, dtype=int))
        self.by_feature, self.flavours = csr_array(self.traits.T), flavours(self.traits)
        self.criteria = Criteria(members)
        self.shared_offsets = SharedOffsets(members.ratings, len(members.items))


class FeatureTaste:
    """All that follows from a person's feature scores."""

    def __init__(self, blend: Blend, history: Ratings) -> None:
        self.attitudes = Attitudes(history, blend.traits, blend.criteria.features, blend.scale)
        self.emphasis = blend.criteria.emphasis(history)
        self.alike = blend.community.feature_similarities(history)


class Outlook:
    """One person, folded into the blend."""

    def __init__(self, blend: Blend, history: Ratings, features: FeatureTaste | None = None) -> None:
        self.blend, self.history, factors = blend, history, blend.factors
        self._features = features or FeatureTaste(blend, history)
        self.attitudes = self._features.attitudes
        # What features and contexts explain is taken out first, or the prior would count it a second time.
        scores = history.overall - self._offsets(history.items, history.contexts)
        self._rated, means, places = _by_item(history.items, scores)
        self.taste = factors.fold_in(self._rated, means)
        expected = factors.predict(self.taste, self._rated)
        self._surprises, residuals = means - expected, scores - expected[places]
        # The prior sees one mean for each item, so it knows nothing of how repeated scores differ.
        self._wavering = np.sum((scores - means[places]) ** 2) / max(len(scores), 1)
        self.alike = blend.community.similarities(history, residuals, self._features.alike, blend.weights.alpha)
        self._places = places
        self._own_offsets = None
        if (history.contexts != NONE).any():
            self._own_offsets = OwnOffsets(history, residuals, factors)

    def knowing_only(self, part: Ratings) -> Outlook:
        """For a part of this history."""
        same_features = part.features.nnz == self.history.features.nnz
        return Outlook(self.blend, part, self._features if same_features else None)

    def _offsets(self, items: Ints, contexts: Ints) -> Floats:
        blend = self.blend
        features = blend.weights.attitudes * self.attitudes.towards(items)
        features += blend.criteria.profiles[items] @ self._features.emphasis
        return np.asarray(features + blend.shared_offsets.at(items, contexts))

    def predict(self, items: Ints, contexts: ArrayLike = ()) -> Floats:
        blend, occasions = self.blend, for_each(items, contexts)
        kin = blend.factors.kin(items, self._rated)
        nearby = KIN * kin @ self._surprises / (kin.sum(axis=1) + KIN_SHRINKAGE)
        nearby += blend.weights.members * blend.community.votes(self.alike, items)
        # For an item that they have rated, their own scores of it say more than its kin or other people do.
        again, places = np.nonzero(items[:, None] == self._rated)
        if self._own_offsets:
            nearby[again] = 0
            nearby += self._own_offsets.at(items, occasions)
        elif len(again):
            times = np.bincount(self._places)
            nearby[again] = (self._surprises * times / (times + REPEAT_SHRINKAGE))[places]
        return blend.scale.clip(blend.factors.predict(self.taste, items) + nearby + self._offsets(items, occasions))

    def influences(self, items: Ints) -> Floats:
        """(items, history): roughly how much each rating adds to each item's score, through the prior and kinship."""
        factors, kin = self.blend.factors, self.blend.factors.kin(items, self._rated)
        through_prior = factors.vectors[items] @ self.taste.covariance @ factors.vectors[self._rated].T
        shares = through_prior / self.taste.noise + KIN * kin / (kin.sum(axis=1, keepdims=True) + KIN_SHRINKAGE)
        return np.asarray((shares * self._surprises)[:, self._places])

    def deviation(self, items: Ints) -> Floats:
        return np.asarray(np.sqrt(self.blend.factors.deviation(self.taste, items) ** 2 + self._wavering))

    def interval(self, items: Ints, contexts: ArrayLike = ()) -> tuple[Floats, Floats]:
        """The range that holds the person's score four times in five."""
        scores, margin = self.predict(items, contexts), self.blend.factors.interval * self.deviation(items)
        return self.blend.scale.clip(scores - margin), self.blend.scale.clip(scores + margin)

    def predict_criteria(self, items: Ints, contexts: ArrayLike = ()) -> Floats:
        """(items, criteria)"""
        return self.blend.scale.clip(
            self.predict(items, contexts)[:, None] + self.blend.criteria.offsets(self.history, items)
        )
