"""`catalog update`: a MovieLens release, filled in from Wikidata. Each step is stored whole, and can be resumed."""

import hashlib
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from bot.domain import Domain
from bot.services.installing import put_prior
from bot.services.linking import name_uses
from bot.services.stocking import stock
from bot.services.vocabulary import Vocabulary
from bot.sources.entries import Entry
from bot.sources.movielens import Release
from bot.sources.wikidata import BATCH, Wikidata
from storage import features, items, meta
from storage.database import Database

STORED_AT_ONCE = 1000
BREATH = 0.15  # seconds: longer than SQLite sleeps between its tries for a lock


def feature_names(database: Database) -> list[str]:
    with database.read() as db:
        vocabulary = Vocabulary(features.every(db))
    return [word.name for word in vocabulary.words.values()] + list(vocabulary.keys)


def store_release(database: Database, domain: Domain, release: Release, progress: Callable[[int, int], None]) -> None:
    """The file has been read whole by now. It is stored in parts, so that a live bot never waits long to write."""
    with database.read() as db:
        known = items.ids_by_key(db, [entry.keys[0] for entry in release.entries])
    # Those that the catalogue knows by id go first, and then the best known, so that no namesake takes their place.
    entries = sorted(_by_fame(release), key=lambda entry: entry.keys[0] not in known)
    uses = name_uses(entries)
    for start in range(0, len(entries), STORED_AT_ONCE):
        with database.write() as db:
            meta.lock(db, "catalog")
            stock(db, domain, entries[start : start + STORED_AT_ONCE], uses=uses)
        progress(min(start + STORED_AT_ONCE, len(entries)), len(entries))
        time.sleep(BREATH)
    packed = release.ratings.to_bytes()  # This takes seconds, so it holds no lock.
    with database.write() as db:
        put_prior(db, packed)


def fill_from_wikidata(
    database: Database,
    domain: Domain,
    release: Release,
    wikidata: Wikidata,
    languages: Sequence[str],
    this_year: int,
    progress: Callable[[int, int], None],
) -> None:
    """The most rated films first. How far it has come is stored with each step."""
    ids = [key.removeprefix("imdb:") for entry in _by_fame(release) for key in entry.keys if key.startswith("imdb:")]
    newest = max((entry.year or 0 for entry in release.entries), default=this_year)
    steps: list[Callable[[], list[Entry]]] = [
        partial(wikidata.released, year, languages) for year in range(min(newest, this_year), this_year + 1)
    ]
    for start in range(0, len(ids), STORED_AT_ONCE):
        steps.append(partial(_details, wikidata, ids[start : start + STORED_AT_ONCE], languages))
    job = hashlib.sha256(repr((ids, languages, this_year)).encode()).hexdigest()[:16]
    with database.read() as db:
        stored_job, _, done = meta.values(db).get("update", "").partition(":")
    for step in range(int(done) if stored_job == job else 0, len(steps)):
        progress(step, len(steps))
        entries = steps[step]()
        with database.write() as db:
            meta.lock(db, "catalog")
            stock(db, domain, entries)
            meta.put(db, "update", f"{job}:{step + 1}" if step + 1 < len(steps) else "")
    progress(len(steps), len(steps))


def _by_fame(release: Release) -> list[Entry]:
    counts = dict(
        zip(release.ratings.keys, np.bincount(release.ratings.items, minlength=len(release.ratings.keys)), strict=True)
    )
    return sorted(release.entries, key=lambda entry: -counts.get(entry.keys[0], 0))


def _details(wikidata: Wikidata, ids: list[str], languages: Sequence[str]) -> list[Entry]:
    """Without a tier of fame, which their ratings tell better."""
    return [
        replace(entry, seen=None)
        for start in range(0, len(ids), BATCH)
        for entry in wikidata.details(ids[start : start + BATCH], languages)
    ]
