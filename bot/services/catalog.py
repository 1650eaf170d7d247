"""The catalogue in memory, as arrays by item id. It never changes: a new one replaces it."""

import sys
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from bot.domain import Domain
from bot.services.vocabulary import Vocabulary
from recommender import Items
from recommender.arrays import Floats, Mask, cell_rows
from storage import features, items, meta
from storage.database import Transaction
from storage.tables import FeatureKind, dated


@dataclass(frozen=True)
class Catalog:
    """Its last item is blank, and stands for any that was added since."""

    version: str
    domain: Domain
    vocabulary: Vocabulary
    titles: list[str]
    names: list[tuple[int, str]]  # every title and alias of the listed items
    credits: list[tuple[int, str]]  # the people behind them
    listed: Mask  # open to everybody, unlike a person's own entry
    ages: Floats  # NaN where unknown
    minutes: Floats
    content: Items  # as the prior learns from it
    described: Items  # the same, with genres and criteria among the labels

    @classmethod
    def load(cls, db: Transaction) -> Self:
        versions, vocabulary = meta.values(db), Vocabulary(features.every(db))
        domain = Domain.model_validate_json(versions["domain"])
        size = items.last_id(db) + 2
        titles, names, credits, listed = (
            [""] * size,
            list[tuple[int, str]](),
            list[tuple[int, str]](),
            np.zeros(size, dtype=bool),
        )
        numbers = np.full((size, 5), np.nan)
        genres, labels = list[tuple[int, int, float]](), list[tuple[int, int, float]]()
        for row in items.rows(db, below=size - 1):
            item = row.id
            titles[item], listed[item] = row.title, row.member_id is None
            numbers[item] = row.year, row.age, row.minutes, row.seen, row.liked
            genres += [(item, vocabulary.meaning[genre], 1.0) for genre in row.genres]
            if row.labels:
                labels += [(item, *label) for label in vocabulary.scores(row.labels).items()]
            if listed[item]:
                names += [(item, name) for name in (row.title, *row.aliases)]
                credits += [(item, sys.intern(name)) for fact in domain.people for name in row.facts.get(fact, ())]
        years, ages, minutes, seen, liked = numbers.T.copy()
        genre_cells, label_cells = (_matrix(cells, (size, vocabulary.size)) for cells in (genres, labels))
        content = Items(years, genre_cells[:, np.unique(genre_cells.indices)], label_cells, seen, liked)
        described = replace(
            content, labels=csr_array(label_cells.maximum(genre_cells) + _showcases(label_cells, domain, vocabulary))
        )
        return cls(
            versions["catalog"], domain, vocabulary, titles, names, credits, listed, ages, minutes, content, described
        )

    def __len__(self) -> int:
        return len(self.titles)

    def name(self, item: int) -> str:
        year = self.content.years[item]
        return dated(self.titles[item], None if np.isnan(year) else int(year))

    @property
    def blank(self) -> int:
        return len(self.titles) - 1

    @property
    def criteria(self) -> list[int]:
        return self.vocabulary.ids(self.domain.criteria)

    @property
    def firm_features(self) -> list[int]:
        return self.vocabulary.ids(self.domain.warnings) + self.vocabulary.of_kind(FeatureKind.GENRE)


def _matrix(cells: list[tuple[int, int, float]], shape: tuple[int, int]) -> Any:
    rows, columns, values = np.array(cells).reshape(-1, 3).T
    return csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def _showcases(labels: csr_array, domain: Domain, vocabulary: Vocabulary) -> Any:
    """A first guess at each item's strong criteria, until members have scored them."""
    cells = []
    for name, others in domain.showcases.items():
        strengths = np.zeros(labels.shape[0])
        showing = np.isin(labels.indices, vocabulary.ids(others))
        np.maximum.at(strengths, cell_rows(labels)[showing], labels.data[showing])
        cells += [
            (int(item), criterion, strengths[item])
            for criterion in vocabulary.ids([name])
            for item in np.flatnonzero(strengths)
        ]
    return _matrix(cells, labels.shape)
