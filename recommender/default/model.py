"""The default model behind the common interface, with everybody in the data as a member."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from recommender.arrays import Floats, Ints, Mask, groups_of
from recommender.data import Dataset, Pairs, Ratings
from recommender.default.blend import Blend, Outlook, Weights
from recommender.default.factor_training import fit_factors
from recommender.default.features import FeatureScales
from recommender.default.picker import Picker, fit_picker
from recommender.default.ranking import log_picks, rank
from recommender.default.tuning import retune
from recommender.model import Model


class Default(Model):
    def __init__(self, data: Dataset) -> None:
        super().__init__(data)
        self._scales = FeatureScales(data)
        members, public = replace(self.data, ratings=self._scales.applied(data.ratings)), Ratings.of([], [], [])
        weights = retune(members, public, np.random.default_rng(0)) if data.has_own_features else Weights()
        self.blend = Blend(fit_factors(members), members, weights)

    @cached_property
    def picker(self) -> Picker:
        """Fitted at the first recommendation, since predicting scores does not need it."""
        return fit_picker(self.data)

    def outlook(self, history: Ratings) -> Outlook:
        """One person folded in: gives intervals, predicted criteria and, through `Explainer`, reasons."""
        return Outlook(self.blend, self._scales.applied(self._of_known_items(history)))

    def outlooks(self, pairs: Pairs, histories: Ratings) -> Iterator[tuple[Ints, Outlook]]:
        """The places of each person's pairs, and that person folded in."""
        rows_of = {histories.users[rows[0]]: rows for rows in groups_of(histories.users)}
        for places in groups_of(pairs.users):
            yield places, self.outlook(histories.take(rows_of.get(pairs.users[places[0]], places[:0])))

    def _predict(self, pairs: Pairs, histories: Ratings) -> Floats:
        scores = np.zeros(len(pairs.items))
        for places, outlook in self.outlooks(pairs, histories):
            scores[places] = outlook.predict(pairs.items[places], pairs.contexts[places])
        return scores

    def _recommend(self, history: Ratings, count: int, candidates: Mask, context: Ints) -> Ints:
        outlook = self.outlook(history)
        return rank(outlook, log_picks(outlook, self.picker, context), candidates, count, context).items
