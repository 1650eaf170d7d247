"""Matches the rows of an imported file to the catalogue. It writes nothing, so it holds up nobody."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import isnan

from rapidfuzz import fuzz, process

from bot.language.titles import name_key, numbers_in, title_parts
from bot.services.knowledge import Shelf
from bot.services.own_entries import AS_TYPED, differ_by_id
from bot.sources.exports import Record
from bot.text import squashed, words
from recommender.arrays import Floats
from storage import items
from storage.database import Database

SAME, DOUBTFUL = 95, 82  # percent alike, among the items of the same year or the next
FURTHEST_YEARS = 3  # A namesake that is further off is another item.
TELLING_LENGTH = 8  # letters, from which one title inside another is no accident
CLEAR_LEAD = 15  # times as often rated
MOST_CANDIDATES = 5
PROGRESS_EVERY = 1000


@dataclass(frozen=True)
class Matched:
    record: Record
    item: int | None = None
    candidates: tuple[int, ...] = ()  # where it is doubtful; with neither, the catalogue lacks it


class _Matcher:
    def __init__(self, shelf: Shelf, ids: dict[str, int]) -> None:
        self._shelf, self._ids, self._years = shelf, ids, shelf.catalog.content.years.tolist()
        self._names, self._of_year = defaultdict[int, list[str]](list), defaultdict[float, list[tuple[int, str]]](list)
        for item, name in shelf.catalog.names:
            self._names[item].append(name)
            self._of_year[self._years[item]].append((item, name))
        self._keyed: dict[int, dict[str, int]] = {}

    def match(self, record: Record) -> Matched:
        known = next((self._ids[key] for key in record.keys if self._is_sound(key, record)), None)
        if known in self._names:
            return Matched(record, known)
        # An id may have come with somebody's own entry, under a title in their language.
        titled = self._by_title(record)
        return Matched(record, known) if known and not titled.item else titled

    def _is_sound(self, key: str, record: Record) -> bool:
        """Another bot's pack may give the same id to another item."""
        return key in self._ids and (not key.startswith("pack:") or self._spelt(self._ids[key], [record.title]))

    def _spelt(self, item: int, names: Iterable[str]) -> bool:
        return not set(map(squashed, names)).isdisjoint(map(squashed, self._names.get(item, ())))

    def _by_title(self, record: Record) -> Matched:
        names = list(filter(None, dict.fromkeys([record.title, record.original_title])))
        called = [self._shelf.titles.called(name_key(name)) for name in names]
        gaps = {item: abs(self._years[item] - (record.year or self._years[item])) for some in called for item in some}
        dated = [item for item, gap in gaps.items() if gap == 0 or not record.year]
        if AS_TYPED in record.keys:
            return Matched(record, dated[0] if record.year and len(dated) == 1 else None)
        near = dated or [item for item, gap in gaps.items() if gap == 1 or isnan(gap)]
        if near:
            # "The Hunt" is not last year's "Hunt", and an original title tells two namesakes apart.
            spelt = [item for item in near if self._spelt(item, names)]
            spelt = [item for item in spelt if all(item in some for some in called if some)] or spelt
            return Matched(record, item) if (item := self._clear_choice(spelt or dated)) else self._doubt(record, near)
        if record.year is None:
            parts, titles = words(record.title), self._shelf.titles
            return self._doubt(record, titles.exact(parts).items or titles.misspelt(parts).items)
        return self._by_likeness(record, record.year, [item for item, gap in gaps.items() if gap <= FURTHEST_YEARS])

    def _clear_choice(self, namesakes: list[int]) -> int | None:
        """The only one, or one so much better known that it is hardly worth a question."""
        fame = self._shelf.fame
        best = max(namesakes, key=fame.__getitem__, default=0)
        return (
            best if best and all(fame[best] > CLEAR_LEAD * fame[item] for item in namesakes if item != best) else None
        )

    def _doubt(self, record: Record, candidates: Sequence[int]) -> Matched:
        ranked = sorted(set(candidates), key=lambda item: (-self._shelf.fame[item], item))
        return Matched(record, None, tuple(ranked[:MOST_CANDIDATES]))

    def _keys_of(self, year: int) -> dict[str, int]:
        if year not in self._keyed:
            self._keyed[year] = {name_key(name): item for item, name in self._of_year.get(year, ())}
        return self._keyed[year]

    def _alike(self, key: str, year: int) -> dict[int, float]:
        keys = self._keys_of(year)
        close = process.extract(key, keys.keys(), scorer=fuzz.ratio, score_cutoff=DOUBTFUL, limit=3)
        return {keys[near]: score for near, score, _ in reversed(close) if numbers_in(near) == numbers_in(key)}

    def _by_likeness(self, record: Record, year: int, namesakes: list[int]) -> Matched:
        key, keys = name_key(record.title), self._keys_of(year)
        alike = self._alike(key, year)
        parts = self._shelf.titles.exact(words(record.title), year).items
        # Such as "Star Wars" for "Star Wars: Episode IV", in the very year.
        begun = [item for item in parts if self._years[item] == year and self._starts(item, record.title)]
        sure = begun or [item for item, score in alike.items() if score >= SAME]
        if len(sure) == 1:
            return Matched(record, sure[0])
        longer = [item for near, item in keys.items() if key in near] if len(key) >= TELLING_LENGTH else []
        shorter = [keys[part] for part in map(name_key, title_parts(record.title)) if part in keys]
        shorter += [keys[key[:end]] for end in range(TELLING_LENGTH, len(key)) if key[:end] in keys]
        close = [*alike, *self._alike(key, year - 1), *self._alike(key, year + 1)]
        return self._doubt(record, [*namesakes, *parts, *longer, *shorter, *close])

    def _starts(self, item: int, title: str) -> bool:
        return any(name_key(name).startswith(name_key(title)) for name in self._names[item])


