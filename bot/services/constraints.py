"""Which items meet a request. Whatever is unknown about an item counts against it."""

from collections.abc import Iterator, Sequence

import numpy as np

from bot.language.request import Request
from bot.services.catalog import Catalog
from bot.services.knowledge import Knowledge
from bot.services.person import Person
from recommender.arrays import Floats, Mask, largest, sum_rows
from storage.tables import MarkKind

USUAL_CHILD_AGE = 6
HAS_FEATURE = 0.35  # A member's lone choice counts, and the faintest label does not.
FAMOUS_SHARE = 0.06
SHIFTS = {"shorter": ("longest", -1), "longer": ("shortest", 1), "older": ("last_year", -1), "newer": ("first_year", 1)}

Limit = tuple[str, ...]
"""The fields of a request that make one constraint."""
AGE_LIMIT: Limit = "age", "children", "age_assumed", "one_child", "some_away", "context"
LIMITS: list[Limit] = [
    ("thresholds",), ("shortest", "longest"), ("first_year", "last_year"), ("people", "without_people"), ("avoided",),
    ("genres",), ("source",), AGE_LIMIT,
]  # fmt: skip


def strengths(knowledge: Knowledge, features: Sequence[int]) -> Floats:
    """(items,): the summed strength of these features."""
    known = np.array([feature for feature in features if feature < knowledge.blend.by_feature.shape[0]], dtype=int)
    return sum_rows(knowledge.blend.by_feature, known, np.ones(len(known)))


def _among(size: int, items: Sequence[int] | np.ndarray) -> Mask:
    mask = np.zeros(size, dtype=bool)
    mask[np.minimum(items, size - 1).astype(int)] = True
    return mask


def _masks(knowledge: Knowledge, request: Request, people: Sequence[Person]) -> Iterator[Mask]:
    shelf, catalog = knowledge.shelf, knowledge.shelf.catalog
    size, years, labels = len(catalog), catalog.content.years, catalog.content.labels
    bounds = (
        (catalog.ages, None, request.age),
        (years, request.first_year, request.last_year),
        (catalog.minutes, request.shortest, request.longest),
    )
    for values, lowest, highest in bounds:
        if lowest is not None:
            yield values >= lowest
        if highest is not None:
            yield values <= highest
    for genres in request.genres:
        yield strengths(knowledge, genres) >= 0.99
    if request.avoided:
        yield strengths(knowledge, request.avoided) == 0
        if np.isin(request.avoided, labels.indices).any():
            yield np.diff(labels.indptr) > 0
        if set(request.avoided) & set(catalog.vocabulary.ids(catalog.domain.warnings)):
            yield ~np.isnan(catalog.ages)
    for names in request.people:
        yield _among(size, [item for name in names for item in shelf.people.items.get(name, ())])
    unwanted = [item for name in request.without_people for item in shelf.people.items.get(name, ())]
    yield ~_among(size, unwanted + request.excluded + request.like)
    if request.obscure:
        yield ~_among(size, largest(shelf.fame, min(int(FAMOUS_SHARE * size) + 1, 1500)))
    if request.source:
        own = [person.seen if request.source == "rewatch" else person.marked(MarkKind.WATCHLIST) for person in people]
        yield _among(size, np.concatenate([[], *own]))
    for person in people:
        yield ~_among(size, person.marked(MarkKind.DISMISSED))
        if request.children:
            yield ~_among(size, person.marked(MarkKind.NOT_FOR_KIDS))


def allowed(knowledge: Knowledge, request: Request, people: Sequence[Person], passed: Sequence[int]) -> Mask:
    listed = knowledge.shelf.catalog.listed
    mask = listed & ~_among(len(listed), passed)
    for other in _masks(knowledge, request, people):
        mask &= other
    return mask


def is_on_offer(knowledge: Knowledge, request: Request, people: Sequence[Person]) -> bool:
    """Whether anything that suits the age is of the genres, the mood and the source asked for."""
    kind = Request(age=request.age, genres=request.genres, source=request.source)
    mask = allowed(knowledge, kind, people, [])
    return bool((mask & (strengths(knowledge, request.wanted) >= HAS_FEATURE) if request.wanted else mask).any())


def shifted(change: Request, shifts: Sequence[str], catalog: Catalog, shown: Sequence[int]) -> Request:
    """ "Shorter" and the like, as limits: beyond three in four of the items that were shown."""
    for shift in shifts:
        values = (catalog.minutes if shift in ("shorter", "longer") else catalog.content.years)[list(shown)]
        field, step = SHIFTS[shift]
        if len(known := values[~np.isnan(values)]) and getattr(change, field) is None:
            change = change.model_copy(update={field: int(np.quantile(known, 0.5 + step / 4)) + step})
    return change
