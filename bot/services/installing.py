"""Puts a domain pack into the database, and keeps a bundled one up to date."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from bot.domain import Domain
from bot.errors import Refusal
from bot.services.home import open_database
from bot.services.stocking import stock
from bot.services.vocabulary import add_features
from bot.settings import Settings
from bot.sources.entries import Entry
from bot.sources.packs import BUNDLED, DEFAULT, Pack, open_pack, read_ratings
from bot.text import squashed
from storage import features, items, meta, ratings
from storage.database import Database, Transaction
from storage.tables import FeatureKind


def _entries(pack: Pack, settings: Settings) -> list[Entry]:
    """The pack's own, over the starter's, whose genres stay because its ratings were learned with them."""
    entries = {entry.keys[0]: entry for entry in (pack.starter_entries() if settings.starter else ())}
    for entry in pack.entries():
        base = entries.get(entry.keys[0], entry)
        aliases = [name for name in dict.fromkeys([*entry.aliases, base.title, *base.aliases]) if name != entry.title]
        entries[entry.keys[0]] = replace(entry, aliases=aliases, genres=base.genres or entry.genres)
    return list(entries.values())


def _version(pack: Pack, settings: Settings) -> str:
    """Empty for a host's own pack, which changes only when they load it again."""
    return f"{pack.path.parent.name}:{pack.fingerprint()}:{settings.starter}" if BUNDLED in pack.path.parents else ""


def _add_synonyms(db: Transaction, domain: Domain) -> None:
    known = add_features(db, [], FeatureKind.LABEL)
    targets = {
        word: known[squashed(name)]
        for name, words in domain.synonyms.items()
        if squashed(name) in known
        for word in words
        if squashed(word) not in known
    }
    add_features(db, targets, FeatureKind.LABEL)
    for feature in features.every(db):
        feature.merged_into = targets.get(feature.name, feature.merged_into)


def install(database: Database, pack: Pack, settings: Settings) -> int:
    """All or nothing. Returns how many items the pack holds."""
    domain, entries = pack.domain, _entries(pack, settings)
    keys = {entry.keys[0] for entry in entries}
    public = read_ratings(pack.path.parent / domain.ratings, domain, keys) if domain.ratings else None
    with database.write() as db:
        meta.lock(db, "catalog")
        old = meta.values(db).get("domain")
        if not old or Domain.model_validate_json(old).noun != domain.noun:
            _clear_shelf(db, old)
        meta.put(db, "domain", domain.model_dump_json())
        meta.put(db, "pack", _version(pack, settings))
        add_features(db, domain.criteria, FeatureKind.CRITERION)
        stock(db, domain, entries, overwrite=True)
        add_features(db, domain.features, FeatureKind.LABEL)
        _add_synonyms(db, domain)
        if public:
            put_prior(db, public.to_bytes())
    return len(entries)


def _clear_shelf(db: Transaction, old_domain: str | None) -> None:
    if old_domain and ratings.count(db):
        raise Refusal(Domain.model_validate_json(old_domain).say("catalog.other_domain"))
    items.clear(db)
    features.clear(db)
    meta.put_blob(db, "prior", b"")
    meta.touch(db, "shelf")


def put_prior(db: Transaction, packed_ratings: bytes) -> None:
    meta.put_blob(db, "prior", packed_ratings)
    meta.touch(db, "catalog")


def bundled_pack(versions: dict[str, str]) -> Pack | None:
    """The one that this database was made from, or will be."""
    name = versions.get("pack", DEFAULT).partition(":")[0]
    return open_pack(name) if name else None


def keep_installed(database: Database, settings: Settings) -> None:
    with database.read() as db:
        versions = meta.values(db)
    if (pack := bundled_pack(versions)) and versions.get("pack") != _version(pack, settings):
        install(database, pack, settings)


@contextmanager
def installed(settings: Settings) -> Iterator[Database]:
    with closing(open_database(settings)) as database:
        keep_installed(database, settings)
        yield database


def stored_domain(db: Transaction) -> Domain:
    return Domain.model_validate_json(meta.value(db, "domain"))
