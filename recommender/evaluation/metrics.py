"""Figures with 95% intervals. One person's ratings are not independent, so people are the units of sampling."""

from dataclasses import dataclass
from math import nan

import numpy as np
from scipy.special import stdtrit

from recommender.arrays import Floats, Ints, Mask
from recommender.data import Ratings


@dataclass(frozen=True)
class Estimate:
    """NaN where there is nothing to measure, or no interval."""

    value: float
    low: float = nan
    high: float = nan


Result = dict[str, dict[str, Estimate]]
"""A table: by row, then by column."""


def mean(users: Ints, values: Floats | Mask, most: float = np.inf) -> Estimate:
    """Of values between 0 and `most`, with a cluster-robust t interval."""
    if not len(values):
        return Estimate(nan)
    value, people = float(values.mean()), len(np.unique(users))
    if people < 2:
        return Estimate(value)
    departures = np.bincount(users, values - value)
    error = np.sqrt(departures @ departures * people / (people - 1)) / len(values)
    margin = float(stdtrit(people - 1, 0.975) * error)
    return Estimate(value, max(value - margin, 0.0), min(value + margin, most))


def percentage(users: Ints, hits: Mask) -> Estimate:
    return mean(users, 100.0 * hits, most=100.0)


def coverage(truth: Ratings, predictions: Floats) -> Estimate:
    """The percentage of ratings for which the method has an answer. The other figures count only those."""
    return Estimate(percentage(truth.users, ~np.isnan(predictions)).value)


def mae(truth: Ratings, predictions: Floats) -> Estimate:
    answered = ~np.isnan(predictions)
    return mean(truth.users[answered], np.abs(predictions - truth.overall)[answered])


def rmse(truth: Ratings, predictions: Floats) -> Estimate:
    answered = ~np.isnan(predictions)
    squared = mean(truth.users[answered], (predictions - truth.overall)[answered] ** 2)
    return Estimate(squared.value**0.5, squared.low**0.5, squared.high**0.5)


def precision(truth: Ratings, predictions: Floats, count: int, high: float) -> Estimate:
    """A&K section 5: of each person's `count` best predictions, the percentage that they scored above `high`."""
    # Shuffled, so that the order of the file cannot break ties.
    rows = np.random.default_rng(0).permutation(np.flatnonzero(~np.isnan(predictions)))
    rows = rows[np.lexsort((-predictions[rows], truth.users[rows]))]
    users = truth.users[rows]
    top = rows[np.arange(len(rows)) - np.searchsorted(users, users) < count]
    return percentage(truth.users[top], truth.overall[top] > high)


def ndcg(ranked: Ints, relevant: Ints, count: int) -> float:
    """sum(hit_k / log2(k + 1)) over the first `count` places, as a share of the most that was possible."""
    discounts = 1 / np.log2(np.arange(count) + 2)
    hits = np.isin(ranked[:count], relevant)
    return float(hits @ discounts[: len(hits)] / discounts[: len(relevant)].sum())
