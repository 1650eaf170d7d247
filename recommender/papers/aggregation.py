"""A&K section 4.2: predict each criterion by neighbours, then aggregate them into an overall score."""

from typing import Literal

import numpy as np

from recommender.arrays import Floats, Ints, Mask, groups_of, ratio
from recommender.data import Dataset, Pairs, Ratings, Scale
from recommender.model import Model, Options
from recommender.papers.functions import FUNCTIONS, Function
from recommender.papers.neighbours import Neighbours


def _filled(criteria: Floats) -> Floats:
    """A missing criterion takes the mean of the row's others. A row with none stays NaN."""
    missing = np.isnan(criteria)
    return np.where(missing, ratio(np.nansum(criteria, axis=1), (~missing).sum(axis=1))[:, None], criteria)


class Aggregation(Model):
    """A&K (15): overall = f(criteria), with one f for everybody, one for each person, or one for each item."""

    def __init__(self, data: Dataset, options: Options, scope: Literal["total", "user", "item"]) -> None:
        super().__init__(data)
        self._options, self._scope = options, scope
        self._neighbours = Neighbours(data, options, options.similarity, layers=slice(1, None))
        self.criteria = self._neighbours.criteria
        self._criteria_scale = Scale.of(np.append(data.ratings.features.data, [data.scale.low, data.scale.high]))
        criteria, overall, _ = self._examples(data.ratings)
        self._total = FUNCTIONS[options.function](criteria, overall) if len(overall) else None

    def predict_criteria(self, pairs: Pairs, histories: Ratings | None = None) -> Floats:
        """(pairs, criteria), in the order of `self.criteria`."""
        return self._criteria_scale.clip(self._neighbours.predict_layers(*self._known(pairs, histories)).T)

    def meeting(self, history: Ratings, thresholds: dict[int, float]) -> Mask:
        """A&K section 4.3: the items on which each of this person's predicted criteria reaches its threshold."""
        scores = self.predict_criteria(Pairs.of(history.users.max(initial=0), np.arange(self.item_count)), history)
        places = [self.criteria.tolist().index(feature) for feature in thresholds]
        return np.asarray((scores[:, places] >= list(thresholds.values())).all(axis=1))

    def _predict(self, pairs: Pairs, histories: Ratings) -> Floats:
        predictions = np.full(len(pairs.items), np.nan)
        if self._total is None:
            return predictions
        scores = _filled(self.predict_criteria(pairs, histories))
        if self._scope == "total":
            return self._total(scores)
        by_user = self._scope == "user"
        criteria, overall, examples = self._examples(histories if by_user else self.data.ratings)
        owners, asked = (examples.users, pairs.users) if by_user else (examples.items, pairs.items)
        rows_of = {owners[rows[0]]: rows for rows in groups_of(owners)}
        for places in groups_of(asked):
            rows: Ints = rows_of.get(asked[places[0]], places[:0])
            if function := self._own_function(criteria[rows], overall[rows]):
                predictions[places] = function(scores[places])
        return predictions

    def _examples(self, ratings: Ratings) -> tuple[Floats, Floats, Ratings]:
        criteria = _filled(ratings.columns(self.criteria))
        usable = np.flatnonzero((~np.isnan(criteria)).any(axis=1))
        return criteria[usable], ratings.overall[usable], ratings.take(usable)

    def _own_function(self, criteria: Floats, overall: Floats) -> Function | None:
        """Fitted only to more rows than a line has parameters, since fewer always fit perfectly."""
        if len(overall) > len(self.criteria) + 1:
            function = FUNCTIONS[self._options.function](criteria, overall)
            unexplained = np.mean((function(criteria) - overall) ** 2)
            if self._options.min_r2 is None or unexplained <= (1 - self._options.min_r2) * overall.var() + 1e-12:
                return function
        return self._total if self._options.fall_back else None
