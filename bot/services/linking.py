"""Finds the items that a source's entries already have in the catalogue."""

import re
from collections import Counter, defaultdict
from itertools import chain
from typing import Any

from rapidfuzz import fuzz

from bot.language.titles import name_key
from bot.sources.entries import Entry
from bot.text import words
from storage import items
from storage.database import Transaction

LASTING_IDS = "imdb", "wikidata"  # Two different ones are two items, whatever their titles.
_OPTIONAL = re.compile(r"\b(the|an?|episode [ivx\d]+|part (i|1|one)$)\b")


def _names(entry: Entry) -> set[str]:
    return {name_key(name) for name in (entry.title, *entry.aliases)}


def _loose(title: str) -> str:
    """Without the words that one source has and another drops."""
    return name_key(_OPTIONAL.sub("", " ".join(words(title)))) or title


def name_uses(entries: list[Entry]) -> Counter[str]:
    """How many of a source's entries go by each name."""
    return Counter(name for entry in entries for name in _names(entry))


def _has_lasting_id(entry: Entry) -> bool:
    return any(key.startswith(LASTING_IDS) for key in entry.keys)


class Linker:
    def __init__(self, db: Transaction, entries: list[Entry], uses: Counter[str] | None) -> None:
        self._names = list(map(_names, entries))
        self._dated = {(name, entry.year) for entry, names in zip(entries, self._names, strict=True) for name in names}
        self._uses = uses or Counter(chain.from_iterable(self._names))
        self._ids = items.ids_by_key(db, {key for entry in entries for key in entry.keys})
        self._named = items.by_name_keys(db, set(chain.from_iterable(self._names)))
        self._rows = items.by_ids(db, set(self._ids.values()))
        self._keys = items.keys_by_id(db, {row.id for rows in self._named.values() for row in rows})
        self._by_key = [self._keyed(entry, names) for entry, names in zip(entries, self._names, strict=True)]
        self._taken = {row.id for rows in self._by_key for row in rows}
        self._unlinked = defaultdict[tuple[str, int | None], list[Any]](list)
        for row in items.known_only_to_the_pack(db) if any(map(_has_lasting_id, entries)) else ():
            for name in (row.title, *row.aliases):
                self._unlinked[_loose(name), row.year].append(row)

    def items_of(self, place: int, entry: Entry) -> list[Any]:
        """The item to keep comes first. Any others are the same item under another id."""
        namesakes = [
            row
            for name in self._names[place]
            for row in self._named.get(name, ())
            if row.id not in self._taken and self._may_be(row, entry)
        ]
        namesakes.sort(key=lambda row: (row.year != entry.year, row.name_key != name_key(entry.title), row.id))
        typed = [row for row in namesakes if row.member_id is not None or row.id not in self._keys]
        listed = self._by_key[place] or [row for row in namesakes if row not in typed][:1]
        if any(row not in typed for row in listed):
            # It was there to be chosen, so an entry of another year was meant to be another item.
            typed = [row for row in typed if row.year in (None, entry.year)]
        if not any(key.startswith("pack:") for row in listed for key in self._keys.get(row.id, ())):
            listed = [*listed, *self._in_the_pack(entry)]
        found = {row.id: row for row in (*sorted(listed, key=lambda row: (bool(row.member_id), row.id)), *typed)}
        self._taken.update(found)
        return list(found.values())

    def _in_the_pack(self, entry: Entry) -> list[Any]:
        """The pack's item of that year, which may spell the title a little differently."""
        if not self._unlinked or not _has_lasting_id(entry):
            return []
        rows = (
            row for name in (entry.title, *entry.aliases) for row in self._unlinked.get((_loose(name), entry.year), ())
        )
        return [row for row in rows if row.id not in self._taken][:1]

    def _keyed(self, entry: Entry, names: set[str]) -> list[Any]:
        rows = [(key, self._rows[self._ids[key]]) for key in entry.keys if key in self._ids]
        return [row for key, row in rows if key.startswith(LASTING_IDS) or self._resembles(row, entry, names)]

    def _resembles(self, row: Any, entry: Entry, names: set[str]) -> bool:
        """A source may have numbered its items anew, so that an id now stands for a sequel or a remake."""
        if row.name_key in names and row.year == entry.year:
            return True
        if (row.name_key, row.year) in self._dated:
            return False
        known = [name_key(title) for title in (row.title, *row.aliases)]
        close = any(fuzz.partial_ratio(name, other) >= 75 for name in names for other in known)
        return row.name_key in names or (close and abs((row.year or 0) - (entry.year or 0)) <= 2)

    def _may_be(self, row: Any, entry: Entry) -> bool:
        theirs = {key.partition(":")[0]: key for key in self._keys.get(row.id, ())}
        if any(theirs.get(key.partition(":")[0], key) != key for key in entry.keys if key.startswith(LASTING_IDS)):
            return False
        only_one = self._uses[row.name_key] == 1
        if row.year is None or entry.year is None:
            return only_one and len(self._named[row.name_key]) == 1
        return bool(row.year == entry.year or (abs(row.year - entry.year) == 1 and only_one))
