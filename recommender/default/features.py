"""Feature scores. That someone chose a feature says that the item has it; the score says how much they like that."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from recommender.arrays import Floats, Ints, cell_rows, dot_rows, group_means, resized, with_values
from recommender.data import Dataset, Ratings, Scale

LABEL_WEIGHT = 1.5  # The catalogue's labels count as this many members' choices.


class FeatureScales:
    """Maps a feature whose scores lie well outside the overall scale onto it, since the blend compares the two."""

    def __init__(self, data: Dataset) -> None:
        features, self._scale = data.ratings.features, data.scale
        lows, highs = np.full(features.shape[1], np.inf), np.full(features.shape[1], -np.inf)
        np.minimum.at(lows, features.indices, features.data)
        np.maximum.at(highs, features.indices, features.data)
        outside = np.maximum(data.scale.low - lows, highs - data.scale.high) > 4 * data.scale.point
        self._own = {feature: Scale(lows[feature], highs[feature]) for feature in np.flatnonzero(outside)}

    def applied(self, ratings: Ratings) -> Ratings:
        if not self._own:
            return ratings
        scores = ratings.features.data.copy()
        for feature, own in self._own.items():
            cells = ratings.features.indices == feature
            scores[cells] = self._scale.middle + (scores[cells] - own.middle) / own.point * self._scale.point
        return replace(ratings, features=with_values(ratings.features, scores))


def item_traits(data: Dataset, firm: Ints) -> csr_array:
    """(items, features), 0 to 1: the catalogue's labels, giving way to the members' choices as those come in.

    A `firm` feature, such as a content warning, never drops below its label.
    """
    ratings = data.ratings
    shape = len(data.items), max(data.items.labels.shape[1], ratings.features.shape[1])
    labels = resized(data.items.labels, *shape)
    own = ~np.isin(ratings.features.indices, data.criteria)
    rows, features = ratings.feature_rows[own], ratings.features.indices[own]
    # A person who scored the feature in two contexts still chose it once.
    choices = np.unique(np.column_stack([ratings.items[rows], features, ratings.users[rows]]), axis=0)
    chosen = csr_array((np.ones(len(choices)), (choices[:, 0], choices[:, 1])), shape=shape)
    most = np.zeros(shape[0])
    np.maximum.at(most, cell_rows(chosen), chosen.data)
    pooled = LABEL_WEIGHT * labels + chosen
    traits = with_values(pooled, pooled.data / (LABEL_WEIGHT + most[cell_rows(pooled)]))
    kept = with_values(labels, labels.data * np.isin(labels.indices, np.concatenate([firm, data.criteria])))
    return csr_array(traits.maximum(kept))


def flavours(traits: csr_array) -> csr_array:
    """The traits as rows of unit length, in which a rare feature counts for more."""
    rarity = np.log((traits.shape[0] + 2) / (1 + np.bincount(traits.indices)))
    values, rows = traits.data * np.sqrt(rarity[traits.indices]), cell_rows(traits)
    return with_values(traits, (values / np.sqrt(np.bincount(rows, values**2) + 1e-12)[rows]).astype(np.float32))


class Attitudes:
    """How much one person likes each feature, in the scale's own units above or below its middle."""

    def __init__(self, history: Ratings, traits: csr_array, criteria: Ints, scale: Scale) -> None:
        self._traits, size = traits, traits.shape[1]
        self.liking = group_means(history.features.indices, history.features.data - scale.middle, size, shrinkage=1.0)[
            :size
        ]
        self.liking[criteria[criteria < size]] = 0  # "story 2" means a poor story, not a dislike of stories.
        self.any = bool(self.liking.any())

    def towards(self, items: Ints) -> Floats:
        """The sum over an item's features, damped where many of them overlap."""
        if not self.any:
            return np.zeros(len(items))
        total, known = dot_rows(self._traits, items, self.liking, self.liking != 0)
        return np.asarray(total / np.sqrt(1 + known))


def _tilts(ratings: Ratings, criteria: Ints) -> tuple[Floats, Floats, Ints]:
    """Of the ratings with two or more criteria: those less their mean, the overall score less it, and the rows."""
    scores = ratings.columns(criteria)
    rows = np.flatnonzero((~np.isnan(scores)).sum(axis=1) > 1)
    if not len(rows):
        return scores[rows], ratings.overall[rows], rows
    level = np.nanmean(scores[rows], axis=1)
    return np.nan_to_num(scores[rows] - level[:, None]), ratings.overall[rows] - level, rows


class Criteria:
    """Each item's strong and weak criteria, tied to the overall score by A&K's aggregation function (15)."""

    def __init__(self, data: Dataset) -> None:
        self.features, self._point = data.criteria, data.scale.point
        tilts, lifts, rows = _tilts(data.ratings, data.criteria)
        items, size = data.ratings.items[rows], len(data.items)
        labelled = resized(data.items.labels, size, max(data.items.labels.shape[1], data.criteria.max(initial=0) + 1))
        guess = labelled[:, data.criteria].toarray() * self._point
        guess -= guess.sum(axis=1, keepdims=True) / max(len(data.criteria), 1)
        self._usual = tilts.sum(axis=0) / (len(rows) + 10)
        self.profiles = guess  # (items, criteria)
        for place, surprises in enumerate((tilts - self._usual - guess[items]).T):
            self.profiles[:, place] += group_means(items, surprises, size, shrinkage=4.0)
        self._weights = self._regress(tilts, lifts)

    def _regress(self, tilts: Floats, lifts: Floats) -> Floats:
        inputs = np.column_stack([tilts, np.full(len(lifts), 3 * self._point)])
        penalty = 40 * self._point**2 * np.eye(inputs.shape[1])
        return np.linalg.solve(inputs.T @ inputs + penalty, inputs.T @ lifts)[:-1]

    def emphasis(self, history: Ratings) -> Floats:
        """(criteria,): how much more than for other people each criterion moves this person's overall score."""
        if history.features.nnz < 2:
            return np.zeros(len(self.features))
        tilts, lifts, _ = _tilts(history, self.features)
        return self._regress(tilts, lifts - tilts @ self._weights)

    def importance(self, history: Ratings) -> Floats:
        """(criteria,), summing to 1: the weights of this person's aggregation function."""
        weights = np.maximum(1 / max(len(self.features), 1) + self._weights + self.emphasis(history), 0.02)
        return np.asarray(weights / weights.sum())

    def offsets(self, history: Ratings, items: Ints) -> Floats:
        """(items, criteria): how far above their overall score the person would put each criterion."""
        rated = self._usual + self.profiles[history.items]
        gaps = history.columns(self.features) - history.overall[:, None] - rated
        return np.asarray(
            self._usual + self.profiles[items] + np.nansum(gaps, axis=0) / ((~np.isnan(gaps)).sum(axis=0) + 3)
        )
