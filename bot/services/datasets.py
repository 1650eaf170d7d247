"""Stored ratings, as the recommender's values."""

from collections.abc import Collection, Iterable, Mapping
from itertools import batched

import numpy as np

from bot.services.catalog import Catalog
from bot.services.installing import bundled_pack, installed
from bot.services.vocabulary import Vocabulary
from bot.settings import Settings
from bot.sources.entries import PublicRatings
from recommender import Dataset, Items, Ratings, Scale
from recommender.data import NONE
from storage import items, members, meta, ratings
from storage.database import Transaction

SCALE = Scale(1, 10)
ROWS_AT_ONCE = 10_000


def context_numbers(catalog: Catalog, own: Iterable[str] = ()) -> dict[str, int]:
    """The domain's contexts, which everybody shares, and then a person's own."""
    names = dict.fromkeys([*catalog.domain.contexts, *filter(None, own)])
    return {name: number for number, name in enumerate(names)}


def as_ratings(
    rows: Iterable[tuple[int, int, str, float, Mapping[str, float]]],
    catalog: Catalog,
    vocabulary: Vocabulary,
    contexts: Mapping[str, int],
) -> Ratings:
    users, item_ids, occasions, overall, features = list[int](), list[int](), list[int](), list[float](), []
    none: dict[int, float] = {}
    for user, item, context, score, scores in rows:
        users.append(user)
        item_ids.append(item)
        occasions.append(contexts.get(context, NONE))
        overall.append(score)
        features.append(vocabulary.scores(scores) if scores else none)
    return Ratings.of(users, np.minimum(item_ids, catalog.blank), overall, features, np.reshape(occasions, (-1, 1)))


def members_ratings(db: Transaction, member_ids: Collection[int], catalog: Catalog, vocabulary: Vocabulary) -> Ratings:
    """Of the items that the catalogue holds."""
    # In parts, since a rating takes far more room while it is still in Python's objects.
    rows, contexts = batched(ratings.of_members(db, member_ids), ROWS_AT_ONCE, strict=False), context_numbers(catalog)
    parts = (as_ratings(part, catalog, vocabulary, contexts) for part in rows)
    every = as_ratings((), catalog, vocabulary, contexts).followed_by(*parts)
    return every.take(every.items != catalog.blank)


def dataset(scores: Ratings, described_by: Items, catalog: Catalog) -> Dataset:
    return Dataset(scores, described_by, SCALE, np.array(catalog.criteria, dtype=int))


def public_ratings(db: Transaction, catalog: Catalog, settings: Settings) -> Ratings:
    """Those that the host has loaded, or else the starter's."""
    stored, pack = meta.blob(db, "prior"), bundled_pack(meta.values(db))
    if not stored and not (pack and pack.domain.starter and settings.starter):
        return Ratings.of([], [], [])
    public = pack.starter_ratings() if pack and not stored else PublicRatings.from_bytes(stored or b"")
    known = items.ids_by_key(db, public.keys)
    item_ids = np.array([known.get(key, catalog.blank) for key in public.keys], dtype=int)[public.items]
    kept = item_ids < catalog.blank
    return Ratings.of(public.users[kept], item_ids[kept], public.scores[kept])


def own_ratings(settings: Settings) -> tuple[Dataset, list[str]]:
    """The members' ratings, and the name of each feature."""
    with installed(settings) as database, database.read() as db:
        catalog = Catalog.load(db)
        scores = members_ratings(db, members.revisions(db), catalog, catalog.vocabulary)
    return dataset(scores, catalog.content, catalog), [
        catalog.vocabulary.name(feature) for feature in range(catalog.vocabulary.size)
    ]
