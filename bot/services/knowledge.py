"""All that the bot knows at one moment, and how that is kept up to date."""

import threading
from dataclasses import dataclass, replace

import numpy as np

from bot.language.lexicon import Lexicon
from bot.language.people import People
from bot.language.titles import TitleIndex
from bot.services import model_store
from bot.services.catalog import Catalog
from bot.services.datasets import dataset, members_ratings, public_ratings
from bot.services.model_store import Trained
from bot.services.training import train
from bot.services.vocabulary import Vocabulary
from bot.settings import Settings
from recommender import Model, Ratings, fit
from recommender.arrays import Floats
from recommender.default.blend import Blend, prior_residuals
from storage import features, members, meta, ratings
from storage.database import Database, Transaction
from storage.tables import FeatureKind

LOADED_AT_START = 20_000  # members' ratings; more than this join in the background


class Shelf:
    """The catalogue with the model that ranks it, and the indexes that depend on both."""

    def __init__(self, catalog: Catalog, model: Trained, stamp: str, earlier: Shelf | None) -> None:
        self.catalog, self.stamp = catalog, stamp
        self.model = replace(
            model, factors=model.factors.extended(len(catalog)), picker=model.picker.extended(len(catalog))
        )
        self.fame = self.model.picker.popularity
        if earlier and earlier.catalog is catalog and earlier.model.catalog == model.catalog:
            self.titles: TitleIndex = earlier.titles
            self.people: People = earlier.people
        else:
            self.titles = TitleIndex(catalog.names, catalog.titles, catalog.content.years, self.fame)
            self.people = People(catalog.credits, catalog.domain.nicknames, self.titles)


@dataclass(frozen=True)
class Knowledge:
    shelf: Shelf
    revisions: dict[int, int]
    members: Ratings
    residuals: Floats
    blend: Blend
    rival: Model | None  # the host's choice of another method


@dataclass(frozen=True)
class Words:
    version: str
    vocabulary: Vocabulary
    lexicon: Lexicon
    open_bot: bool
    shared: set[int]  # the features that everybody is shown

    def shown_to(self, member_id: int) -> set[int]:
        return self.vocabulary.shown_to(member_id, open_bot=True) if self.open_bot else self.shared


class Library:
    """Hands out the current knowledge. `refresh` builds the next beside it, and swaps it in."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings = database, settings
        self._refreshing = threading.Lock()
        self._words: Words | None = None
        with database.read() as db:
            versions, many = meta.values(db), ratings.count(db) > LOADED_AT_START
        self.current = self._with_members(self._shelf(versions, None), None, skip=many)

    def words(self, db: Transaction, shelf: Shelf) -> Words:
        """As of this transaction, so that a feature typed a moment ago is known."""
        version, words = meta.value(db, "vocabulary"), self._words
        if words is None or words.version != version or words.lexicon.titles is not shelf.titles:
            vocabulary = Vocabulary(features.every(db))
            open_bot = self._settings.access == "open"
            shared = vocabulary.shown_to(0, open_bot=open_bot)
            keys = {key: feature for key, feature in vocabulary.keys.items() if feature in shared}
            lexicon = Lexicon(
                shelf.catalog.domain, keys, set(vocabulary.of_kind(FeatureKind.GENRE)), shelf.titles, shelf.people
            )
            self._words = words = Words(version, vocabulary, lexicon, open_bot, shared)
        return words

    def refresh(self, *, only_catalog: bool = False) -> None:
        with self._refreshing:
            old = self.current
            with self._database.read() as db:
                versions, seen = meta.values(db), sum(old.revisions.values())
                rated = not only_catalog and members.revision_sum(db) != seen
            shelf = self._shelf(versions, old.shelf)
            if shelf is not old.shelf or rated:
                self.current = self._with_members(shelf, old)

    def _shelf(self, versions: dict[str, str], old: Shelf | None) -> Shelf:
        database, settings = self._database, self._settings
        stamp = model_store.stamp(database, settings, versions)
        if old and old.stamp == stamp and old.catalog.version == versions["catalog"]:
            return old
        # The model comes first: a catalogue may be newer than its model, but not older.
        model = model_store.load(database, settings, versions)
        if model is None:
            model = train(database, settings, tune=False)
        with database.read() as db:
            versions = meta.values(db)
            catalog = old.catalog if old and old.catalog.version == versions["catalog"] else Catalog.load(db)
        return Shelf(catalog, model, stamp or model_store.stamp(database, settings, versions), old)

    def _with_members(self, shelf: Shelf, old: Knowledge | None, *, skip: bool = False) -> Knowledge:
        """Reads again only the members whose ratings have changed."""
        catalog, factors = shelf.catalog, shelf.model.factors
        known = old.revisions if old and old.shelf.catalog is catalog else {}
        with self._database.read() as db:
            revisions = {} if skip else members.revisions(db)
            changed = [member for member, revision in revisions.items() if known.get(member) != revision]
            scores = members_ratings(db, changed, catalog, Vocabulary(features.every(db)))
            public = public_ratings(db, catalog, self._settings) if self._settings.method != "default" else None
        residuals = prior_residuals(factors, scores)
        if old and known:
            rows = np.isin(old.members.users, list(revisions.keys() - changed))
            kept = old.members.take(rows)
            residuals = np.concatenate(
                [old.residuals[rows] if old.shelf is shelf else prior_residuals(factors, kept), residuals]
            )
            scores = kept.followed_by(scores)
        blend = Blend(
            factors, dataset(scores, catalog.described, catalog), shelf.model.weights, catalog.firm_features, residuals
        )
        rival = (
            None
            if public is None
            else fit(dataset(scores.joined(public), catalog.content, catalog), self._settings.method)
        )
        return Knowledge(shelf, revisions, scores, residuals, blend, rival)
