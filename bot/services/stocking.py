"""Brings entries from any source into the catalogue. An item keeps its id, so every rating stays on the same item."""

from collections import Counter
from itertools import chain
from typing import Any

from rapidfuzz import fuzz

from bot.domain import Domain
from bot.language.titles import name_key
from bot.services.opinions import move_item
from bot.services.vocabulary import add_features
from bot.sources.entries import Entry
from bot.text import squashed
from storage import items, meta
from storage.database import Transaction
from storage.tables import FeatureKind

Fields = dict[str, Any]
LASTING_IDS = "imdb", "wikidata"  # Two different ones are two items, whatever their titles.


def fields_of(entry: Entry, feature_ids: dict[str, int]) -> Fields:
    return {
        "title": entry.title,
        "name_key": name_key(entry.title),
        **{name: getattr(entry, name) for name in ("year", "age", "minutes", "seen", "liked", "aliases", "facts")},
        "genres": [feature_ids[squashed(genre)] for genre in entry.genres],
        "labels": {str(feature_ids[squashed(name)]): strength for name, strength in entry.labels.items()},
        "member_id": None,
    }


def _floor(names: list[str], domain: Domain) -> int:
    return max((domain.age_floors.get(name, 0) for name in names), default=0)


def _combined(first: Fields, second: Fields, domain: Domain) -> Fields:
    """`first` wins wherever it says anything, except that the stricter certificate does."""
    fields = {name: value if first[name] in (None, []) else first[name] for name, value in second.items()}
    fields["aliases"] = [
        name
        for name in dict.fromkeys([*first["aliases"], second["title"], *second["aliases"]])
        if name != first["title"]
    ]
    fields["labels"] = second["labels"] | first["labels"]
    stricter = {
        fact: values
        for fact, values in second["facts"].items()
        if _floor(values, domain) > _floor(first["facts"].get(fact, []), domain)
    }
    return fields | {"facts": second["facts"] | first["facts"] | stricter, "member_id": None}


def _names(entry: Entry) -> set[str]:
    return {name_key(name) for name in (entry.title, *entry.aliases)}


def name_uses(entries: list[Entry]) -> Counter[str]:
    """How many of a source's entries go by each name."""
    return Counter(name for entry in entries for name in _names(entry))


class _Matcher:
    """Finds the items that an entry already has in the catalogue."""

    def __init__(self, db: Transaction, entries: list[Entry], uses: Counter[str] | None) -> None:
        self._names = list(map(_names, entries))
        self._uses = uses or Counter(chain.from_iterable(self._names))
        self._ids = items.ids_by_key(db, {key for entry in entries for key in entry.keys})
        self._named = items.by_name_keys(db, set(chain.from_iterable(self._names)))
        self._rows = items.by_ids(db, set(self._ids.values()))
        self._keys = items.keys_by_id(db, {row.id for rows in self._named.values() for row in rows})
        self._by_key = [self._keyed(entry, names) for entry, names in zip(entries, self._names, strict=True)]
        self._taken = {row.id for rows in self._by_key for row in rows}

    def _keyed(self, entry: Entry, names: set[str]) -> list[Any]:
        rows = [(key, self._rows[self._ids[key]]) for key in entry.keys if key in self._ids]
        trusted = [row for key, row in rows if key.startswith(LASTING_IDS) or _resembles(row, entry, names)]
        return sorted({row.id: row for row in trusted}.values(), key=lambda row: (row.member_id is not None, row.id))

    def matches(self, place: int, entry: Entry) -> list[Any]:
        """The item to keep comes first. Any others are the same item under another id."""
        namesakes = [
            row
            for name in self._names[place]
            for row in self._named.get(name, ())
            if row.id not in self._taken and self._may_be(row, entry)
        ]
        namesakes.sort(key=lambda row: (row.year != entry.year, row.name_key != name_key(entry.title), row.id))
        listed = self._by_key[place] or [row for row in namesakes if row.member_id is None][:1]
        found = listed + [row for row in namesakes if row.member_id is not None]
        self._taken.update(row.id for row in found)
        return found

    def _may_be(self, row: Any, entry: Entry) -> bool:
        theirs = {key.partition(":")[0]: key for key in self._keys.get(row.id, ())}
        if any(theirs.get(key.partition(":")[0], key) != key for key in entry.keys if key.startswith(LASTING_IDS)):
            return False
        only_one = self._uses[row.name_key] == 1
        if row.year is None or entry.year is None:
            return only_one and len(self._named[row.name_key]) == 1
        return bool(row.year == entry.year or (abs(row.year - entry.year) == 1 and only_one))


def _resembles(row: Any, entry: Entry, names: set[str]) -> bool:
    """A source may have numbered its items anew."""
    if row.name_key in names:
        return bool(abs((row.year or 0) - (entry.year or 0)) <= 5 or not row.year or not entry.year)
    close = any(
        fuzz.partial_ratio(name, name_key(known)) >= 75 for name in names for known in (row.title, *row.aliases)
    )
    return close and abs((row.year or 0) - (entry.year or 0)) <= 2


def stock(
    db: Transaction, domain: Domain, entries: list[Entry], *, overwrite: bool = False, uses: Counter[str] | None = None
) -> list[int]:
    """Returns each entry's item. What the catalogue already says stays, unless `overwrite` is set.

    Where the entries are one part of a source, `uses` are the `name_uses` of the whole.
    """
    meta.touch(db, "catalog")
    add_features(db, dict.fromkeys(genre for entry in entries for genre in entry.genres), FeatureKind.GENRE)
    feature_ids = add_features(db, dict.fromkeys(name for entry in entries for name in entry.labels), FeatureKind.LABEL)
    matcher, ids, fresh, updates, duplicates = (
        _Matcher(db, entries, uses),
        list[int](),
        list[Fields](),
        list[Fields](),
        [],
    )
    for place, entry in enumerate(entries):
        fields, (kept, *others) = fields_of(entry, feature_ids), matcher.matches(place, entry) or [None]
        held = {name: getattr(kept, name) for name in fields} if kept else fields
        if kept:
            fields = _combined(fields, held, domain) if overwrite or kept.member_id else _combined(held, fields, domain)
        if fields["age"] is not None:
            names = [*entry.genres, *(value for values in fields["facts"].values() for value in values)]
            fields["age"] = max(fields["age"], _floor(names, domain))
        if not kept:
            fresh.append(fields)
        elif fields != held:
            updates.append(fields | {"id": kept.id})
        ids.append(kept.id if kept else 0)
        duplicates += [(other.id, kept.id) for other in others if other and kept]
    new_ids = iter(items.insert_many(db, fresh))
    ids = [item or next(new_ids) for item in ids]
    items.update_many(db, updates)
    for duplicate, item in duplicates:
        merge_items(db, duplicate, item)
    items.put_keys(db, {key: item for entry, item in zip(entries, ids, strict=True) for key in entry.keys})
    return ids


def merge_items(db: Transaction, old: int, new: int) -> None:
    move_item(db, old, new)
    items.redirect(db, old, new)
    meta.touch(db, "catalog")
