"""Collaborative filtering by neighbours, with any of the papers' similarities."""

from collections.abc import Callable, Iterator

import numpy as np

from recommender.arrays import Floats, Ints, cells_in, groups_of, ratio, with_values
from recommender.data import Dataset, Pairs, Ratings
from recommender.model import Model, Options
from recommender.papers.tables import Table, paper_criteria
from recommender.similarity import MEASURES, centred_feature_means, cosines, hybrid

BLOCK = 150_000  # Similarities are held for a block of rows at a time, never for everybody against everybody.

Similarities = Callable[[Ints, Ints | None], Floats]
"""From some of our rows, and `Overlap`'s wanted pairs, to a similarity for each layer or one for all layers."""


class Neighbours(Model):
    """A&K (2): z sum(sim(u,v) R(v,i)). A&K (3): mean(u) + z sum(sim(u,v) (R(v,i) - mean(v))). z = 1 / sum|sim|.

    With people and items swapped, (3) is their (5).
    """

    nearest_overall = False

    def __init__(self, data: Dataset, options: Options, similarity: str, layers: slice = slice(1)) -> None:
        """`layers` says which scores to predict: 0 is the overall one, and the criteria follow."""
        super().__init__(data)
        self.options, self._similarity, self._layers = options, similarity, layers
        overall_only = similarity == "cosine" and layers == slice(1)
        self.criteria = np.empty(0, dtype=int) if overall_only else paper_criteria(data)
        self._training = Table.of(data.ratings, self.criteria, (data.ratings.user_count, len(self.data.items)))

    def _predict(self, pairs: Pairs, histories: Ratings) -> Floats:
        return np.asarray(self.predict_layers(pairs, histories)[0])

    def predict_layers(self, pairs: Pairs, histories: Ratings) -> Floats:
        """(layers, pairs)"""
        people = max(histories.user_count, int(pairs.users.max(initial=0)) + 1)
        trained = histories is self.data.ratings and people == histories.user_count
        asking = self._training if trained else Table.of(histories, self.criteria, (people, len(self.data.items)))
        if self.options.item_based:
            ours = theirs = self._training.transposed
            rows, columns, votes = pairs.items, pairs.users, asking
        else:
            ours, theirs = asking, self._training
            rows, columns, votes = pairs.users, pairs.items, theirs.transposed
        means, similarities = ours.means[self._layers], self._similarities(ours, theirs, histories)
        predictions = np.full((len(means), len(rows)), np.nan)
        for block in _blocks(rows, ours, theirs) if len(means) else ():
            pair, cells = cells_in(votes.cells, columns[block])
            voters, scores = votes.cells.indices[cells], votes.scores[self._layers].take(cells, axis=1)
            if not self.options.weighted_sum:
                scores -= theirs.means[self._layers].take(voters, axis=1)
            weights = self._weights(similarities, rows[block], pair, voters, theirs.cells.shape[0])
            for layer, ballots in enumerate(zip(np.broadcast_to(weights, scores.shape), scores, strict=True)):
                predictions[layer, block] = self._vote(pair, len(block), *ballots)
        return predictions if self.options.weighted_sum else predictions + means[:, rows]

    def _similarities(self, ours: Table, theirs: Table, histories: Ratings) -> Similarities:
        if self._similarity == "cosine":  # Each layer is then predicted by its own similarity.
            return lambda rows, wanted: cosines(*ours.compare(rows, theirs, self._layers, wanted))
        return lambda rows, wanted: MEASURES[self._similarity](*ours.compare(rows, theirs, slice(None), wanted))[None]

    @property
    def _overall_limit(self) -> int | None:
        chosen = self.options.nearest_overall
        return self.options.neighbours if (self.nearest_overall if chosen is None else chosen) else None

    def _weights(self, similarities: Similarities, rows: Ints, pair: Ints, voters: Ints, height: int) -> Floats:
        """(layers or 1, voters): how alike each voter is to the row of their pair. NaN for one who is no neighbour."""
        distinct, row_of = np.unique(rows, return_inverse=True)
        wanted = (row_of * height)[pair] + voters
        if self._overall_limit is None:
            return np.where(rows[pair] == voters, np.nan, similarities(distinct, wanted))
        alike = np.where(distinct[:, None] == np.arange(height), np.nan, similarities(distinct, None))
        np.put_along_axis(alike, np.argsort(-alike, kind="stable")[:, :, self._overall_limit :], np.nan, axis=2)
        return alike.reshape(len(alike), -1)[:, wanted]

    def _vote(self, pair: Ints, size: int, weights: Floats, scores: Floats) -> Floats:
        kept, limit = np.flatnonzero(~np.isnan(weights + scores)), self.options.neighbours
        if limit and not self._overall_limit:
            kept = kept[np.lexsort((-weights[kept], pair[kept]))]
            kept = kept[np.arange(len(kept)) - np.searchsorted(pair[kept], pair[kept]) < limit]
        pair, weights, scores = pair[kept], weights[kept], scores[kept]
        return ratio(np.bincount(pair, weights * scores, size), np.bincount(pair, np.abs(weights), size))


def _blocks(rows: Ints, ours: Table, theirs: Table) -> Iterator[Ints]:
    """The pairs, split so that each part's rows take about BLOCK numbers to compare."""
    overlaps = with_values(ours.cells, 1) @ np.diff(theirs.transposed.cells.indptr)
    distinct, row_of = np.unique(rows, return_inverse=True)
    yield from groups_of((np.cumsum(overlaps[distinct] + theirs.cells.shape[0]) // BLOCK)[row_of])


class Hybrid(Neighbours):
    """D&G (4): the adjusted weighted sum over the people most alike by (3), which blends two Pearson correlations."""

    nearest_overall = True

    def __init__(self, data: Dataset, options: Options) -> None:
        if options.item_based:
            raise ValueError("hybrid compares people's feature scores, so it has no item-based form")
        super().__init__(data, options, "cosine")
        self._features = self._feature_table(data.ratings, data.ratings.user_count)

    def _feature_table(self, ratings: Ratings, people: int) -> Table:
        means = centred_feature_means(ratings, (people, self.data.ratings.features.shape[1]))
        return Table(means, means.data[None])

    def _similarities(self, ours: Table, theirs: Table, histories: Ratings) -> Similarities:
        our_features = self._feature_table(histories, ours.cells.shape[0])

        def similarities(rows: Ints, wanted: Ints | None) -> Floats:
            overall, features = (
                cosines(*side.compare(rows, others, slice(1), wanted))
                for side, others in ((ours.centred, theirs.centred), (our_features, self._features))
            )
            return np.where(
                np.isnan(overall) & np.isnan(features), np.nan, hybrid(overall, features, self.options.alpha)
            )

        return similarities
