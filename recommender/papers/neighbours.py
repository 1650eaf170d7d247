"""Collaborative filtering by neighbours, with any of the papers' similarities."""

from collections.abc import Callable, Iterator

import numpy as np

from recommender.arrays import Floats, Ints, cells_in, groups_of, ratio, with_values
from recommender.data import Dataset, Pairs, Ratings
from recommender.model import Model, Options
from recommender.papers.tables import Table, paper_criteria
from recommender.similarity import MEASURES, centred_feature_means, hybrid

BLOCK = 150_000  # Similarities are held for a block of rows at a time, never for everybody against everybody.

Similarities = Callable[[Ints], Floats]
"""From some of our rows to (those rows, their rows)."""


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
        layers = range(len(ours.scores))[self._layers]
        predictions = np.full((len(layers), len(rows)), np.nan)
        for place, layer in enumerate(layers):
            similarities = self._similarities(ours, theirs, histories, layer)
            for block in _blocks(rows, ours, theirs):
                predictions[place, block] = self._vote(similarities, rows[block], columns[block], votes, theirs, layer)
            if not self.options.weighted_sum:
                predictions[place] += ours.means[layer, rows]
        return predictions

    def _similarities(self, ours: Table, theirs: Table, histories: Ratings, layer: int) -> Similarities:
        if self._similarity != "cosine":
            return lambda rows: MEASURES[self._similarity](*ours.compare(rows, theirs, slice(None)))
        measure = MEASURES["cos-min" if layer else "cosine"]  # The same on one layer, but for missing criteria.
        return lambda rows: measure(*ours.compare(rows, theirs, slice(layer, layer + 1)))

    def _vote(
        self, similarities: Similarities, rows: Ints, columns: Ints, votes: Table, theirs: Table, layer: int
    ) -> Floats:
        distinct, row_of = np.unique(rows, return_inverse=True)
        alike, limit = similarities(distinct), self.options.neighbours
        selves = np.flatnonzero(distinct < alike.shape[1])
        alike[selves, distinct[selves]] = np.nan
        overall_rule = self.nearest_overall if self.options.nearest_overall is None else self.options.nearest_overall
        if limit and overall_rule:
            np.put_along_axis(alike, np.argsort(-alike, axis=1, kind="stable")[:, limit:], np.nan, axis=1)

        pair, cells = cells_in(votes.cells, columns)
        voters = votes.cells.indices[cells]
        weights, scores = alike[row_of[pair], voters], votes.scores[layer, cells]
        if not self.options.weighted_sum:
            scores = scores - theirs.means[layer, voters]
        kept = np.flatnonzero(~np.isnan(weights + scores))
        if limit and not overall_rule:
            kept = kept[np.lexsort((-weights[kept], pair[kept]))]
            kept = kept[np.arange(len(kept)) - np.searchsorted(pair[kept], pair[kept]) < limit]
        pair, weights, scores = pair[kept], weights[kept], scores[kept]
        return ratio(np.bincount(pair, weights * scores, len(rows)), np.bincount(pair, np.abs(weights), len(rows)))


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

    def _similarities(self, ours: Table, theirs: Table, histories: Ratings, layer: int) -> Similarities:
        our_features = self._feature_table(histories, ours.cells.shape[0])

        def similarities(rows: Ints) -> Floats:
            overall, features = (
                MEASURES["cosine"](*side.compare(rows, others, slice(1)))
                for side, others in ((ours.centred, theirs.centred), (our_features, self._features))
            )
            return np.where(
                np.isnan(overall) & np.isnan(features), np.nan, hybrid(overall, features, self.options.alpha)
            )

        return similarities
