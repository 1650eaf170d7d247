"""What the members add to the prior: their departures from it, weighted by their likeness to the person."""

import numpy as np
from scipy.sparse import csr_array

from recommender.arrays import (
    Floats,
    Ints,
    cell_means,
    cell_rows,
    cells_in,
    group_means,
    largest,
    sum_rows,
    with_values,
)
from recommender.data import Ratings, Scale
from recommender.similarity import Overlap, centred_feature_means, cosine, hybrid

OVERALL_SHRINKAGE = 20.0  # Squared points: about as much as eight ratings bring.
FEATURE_SHRINKAGE = 8.0
VOTE_SHRINKAGE = 1.2
MOST_RATINGS, MOST_FEATURE_MEANS = 50_000, 30_000  # Bound a request, however long the history and many the members.


def _telling(scores: csr_array, rows: Ints, most: int) -> Ints:
    """The places of the given rows, rarest first, while they hold at most so many scores between them."""
    counts = scores.indptr[rows + 1] - scores.indptr[rows]
    places = counts.argsort(kind="stable")
    return np.asarray(places[counts[places].cumsum() <= most])


class Community:
    def __init__(self, members: Ratings, residuals: Floats, item_count: int, scale: Scale) -> None:
        """`residuals` holds each rating less what the prior predicts of it."""
        self._point, people = scale.point, members.user_count
        self._residuals = cell_means(members.items, members.users, residuals, (item_count, people))
        self._features = csr_array(centred_feature_means(members, (people, members.features.shape[1])).T)
        liked = members.overall > scale.good
        favourites = cell_means(members.users[liked], members.items[liked], residuals[liked], (people, item_count))
        self._favourites = with_values(favourites, 1 / (np.diff(favourites.indptr)[cell_rows(favourites)] + 10))

    def similarities(self, history: Ratings, residuals: Floats, in_features: Floats, alpha: float) -> Floats:
        """(members,): D&G (3), shrunk by the evidence.

        Overall scores are compared as residuals. Raw scores would make everybody alike who agrees that good items are
        good, which the prior has already counted.
        """
        rows = _telling(self._residuals, history.items, MOST_RATINGS)
        overlap = Overlap(np.zeros(len(rows), dtype=int), history.items[rows], 1, self._residuals)
        theirs = self._residuals.data[overlap.their_cells]
        overall = cosine(overlap, residuals[rows][overlap.our_cells], theirs, OVERALL_SHRINKAGE * self._point**2)[0]
        alike = hybrid(overall, in_features, alpha)
        if len(history) and history.users[0] < len(alike):
            alike[history.users[0]] = 0
        return alike

    def feature_similarities(self, history: Ratings) -> Floats:
        """(members,): D&G (2)."""
        features, scores = history.features.indices, history.features.data
        known = np.flatnonzero(np.bincount(features)[: self._features.shape[0]])
        if not len(known):
            return np.zeros(self._features.shape[1])
        known = known[_telling(self._features, known, MOST_FEATURE_MEANS)]
        ours = group_means(features, scores - scores.mean(), 0)[known]
        overlap = Overlap(np.zeros(len(known), dtype=int), known, 1, self._features)
        theirs = self._features.data[overlap.their_cells]
        return np.asarray(cosine(overlap, ours[overlap.our_cells], theirs, FEATURE_SHRINKAGE * self._point**2)[0])

    def votes(self, alike: Floats, items: Ints) -> Floats:
        """D&G (4) on residuals: sum(w e) / (sum|w| + shrinkage).

        w = s|s|, or many faint likenesses would drown a close one.
        """
        which, cells = cells_in(self._residuals, items)
        weights = (alike * np.abs(alike))[self._residuals.indices[cells]]
        total = np.bincount(which, weights * self._residuals.data[cells], len(items))
        return np.asarray(total / (np.bincount(which, np.abs(weights), len(items)) + VOTE_SHRINKAGE))

    def fans(self, alike: Floats, item: int) -> int:
        """How many like-minded members scored the item above expectation."""
        _, cells = cells_in(self._residuals, np.array([item]))
        return int(((alike[self._residuals.indices[cells]] > 0) & (self._residuals.data[cells] > 0)).sum())

    def word_of_mouth(self, alike: Floats) -> Floats:
        """(items,): a chance of being picked because a like-minded member loved the item."""
        friends = largest(alike, 10)
        closeness = np.maximum(alike[friends], 0) ** 2
        return sum_rows(self._favourites, friends, closeness / (1 + closeness.sum()))
