"""The experiments of both papers."""

from collections.abc import Callable
from functools import partial

import numpy as np

from recommender.arrays import Floats, Ints, group_means, largest
from recommender.data import Dataset, Pairs, Ratings
from recommender.evaluation import metrics
from recommender.evaluation.metrics import Estimate, Result
from recommender.evaluation.protocols import Predictor, Track, criteria
from recommender.evaluation.splits import pair_keys
from recommender.methods import fit
from recommender.model import Options
from recommender.papers.co_use import co_used

TABLE_1 = ("standard-cf", "cos-min", "chebyshev", "total-reg", "item-reg95")
SIDE_RESULTS = {
    "standard-cf, item-based": ("standard-cf", Options(item_based=True)),
    "cos-min, item-based": ("cos-min", Options(item_based=True)),
    "chebyshev, item-based": ("chebyshev", Options(item_based=True)),
    "total-reg, item-based": ("total-reg", Options(item_based=True)),
    "total-reg with chebyshev": ("total-reg", Options(similarity="chebyshev")),
    "item-reg95 with fall-back": ("item-reg95", Options(fall_back=True)),
}
ALPHAS = np.arange(1, 10) / 10
ALPHA_NEIGHBOURS = 12
MOST_LEFT_OUT = 3000
LISTED = 20


class _Guesser:
    def __init__(self, data: Dataset, random: np.random.Generator) -> None:
        self._scale, self._random = data.scale, random

    def predict(self, pairs: Pairs) -> Floats:
        return self._random.uniform(self._scale.low, self._scale.high, len(pairs.items))


def table_1(data: Dataset, seed: int = 0, track: Track = iter) -> Result:
    """A&K's Table 1, and their two baselines."""
    contenders: dict[str, Callable[[Dataset], Predictor]] = {
        f"{method}, {limit or 'all'}": partial(fit, method=method, options=Options(neighbours=limit))
        for limit in (None, 3)
        for method in TABLE_1
    }
    contenders["popular"] = partial(fit, method="popular")
    contenders["random"] = partial(_Guesser, random=np.random.default_rng(seed))
    return criteria(data, contenders, seed, track)


def side_results(data: Dataset, seed: int = 0, track: Track = iter) -> Result:
    """The variants that A&K mention without a table, with all neighbours."""
    contenders = {
        name: partial(fit, method=method, options=options) for name, (method, options) in SIDE_RESULTS.items()
    }
    return criteria(data, contenders, seed, track)


def leave_one_out(data: Dataset, rows: Ints, options: Options) -> Floats:
    """What `hybrid` predicts for each of these rows when its author's history lacks that item.

    One model serves all: it reads a person from the history given, and never counts them as their own neighbour.
    """
    model, ratings, keys = fit(data, "hybrid", options), data.ratings, pair_keys(data.ratings)
    predictions, waiting = np.full(len(rows), np.nan), np.arange(len(rows))
    while len(waiting):
        firsts = np.unique(ratings.users[rows[waiting]], return_index=True)[1]
        turn = rows[waiting[firsts]]  # One rating of each person at a time.
        histories = ratings.take(np.isin(ratings.users, ratings.users[turn]) & ~np.isin(keys, keys[turn]))
        predictions[waiting[firsts]] = model.predict(ratings.take(turn).pairs, histories)
        waiting = np.delete(waiting, firsts)
    return predictions


def alpha_curve(data: Dataset, seed: int = 0, track: Track = iter) -> Result:
    """D&G's Figure 1: leave-one-out MAE against alpha, with 12 neighbours. Large data sets are sampled."""
    rows = np.random.default_rng(seed).permutation(len(data.ratings))[:MOST_LEFT_OUT]
    truth, result = data.ratings.take(rows), {}
    for alpha in track(ALPHAS.tolist()):
        scores = leave_one_out(data, rows, Options(neighbours=ALPHA_NEIGHBOURS, alpha=alpha))
        result[f"{alpha:.1f}"] = {"mae": metrics.mae(truth, scores), "coverage": metrics.coverage(truth, scores)}
    return result


def feature_use(ratings: Ratings, names: list[str]) -> Result:
    """D&G's Table I: the most used features. A wide spread marks one that divides people, like their "stupid"."""
    features, scores = ratings.features.indices, ratings.features.data
    uses, means = np.bincount(features), group_means(features, scores, 0)
    spreads = np.sqrt(group_means(features, (scores - means[features]) ** 2, 0))
    columns = {"uses": uses, "mean_score": means, "spread": spreads}
    return {
        names[feature]: {column: Estimate(float(values[feature])) for column, values in columns.items()}
        for feature in largest(uses, LISTED)
        if uses[feature]
    }


def feature_pairs(data: Dataset, names: list[str]) -> Result:
    """D&G's Table II. Criteria apply to every item, so they are left out."""
    return {
        " + ".join(names[feature] for feature in pair.features): {
            "shared_items": Estimate(pair.shared),
            "overlap": Estimate(100 * pair.shared / pair.either),
        }
        for pair in co_used(data.ratings, np.setdiff1d(np.arange(len(names)), data.criteria), LISTED)
    }
