"""Movie night for groups of held-out MovieLens users: python -m benchmarks.groups ml-latest-small.zip"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from unittest.mock import patch

import numpy as np

from benchmarks.paired import Paired
from benchmarks.release import from_arguments
from recommender import Dataset, Ratings
from recommender.arrays import Floats, Ints, Mask, largest
from recommender.default.blend import Outlook
from recommender.default.model import Default
from recommender.default.ranking import log_picks
from recommender.evaluation.splits import folds
from recommender.groups import rank_together, updated_losses

FOLDS, GROUPS, SIZES = 10, 60, (2, 3, 4, 5, 6)
SHOWN, SHARED, NIGHTS = 20, 15, 6


@dataclass(frozen=True)
class Person:
    """Scores are in standard deviations from the mean of all the person's ratings."""

    outlook: Outlook
    picks: Floats
    predicted: Floats  # (items,), on the ratings' scale
    expected: Floats  # (items,)
    hidden: Floats  # (items,), NaN where there is no held-out rating


Group = list[Person]
Method = Callable[[Group, Mask, int], Ints]
Case = tuple[str, dict[str, dict[str, float]]]  # a table's title, and figures by method


def arrive(model: Default, history: Ratings, random: np.random.Generator) -> Person:
    shown, hidden = np.split(random.permutation(len(history)), [min(SHOWN, len(history) // 2)])
    outlook, scores = model.outlook(history.take(shown)), np.full(model.item_count + 1, np.nan)
    scores[history.items[hidden]] = history.overall[hidden]
    predicted = outlook.predict(np.arange(len(scores)))
    expected, real = (np.array([predicted, scores]) - history.overall.mean()) / (history.overall.std() or 1)
    return Person(outlook, log_picks(outlook, model.picker), predicted, expected, real)


def sharing(people: Group, size: int, random: np.random.Generator) -> tuple[Group, Mask]:
    """People with SHARED held-out films in common, drawn by how many they share, and those films. May fall short."""
    rated = ~np.isnan([person.hidden for person in people])
    members, shared = list[int](), rated.any(axis=0)
    for _ in range(size):
        counts = rated[:, shared].sum(axis=1)
        counts[members] = 0
        counts[counts < SHARED] = 0
        if counts.any():
            members.append(random.choice(len(people), p=counts / counts.sum()))
            shared &= rated[members[-1]]
    return [people[member] for member in members], shared


def unshown(group: Group) -> Mask:
    """The whole catalogue, less what anybody has shown and the model's blank last item."""
    films = np.ones(len(group[0].hidden), dtype=bool)
    films[np.concatenate([[-1], *(person.outlook.history.items for person in group)])] = False
    return films


def together(group: Group, films: Mask, count: int, losses: list[float] | None = None) -> Ints:
    outlooks, picks = [person.outlook for person in group], [person.picks for person in group]
    return rank_together(outlooks, picks, losses or [0.0] * len(group), films, count).items


def without_aversion(group: Group, films: Mask, count: int) -> Ints:
    with patch("recommender.groups.AVERSION", 1e-3):
        return together(group, films, count)


def averaging(group: Group, films: Mask, count: int) -> Ints:
    return largest(np.where(films, sum(person.predicted for person in group), -np.inf), count)


def popularity(counts: Ints, _: Group, films: Mask, count: int) -> Ints:
    return largest(np.where(films, counts, -1), count)


def winners(group: Group, films: Mask, count: int, remember: bool) -> Ints:
    """Of `count` nights, on each of which the first of five suggestions wins."""
    left, losses = films.copy(), [0.0] * len(group)
    for _ in range(count):
        shown = together(group, left, 5, losses if remember else None)
        losses = updated_losses([person.outlook for person in group], losses, shown, shown[0])
        left[shown[0]] = False
    return np.flatnonzero(films & ~left)


def scores_given(group: Group, top: Ints) -> dict[str, float]:
    scores = np.array([person.hidden[top] for person in group])
    return {"least happy": scores.min(axis=0).mean(), "mean": scores.mean()}


def films_liked(group: Group, top: Ints) -> dict[str, float]:
    """An unrated film counts as not liked."""
    liked = np.array([(person.hidden[top] > 0).sum() for person in group])
    return {"least happy": liked.min(), "mean": liked.mean()}


def evenness(scores: list[Floats]) -> dict[str, float]:
    """Of each person's mean over the nights."""
    means = np.mean(scores, axis=1)
    return {"least happy": means.min(), "mean": means.mean(), "gap": np.ptp(means)}


def compare(people: Group, size: int, methods: dict[str, Method], random: np.random.Generator) -> Iterator[Case]:
    memories = {"with losses": True, "no losses": False}
    group = [people[member] for member in random.choice(len(people), size, replace=False)]
    films = unshown(group)
    yield "Whole catalogue", {name: films_liked(group, way(group, films, 10)) for name, way in methods.items()}
    series = {name: winners(group, films, NIGHTS, remember) for name, remember in memories.items()}
    yield "Nights, predicted", {name: evenness([one.expected[won] for one in group]) for name, won in series.items()}

    group, films = sharing(people, size, random)
    if len(group) == size:
        figures = {name: scores_given(group, way(group, films, 3)) for name, way in methods.items()}
        yield "Films that all have rated", figures
        yield f"Films that all have rated, {size} people", figures
        series = {name: winners(group, films, NIGHTS, remember) for name, remember in memories.items()}
        yield "Nights, real", {name: evenness([one.hidden[won] for one in group]) for name, won in series.items()}


def measure(data: Dataset) -> None:
    random, tables = np.random.default_rng(0), defaultdict[str, Paired](Paired)
    for fold, held in enumerate(folds(data.ratings.users, FOLDS, 0)):
        model = Default(data.take(~held))
        people = [arrive(model, history, random) for _, history in data.ratings.take(held).histories()]
        methods: dict[str, Method] = {
            "Tastebud": together,
            "popularity": partial(popularity, np.bincount(model.data.ratings.items, minlength=model.item_count + 1)),
            "plain averaging": averaging,
            "Tastebud without aversion": without_aversion,
        }
        for size in SIZES * GROUPS:
            for title, figures in compare(people, size, methods, random):
                tables[title].add(fold, figures)
    for title in sorted(tables):
        tables[title].print(title)


if __name__ == "__main__":
    measure(from_arguments(__doc__))
