"""The four protocols. Every contender meets the same splits, and any library can be one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Protocol

import numpy as np

from recommender.arrays import Floats, Ints, Mask
from recommender.data import Dataset, Pairs, Ratings, Scale
from recommender.default.model import Default
from recommender.evaluation import metrics
from recommender.evaluation.metrics import Estimate, Result
from recommender.evaluation.splits import dense_part, folds, pair_keys

FOLDS, CRITERIA_FOLDS = 5, 10
SHOWN = (5, 20)
LIST_LENGTH = 10
TOP = (1, 3, 5, 7)


class Predictor(Protocol):
    def predict(self, pairs: Pairs, /) -> Floats: ...


class Ranker(Protocol):
    def recommend(self, history: Ratings, count: int, /) -> Ints: ...


Predictors = Mapping[str, Callable[[Dataset], Predictor]]
Rankers = Mapping[str, Callable[[Dataset], Ranker]]
Track = Callable[[Sequence[Any]], Iterable[Any]]
"""Yields the steps that it is given, and may show progress as it does."""


def cross_predict(data: Dataset, contenders: Predictors, held_out: list[Mask], track: Track) -> dict[str, Floats]:
    """Each contender's prediction of every rating, from a model that saw nothing of that rating's row."""
    predictions = {name: np.full(len(data.ratings), np.nan) for name in contenders}
    for held, name in track(list(product(held_out, contenders))):
        predictions[name][held] = contenders[name](data.take(~held)).predict(data.ratings.take(held).pairs)
    return predictions


def errors(truth: Ratings, predictions: Mapping[str, Floats]) -> Result:
    measures = {"rmse": metrics.rmse, "mae": metrics.mae, "coverage": metrics.coverage}
    return {
        name: {column: measure(truth, scores) for column, measure in measures.items()}
        for name, scores in predictions.items()
    }


def known_users(data: Dataset, contenders: Predictors, seed: int = 0, track: Track = iter) -> Result:
    """Five folds of ratings. The repeats of a pair are held out together."""
    return errors(data.ratings, cross_predict(data, contenders, folds(pair_keys(data.ratings), FOLDS, seed), track))


def context(data: Dataset, contenders: Predictors, seed: int = 0, track: Track = iter) -> Result:
    """Five folds of rows, with their contexts and without."""
    ratings, held_out = data.ratings, folds(np.arange(len(data.ratings)), FOLDS, seed)
    result = errors(ratings, cross_predict(data, contenders, held_out, track))
    blind = replace(data, ratings=replace(ratings, contexts=ratings.contexts[:, :0]))
    for name, scores in cross_predict(blind, contenders, held_out, track).items():
        result[name]["rmse_without_context"] = metrics.rmse(ratings, scores)
    return result


def high_score(scale: Scale) -> float:
    """A&K's 10.5 of 13, on any scale."""
    return scale.low + (scale.high - scale.low) * 9.5 / 12


def criteria(data: Dataset, contenders: Predictors, seed: int = 0, track: Track = iter) -> Result:
    """A&K section 5: ten folds of the dense part, with the predictions pooled."""
    data = dense_part(data)
    truth, high = data.ratings, high_score(data.scale)
    return {
        name: {
            "rmse": metrics.rmse(truth, scores),
            **{f"precision_at_{count}": metrics.precision(truth, scores, count, high) for count in TOP},
            "coverage": metrics.coverage(truth, scores),
        }
        for name, scores in cross_predict(
            data, contenders, folds(pair_keys(truth), CRITERIA_FOLDS, seed), track
        ).items()
    }


def _arrivals(ratings: Ratings, shown: int, scale: Scale, seed: int) -> Iterator[tuple[Ratings, Ints]]:
    """What each person shows, and the other items that they really liked. Those with no such item are left out."""
    random = np.random.default_rng(seed)
    for _, history in ratings.histories():
        showing = np.isin(history.items, random.permutation(np.unique(history.items))[:shown])
        relevant = np.unique(history.items[~showing & (history.overall > scale.good)])
        if len(relevant):
            yield history.take(showing), relevant


def newcomers(data: Dataset, contenders: Rankers, seed: int = 0, track: Track = iter) -> Result:
    """Five folds of people. Each held-out person shows a few ratings, and all other items are ranked for them."""
    gains, distinct = defaultdict[tuple[str, int], list[float]](list), defaultdict[tuple[str, int], list[int]](list)
    for held, name in track(list(product(folds(data.ratings.users, FOLDS, seed), contenders))):
        ranker = contenders[name](data.take(~held))
        for shown in SHOWN:
            titles = set[int]()
            for history, relevant in _arrivals(data.ratings.take(held), shown, data.scale, seed):
                ranked = ranker.recommend(history, LIST_LENGTH)
                gains[name, shown].append(metrics.ndcg(ranked, relevant, LIST_LENGTH))
                titles.update(ranked.tolist())
            distinct[name, shown].append(len(titles))
    result: Result = {name: {} for name in contenders}
    for name, shown in product(contenders, SHOWN):
        values = np.array(gains[name, shown])
        result[name][f"ndcg_{shown}_shown"] = metrics.mean(np.arange(len(values)), values, most=1.0)
        result[name][f"distinct_{shown}_shown"] = Estimate(float(np.mean(distinct[name, shown])))
    return result


def confidence(data: Dataset, seed: int = 0, track: Track = iter) -> Result:
    """How often the default model's 80% intervals hold a held-out rating, and how wide they are."""
    ratings = data.ratings
    low, high = np.zeros((2, len(ratings)))
    for held in track(folds(pair_keys(ratings), FOLDS, seed)):
        model, rows, pairs = Default(data.take(~held)), np.flatnonzero(held), ratings.take(held).pairs
        for places, outlook in model.outlooks(pairs, model.data.ratings):
            low[rows[places]], high[rows[places]] = outlook.interval(pairs.items[places], pairs.contexts[places])
    inside = (low <= ratings.overall) & (ratings.overall <= high)
    return {
        "default": {"held": metrics.percentage(ratings.users, inside), "width": metrics.mean(ratings.users, high - low)}
    }
