"""Why an item is suggested. A reason is checked before it is given: without what it names, the score is lower."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from recommender.arrays import Floats, cells_in, largest
from recommender.data import Ratings
from recommender.default.blend import Outlook

TRIES = 2
RESEMBLANCE = 0.35  # of the item's features, which a rated item needs in order to be named
MOST_REREAD = 10_000  # ratings: each check reads the whole history again
CLEAR_EFFECT = 0.01  # in points


@dataclass(frozen=True)
class RatedItem:
    item: int
    score: float


@dataclass(frozen=True)
class LikedFeature:
    feature: int


@dataclass(frozen=True)
class LikeMinded:
    members: int


Reason = RatedItem | LikedFeature | LikeMinded


def without(history: Ratings, reason: RatedItem | LikedFeature) -> Ratings:
    if isinstance(reason, RatedItem):
        return history.take(history.items != reason.item)
    features, kept = history.features, history.features.indices != reason.feature
    starts = np.searchsorted(history.feature_rows[kept], np.arange(len(history) + 1))
    return replace(
        history, features=csr_array((features.data[kept], features.indices[kept], starts), shape=features.shape)
    )


class Explainer:
    def __init__(self, outlook: Outlook, items: ArrayLike, context: ArrayLike = ()) -> None:
        self._outlook, self._items, self._context = outlook, np.asarray(items, dtype=int), context
        self._scores = outlook.predict(self._items, context)
        self._pulls = self._likely_causes()
        self._lowered: dict[Reason, list[bool]] = {}

    def reasons(self, place: int, count: int = 1) -> list[Reason]:
        """Up to `count` true reasons for the item at this place, the most telling first."""
        item, found = int(self._items[place]), list[Reason]()
        features, ratings = self._features(item), self._ratings(place)
        candidates: list[RatedItem | LikedFeature] = [*features[:1], *ratings[:1], *features[1:], *ratings[1:]]
        for reason in candidates:
            if len(found) < count and self._lowers(reason)[place]:
                found.append(reason)
        community, alike = self._outlook.blend.community, self._outlook.alike
        # One member alone is never cited: in a small group that would give away their score.
        if (
            len(found) < count
            and (fans := community.fans(alike, item)) > 1
            and community.votes(alike, np.array([item]))[0] > 0
        ):
            found.append(LikeMinded(fans))
        return found

    def _lowers(self, reason: RatedItem | LikedFeature) -> list[bool]:
        if reason not in self._lowered:
            if len(self._lowered) * len(self._outlook.history) >= MOST_REREAD:
                return [False] * len(self._items)
            outlook = self._outlook
            others = outlook.knowing_only(without(outlook.history, reason)).predict(self._items, self._context)
            self._lowered[reason] = (others < self._scores - CLEAR_EFFECT * outlook.blend.scale.point).tolist()
        return self._lowered[reason]

    def _features(self, item: int) -> list[LikedFeature]:
        traits, point = self._outlook.blend.traits, self._outlook.blend.scale.point
        _, cells = cells_in(traits, np.array([item]))
        features = traits.indices[cells]
        pulls = traits.data[cells] * self._outlook.attitudes.liking[features]
        return [LikedFeature(int(features[place])) for place in largest(pulls, TRIES) if pulls[place] > 0.5 * point]

    def _likely_causes(self) -> Floats:
        """(items, history): high for a loved and kindred item. Checking is costly, so weak influences are left out."""
        history, blend = self._outlook.history, self._outlook.blend
        liking = (history.overall - blend.scale.middle) / blend.scale.point - 1
        telling = self._outlook.influences(self._items) > CLEAR_EFFECT * blend.scale.point
        telling &= history.items != self._items[:, None]
        likeness = np.sqrt(blend.factors.kin(self._items, history.items)) * self._shared_traits()
        return np.asarray(likeness * liking * telling)

    def _shared_traits(self) -> Floats:
        """(items, history), or 1 for an undescribed item. A shared audience alone makes a true but baffling reason."""
        traits = self._outlook.blend.traits
        ours = traits[self._items].toarray()
        shared, whole = (traits[self._outlook.history.items] @ ours.T).T, (ours * ours).sum(axis=1, keepdims=True)
        return np.asarray(np.where(whole > 0, (shared >= RESEMBLANCE * whole) * shared**2 / 4, 1))

    def _ratings(self, place: int) -> list[RatedItem]:
        history, pulls = self._outlook.history, self._pulls[place]
        rows = [row for row in largest(pulls, TRIES) if pulls[row] > 0.1]
        return [RatedItem(int(history.items[row]), float(history.overall[row])) for row in rows]