def match_records(
    database: Database, shelf: Shelf, records: list[Record], progress: Callable[[int, int], None]
) -> list[Matched]:
    """By id where the catalogue has one, and else by title, original title and year."""
    with database.read() as db:
        matcher, matches = _Matcher(shelf, items.ids_by_key(db, {key for record in records for key in record.keys})), []
    for done, record in enumerate(records):
        if done and done % PROGRESS_EVERY == 0:
            progress(done, len(records))
        matches.append(matcher.match(record))
    with database.read() as db:
        keys = items.keys_by_id(db, {item for match in matches if match.record.keys for item in _named(match)})
    years = shelf.catalog.content.years
    proven = [_is_proven(match, keys, years) for match in matches]
    claimed = {match.item for match, sure in zip(matches, proven, strict=True) if sure}
    return [match if sure else _checked(match, keys, claimed) for match, sure in zip(matches, proven, strict=True)]


def _named(match: Matched) -> tuple[int, ...]:
    return (match.item,) if match.item else match.candidates


def _is_proven(match: Matched, keys: dict[int, list[str]], years: Floats) -> bool:
    """By its id, or by its very year with no id against it."""
    if match.item is None:
        return False
    ours, theirs = keys.get(match.item, []), match.record.keys
    dated = match.item < len(years) and years[match.item] == match.record.year
    return not set(ours).isdisjoint(theirs) or (dated and not differ_by_id(ours, theirs))


def _checked(match: Matched, keys: dict[int, list[str]], claimed: set[int | None]) -> Matched:
    """An item that has another id, or that another row of the file is surely about, is a namesake."""
    record = match.record
    free = [item for item in _named(match) if item not in claimed or record.year is None]
    fitting = [item for item in free if not differ_by_id(record.keys, keys.get(item, ()))]
    if match.item:  # Ids are replaced now and then, so the same title and year are still worth a question.
        return match if fitting else Matched(record, None, tuple(free))
    return Matched(record, None, tuple(fitting))
