"""Matches the rows of an imported file to the catalogue. It writes nothing, so it holds up nobody."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process

from bot.language.titles import name_key, numbers_in, title_parts
from bot.services.knowledge import Shelf
from bot.sources.exports import Record
from bot.text import words
from storage import items
from storage.database import Database

SAME, DOUBTFUL = 93, 82  # percent alike, among the items of the same year or the next
PROGRESS_EVERY = 2000


@dataclass(frozen=True)
class Matched:
    record: Record
    item: int | None = None
    candidates: tuple[int, ...] = ()  # where it is doubtful; with neither, the catalogue lacks it


class _Matcher:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf, self._years = shelf, shelf.catalog.content.years
        self._names_by_year: dict[float, list[tuple[int, str]]] = defaultdict(list)
        for item, name in shelf.catalog.names:
            self._names_by_year[self._years[item]].append((item, name))
        self._pools: dict[int, tuple[list[int], list[str]]] = {}

    def by_title(self, record: Record) -> Matched:
        titles, year = self._shelf.titles, record.year
        names = list(filter(None, dict.fromkeys([record.title, record.original_title])))
        for name in names:
            found = titles.exact(words(name), year)
            if found.items:
                # Part of a title, as "Star Wars", is enough only with the very year.
                whole = found.items[0] in titles.called(name_key(name)) or self._years[found.items[0]] == year
                return (
                    Matched(record, found.items[0])
                    if found.sure and whole
                    else Matched(record, None, tuple(found.items))
                )
        if year is None:
            near = titles.misspelt(words(record.title))
            return Matched(record, None, tuple(near.items))
        undated = [item for item in titles.called(name_key(record.title)) if np.isnan(self._years[item])]
        return Matched(record, undated[0]) if len(undated) == 1 else self._by_likeness(record, year)

    def _by_likeness(self, record: Record, year: int) -> Matched:
        key = name_key(record.title)
        if year not in self._pools:
            names = [pair for near in (year, year - 1, year + 1) for pair in self._names_by_year.get(near, ())]
            self._pools[year] = [item for item, _ in names], [name_key(name) for _, name in names]
        pool, keys = self._pools[year]
        close = [
            (score, pool[place])
            for near, score, place in process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=DOUBTFUL, limit=3)
            if numbers_in(near) == numbers_in(key)
        ]
        if close and close[0][0] >= SAME and self._years[close[0][1]] == year:
            return Matched(record, close[0][1])
        candidates = [item for _, item in close]
        candidates += [
            item
            for part in title_parts(record.title)
            for item in self._shelf.titles.exact(words(part), year).items
            if self._years[item] == year
        ]
        if len(key) > 7:
            candidates += [
                item for item, near in zip(pool, keys, strict=True) if key in near and self._years[item] == year
            ]
        return Matched(record, None, tuple(dict.fromkeys(candidates))[:3])


def match_records(
    database: Database, shelf: Shelf, records: list[Record], progress: Callable[[int, int], None]
) -> list[Matched]:
    """By id where the catalogue has one, and else by title, original title and year."""
    with database.read() as db:
        by_key = items.ids_by_key(db, {key for record in records for key in record.keys})
    matcher, matches = _Matcher(shelf), []
    for done, record in enumerate(records):
        if done and done % PROGRESS_EVERY == 0:
            progress(done, len(records))
        item = next((by_key[key] for key in record.keys if key in by_key), None)
        matches.append(Matched(record, item) if item else matcher.by_title(record))
    with database.read() as db:
        their_keys = items.keys_by_id(db, {match.item for match in matches if match.item and match.record.keys})
    return [
        Matched(match.record, None, (match.item,))
        if match.item and _other_id(match.record, their_keys.get(match.item, []))
        else match
        for match in matches
    ]


def _other_id(record: Record, keys: list[str]) -> bool:
    ours, theirs = ({key for key in side if key.startswith("imdb:")} for side in (record.keys, keys))
    return bool(ours and theirs and not ours & theirs)
