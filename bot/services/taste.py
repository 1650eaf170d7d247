"""A person's taste in a few figures."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from bot.services.datasets import SCALE
from bot.services.knowledge import Knowledge
from bot.services.person import Person
from recommender.arrays import cells_in, group_means

SIDE = 6
CLEAR = 0.25  # points
INFERRED_SHRINKAGE, FEWEST_TO_INFER = 4.0, 4


@dataclass(frozen=True)
class Leaning:
    name: str
    points: float  # above or below indifference
    stated: bool  # by scoring the feature itself, and not inferred from overall scores


@dataclass(frozen=True)
class Taste:
    ratings: int
    loves: list[Leaning]
    hates: list[Leaning]
    criteria: dict[str, float]  # shares that sum to 1, or none until the person has scored criteria


def taste_of(knowledge: Knowledge, person: Person, shown: Collection[int]) -> Taste:
    """A feature that was never scored leans as far as the items that have it lie from the person's mean score."""
    history, blend, vocabulary = person.ratings, knowledge.blend, person.vocabulary
    size, scores = max(vocabulary.size, blend.traits.shape[1]), history.features
    rows, cells = cells_in(blend.traits, history.items)
    gaps, strengths, features = (
        history.overall - history.overall.sum() / max(len(history), 1),
        blend.traits.data[cells],
        blend.traits.indices[cells],
    )
    inferred = np.bincount(features, strengths * gaps[rows], size) / (
        np.bincount(features, strengths, size) + INFERRED_SHRINKAGE
    )
    inferred[np.bincount(features, minlength=size) < FEWEST_TO_INFER] = 0
    # Liking an item that has nudity is no liking for nudity, and the picture is made to be shared.
    inferred[vocabulary.ids(knowledge.shelf.catalog.domain.warnings)] = 0
    stated = np.bincount(scores.indices, minlength=size) > 0
    points = np.where(stated, group_means(scores.indices, scores.data - SCALE.middle, size, shrinkage=0.5), inferred)
    criteria = blend.criteria.features.tolist()
    leanings = [
        Leaning(vocabulary.name(feature), float(points[feature]), bool(stated[feature]))
        for feature in np.argsort(-np.abs(points), kind="stable").tolist()
        if feature in shown and feature not in criteria and abs(points[feature]) >= CLEAR
    ]
    shares = dict(zip(map(vocabulary.name, criteria), blend.criteria.importance(history).tolist(), strict=True))
    compared = (np.count_nonzero(~np.isnan(history.columns(blend.criteria.features)), axis=1) > 1).any()
    loves, hates = ([leaning for leaning in leanings if leaning.points * sign > 0][:SIDE] for sign in (1, -1))
    return Taste(len(history), loves, hates, shares if compared else {})
