"""Made-up ratings with the skew of real ones: a few items get most of them, and a few people give very many.

Scores and picks follow planted tastes, so a model has something to learn. Errors on them say nothing about real data.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from recommender import Dataset, Items, Ratings, Scale
from recommender.arrays import Floats, Ints


@dataclass(frozen=True)
class Shape:
    people: int
    items: int
    ratings: int


MILLION = Shape(people=6_040, items=3_706, ratings=1_000_000)  # as ml-1m
LARGEST = Shape(people=200_000, items=87_585, ratings=32_000_000)  # as ml-32m

FACTORS, GENRES = 12, 19
TAIL = 1.3  # The share of picks beyond the r-th item falls as r to the power of minus this.
PEOPLE_AT_ONCE = 2_000


def _activity(shape: Shape, random: np.random.Generator) -> Ints:
    """Ratings a person: log-normal above a floor, and at most half the catalogue."""
    least, most = shape.ratings // shape.people // 8, shape.items // 2
    if shape.ratings > shape.people * most:
        raise ValueError("people can rate half the items at most")
    counts, appetites = np.full(shape.people, least), random.lognormal(0, 1.3, shape.people)
    while missing := shape.ratings - counts.sum():
        room = appetites * (counts < most)
        counts = np.minimum(counts + random.multinomial(missing, room / room.sum()), most)
    return counts


def _picks(counts: Ints, tastes: Floats, traits: Floats, random: np.random.Generator) -> tuple[Ints, Ints]:
    """People and items of `counts` distinct picks each. Items are numbered by fame."""
    size = len(traits)
    cells, plateau = np.empty(0, dtype=int), 8 * size**0.4
    while (missing := counts - np.bincount(cells // size, minlength=len(counts))).any():
        people = np.repeat(np.arange(len(counts)), missing)
        shares = random.uniform((1 + size / plateau) ** -TAIL, 1, len(people))
        items = np.minimum(plateau * (shares ** (-1 / TAIL) - 1), size - 1).astype(int)
        taken = random.random(len(people)) < expit(1 + 2 * np.einsum("pf,pf->p", tastes[people], traits[items]))
        cells = np.sort(np.append(cells, (people * size + items)[taken]))
        cells = cells[np.diff(cells, prepend=-1) > 0]
        plateau *= 1.1  # Whoever has run out of famous items looks further.
    return cells // size, cells % size


def generate(shape: Shape, seed: int = 0) -> Dataset:
    """Exactly `shape.ratings` distinct pairs, scored from 1 to 10. Items have years and genres."""
    random = np.random.default_rng(seed)
    counts, traits = _activity(shape, random), random.normal(size=(shape.items, FACTORS))
    quality = random.normal(0.6 - 0.12 * np.log1p(np.arange(shape.items)), 0.8)
    parts = []
    for start in range(0, shape.people, PEOPLE_AT_ONCE):
        wanted = counts[start : start + PEOPLE_AT_ONCE]
        tastes = random.normal(0, 0.45 / np.sqrt(np.arange(FACTORS) + 1), (len(wanted), FACTORS))
        people, items = _picks(wanted, tastes, traits, random)
        liking = random.normal(7, 0.8, len(wanted))[people] + np.einsum("pf,pf->p", tastes[people], traits[items])
        parts.append((people + start, items, np.round(random.normal(liking + quality[items], 1.4))))
    people, items, scores = map(np.concatenate, zip(*parts, strict=True))
    leanings = traits @ random.normal(0, FACTORS**-0.5, (FACTORS, GENRES)) + random.normal(size=(shape.items, GENRES))
    catalogue = replace(
        Items.blank(shape.items),
        years=np.maximum(2023 - random.exponential(22, shape.items), 1900).round(),
        genres=csr_array(leanings > 1.7, dtype=float),
    )
    scale = Scale(1, 10)
    return Dataset.of(Ratings.of(people, items, scale.clip(scores)), catalogue, scale)
