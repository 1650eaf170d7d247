"""Every method, by name."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from recommender.data import Dataset
from recommender.default.model import Default
from recommender.model import Model, Options
from recommender.papers.aggregation import Aggregation
from recommender.papers.neighbours import Hybrid, Neighbours
from recommender.papers.popular import Popular

METHODS: dict[str, Callable[[Dataset, Options], Model]] = {
    "default": lambda data, _: Default(data),
    "popular": lambda data, _: Popular(data),
    "standard-cf": partial(Neighbours, similarity="cosine"),
    "cos-avg": partial(Neighbours, similarity="cos-avg"),
    "cos-min": partial(Neighbours, similarity="cos-min"),
    "manhattan": partial(Neighbours, similarity="manhattan"),
    "euclidean": partial(Neighbours, similarity="euclidean"),
    "chebyshev": partial(Neighbours, similarity="chebyshev"),
    "total-reg": partial(Aggregation, scope="total"),
    "user-reg": partial(Aggregation, scope="user"),
    "item-reg": partial(Aggregation, scope="item"),
    "item-reg95": lambda data, options: Aggregation(data, replace(options, min_r2=0.95), "item"),
    "hybrid": Hybrid,
}


def fit(data: Dataset, method: str = "default", options: Options | None = None) -> Model:
    if method not in METHODS:
        raise ValueError(f"there is no method {method!r}; choose from {', '.join(METHODS)}")
    return METHODS[method](data, options or Options())
