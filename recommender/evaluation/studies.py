"""Every study, by name, with what it needs of the data."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from recommender.data import NONE, Dataset
from recommender.evaluation import experiments, protocols
from recommender.evaluation.metrics import Result
from recommender.evaluation.protocols import Track
from recommender.methods import fit
from recommender.model import Model

FEWEST_RATINGS, FEWEST_PEOPLE = 20, 2

Need = Literal["ratings", "features", "own_features", "contexts"]


@dataclass(frozen=True)
class Setup:
    data: Dataset
    features: list[str]  # their names
    methods: list[str]  # those that meet in the four protocols
    seed: int = 0

    @property
    def contenders(self) -> dict[str, Callable[[Dataset], Model]]:
        return {method: partial(fit, method=method) for method in self.methods}

    def has(self, need: Need) -> bool:
        ratings = self.data.ratings
        return {
            "ratings": len(ratings) >= FEWEST_RATINGS and len(np.unique(ratings.users)) >= FEWEST_PEOPLE,
            "features": bool(ratings.features.nnz),
            "own_features": self.data.has_own_features,
            "contexts": bool((ratings.contexts != NONE).any()),
        }[need]


@dataclass(frozen=True)
class Study:
    needs: Need
    run: Callable[[Setup, Track], Result]


STUDIES = {
    "known-users": Study("ratings", lambda s, track: protocols.known_users(s.data, s.contenders, s.seed, track)),
    "newcomers": Study("ratings", lambda s, track: protocols.newcomers(s.data, s.contenders, s.seed, track)),
    "criteria": Study("features", lambda s, track: protocols.criteria(s.data, s.contenders, s.seed, track)),
    "context": Study("contexts", lambda s, track: protocols.context(s.data, s.contenders, s.seed, track)),
    "confidence": Study("ratings", lambda s, track: protocols.confidence(s.data, s.seed, track)),
    "table-1": Study("features", lambda s, track: experiments.table_1(s.data, s.seed, track)),
    "side-results": Study("features", lambda s, track: experiments.side_results(s.data, s.seed, track)),
    "alpha": Study("features", lambda s, track: experiments.alpha_curve(s.data, s.seed, track)),
    "features": Study("features", lambda s, _: experiments.feature_use(s.data.ratings, s.features)),
    "feature-pairs": Study("own_features", lambda s, _: experiments.feature_pairs(s.data, s.features)),
}
