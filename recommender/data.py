"""The values that every method reads. People, items, features and contexts are numbered from 0."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, vstack

from recommender.arrays import Floats, Ints, Mask, cell_means, cell_rows, cells_in, groups_of, resized, sparse_rows

NONE = -1
"""The context of a rating that names none."""


def widened(contexts: Ints, kinds: int) -> Ints:
    """With NONE for the kinds of context that are missing at the end."""
    return np.hstack([contexts, np.full((len(contexts), kinds - contexts.shape[1]), NONE)])


def for_each(items: Ints, contexts: ArrayLike) -> Ints:
    """(items, kinds of context), from that or from one row for all."""
    kinds = np.asarray(contexts, dtype=int)
    return np.full((len(items), kinds.shape[-1]), kinds)


@dataclass(frozen=True)
class Ratings:
    """One row a rating, oldest first. A person's history is the same thing with a single user."""

    users: Ints  # (rows,)
    items: Ints  # (rows,)
    overall: Floats  # (rows,)
    features: csr_array  # (rows, features): a stored cell is a score
    contexts: Ints  # (rows, kinds of context): values are numbered across all kinds, or NONE

    @classmethod
    def of(
        cls,
        users: ArrayLike,
        items: ArrayLike,
        overall: ArrayLike,
        features: Sequence[Mapping[int, float]] | None = None,
        contexts: ArrayLike | None = None,
    ) -> Self:
        scores = np.asarray(overall, dtype=float)
        return cls(
            np.broadcast_to(np.asarray(users, dtype=int), scores.shape),
            np.asarray(items, dtype=int),
            scores,
            csr_array((len(scores), 0)) if features is None else sparse_rows(features),
            np.empty((len(scores), 0), dtype=int) if contexts is None else np.asarray(contexts, dtype=int),
        )

    def __len__(self) -> int:
        return len(self.overall)

    @property
    def user_count(self) -> int:
        return int(self.users.max(initial=-1)) + 1

    @cached_property
    def feature_rows(self) -> Ints:
        """The rating that each feature score belongs to."""
        return cell_rows(self.features)

    @property
    def pairs(self) -> Pairs:
        return Pairs(self.users, self.items, self.contexts)

    @cached_property
    def _places(self) -> Ints:
        """Kept, so that taking a few rows of a million costs only those few."""
        return np.arange(len(self))

    def take(self, rows: Ints | Mask) -> Ratings:
        places = self._places[rows]
        which, cells = cells_in(self.features, places)
        parts = (
            self.features.data[cells],
            self.features.indices[cells],
            np.searchsorted(which, np.arange(len(places) + 1)),
        )
        features = csr_array(parts, shape=(len(places), self.features.shape[1]))
        return Ratings(self.users[places], self.items[places], self.overall[places], features, self.contexts[places])

    def histories(self) -> Iterator[tuple[Ints, Ratings]]:
        """Each person's rows, and the ratings in them."""
        for rows in groups_of(self.users):
            yield rows, self.take(rows)

    def table(self, item_count: int) -> csr_array:
        """(people, items): overall scores, with repeated pairs averaged."""
        return cell_means(self.users, self.items, self.overall, (self.user_count, item_count))

    def columns(self, features: Ints) -> Floats:
        """(rows, len(features)): the scores of the given features, NaN where there is none."""
        scores = np.full((len(self), len(features)), np.nan)
        cells, places = np.nonzero(self.features.indices[:, None] == features)
        scores[self.feature_rows[cells], places] = self.features.data[cells]
        return scores

    def joined(self, others: Ratings) -> Ratings:
        """These ratings and those of other people, who are numbered after ours."""
        return self.followed_by(replace(others, users=others.users + self.user_count))

    def followed_by(self, *others: Ratings) -> Ratings:
        parts = self, *others
        width = max(part.features.shape[1] for part in parts)
        kinds = max(part.contexts.shape[1] for part in parts)
        return Ratings(
            np.concatenate([part.users for part in parts]),
            np.concatenate([part.items for part in parts]),
            np.concatenate([part.overall for part in parts]),
            csr_array(vstack([resized(part.features, len(part), width) for part in parts])),
            np.concatenate([widened(part.contexts, kinds) for part in parts]),
        )


@dataclass(frozen=True)
class Pairs:
    """What to predict. It holds no score, so nothing held out can reach a prediction."""

    users: Ints  # (pairs,)
    items: Ints  # (pairs,)
    contexts: Ints  # (pairs, kinds of context)

    @classmethod
    def of(cls, users: ArrayLike, items: ArrayLike, contexts: ArrayLike = ()) -> Self:
        """One user, or one row of contexts, stands for all pairs."""
        places = np.asarray(items, dtype=int)
        return cls(np.broadcast_to(np.asarray(users, dtype=int), places.shape), places, for_each(places, contexts))


@dataclass(frozen=True)
class Items:
    """What is known of the items without any rating. NaN means unknown."""

    years: Floats  # (items,)
    genres: csr_array  # (items, genres)
    labels: csr_array  # (items, features): how strongly the catalogue says that the item has the feature, 0 to 1
    seen: Floats  # (items,): tier of how widely seen, 1 to 5
    liked: Floats  # (items,): tier of how well liked, 1 to 5

    @classmethod
    def blank(cls, count: int) -> Self:
        unknown = np.full(count, np.nan)
        return cls(unknown, csr_array((count, 0)), csr_array((count, 0)), unknown, unknown)

    def __len__(self) -> int:
        return len(self.years)

    def extended(self, count: int) -> Items:
        """With blank items at the end, `count` in all."""
        years, seen, liked = (
            np.pad(column, (0, count - len(self)), constant_values=np.nan)
            for column in (self.years, self.seen, self.liked)
        )
        genres, labels = (resized(matrix, count, matrix.shape[1]) for matrix in (self.genres, self.labels))
        return Items(years, genres, labels, seen, liked)


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    @classmethod
    def of(cls, scores: Floats) -> Self:
        return cls(float(scores.min()), float(scores.max())) if len(scores) else cls(1.0, 10.0)

    @property
    def middle(self) -> float:
        return (self.low + self.high) / 2

    @property
    def point(self) -> float:
        """What one point on a scale of 1 to 10 comes to on this one."""
        return (self.high - self.low) / 9 or 1.0

    @property
    def good(self) -> float:
        """Above this a score means that the person really liked the item: 7.5 of 10."""
        return self.low + 6.5 * self.point

    def clip(self, scores: Floats) -> Floats:
        return np.minimum(np.maximum(scores, self.low), self.high)


@dataclass(frozen=True)
class Dataset:
    """All that a method learns from."""

    ratings: Ratings
    items: Items
    scale: Scale
    criteria: Ints  # the features that apply to every item

    @classmethod
    def of(cls, ratings: Ratings, items: Items | None = None, scale: Scale | None = None) -> Self:
        """Infers what is not given. A feature is a criterion if most ratings that score any feature score it."""
        uses = np.bincount(ratings.features.indices)
        described = np.count_nonzero(np.diff(ratings.features.indptr))
        count = max(int(ratings.items.max(initial=-1)) + 1, len(items or ()))
        items = items.extended(count) if items else Items.blank(count)
        return cls(ratings, items, scale or Scale.of(ratings.overall), np.flatnonzero(uses > described / 2))

    @property
    def has_own_features(self) -> bool:
        """Whether anybody has scored a feature other than the criteria."""
        return not np.isin(self.ratings.features.indices, self.criteria).all()

    def take(self, rows: Ints | Mask) -> Dataset:
        return Dataset(self.ratings.take(rows), self.items, self.scale, self.criteria)
