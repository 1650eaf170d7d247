"""Finds an item by its title, through typos, missing articles and aliases."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.language.english import ARTICLES, NUMBERS, PART_WORDS, ROMAN
from bot.text import words
from recommender.arrays import Floats

WELL_KNOWN = 4000
CLEAR_LEAD = 6.0  # One match wins without a question when it weighs this many times the next.
PART_OF_TITLE, ADDED_ARTICLE, DROPPED_ARTICLE = 0.05, 0.02, 0.1
MOST_CHOICES, MOST_SUGGESTED = 5, 10
SHORT_TITLE = 4  # letters
_DIGITS = {word: str(number) for word, number in (NUMBERS | ROMAN).items()}
_LITTLE_WORDS = ARTICLES | {"of", "and", "in", "to"}
_YEAR_AT_END = re.compile(r"(.*\S)(?:\s{1,3}|\s{0,3}[(\[])((?:18|19|20)\d\d)[)\]]?[.!?]?")
SUBTITLE = re.compile(r": | - | – ")


def key_of(parts: Sequence[str]) -> str:
    parts = parts[len(parts) > 1 and parts[0] in ARTICLES :]
    if len(parts) == 1:  # "Seven" is a title, and "7" is a score.
        return parts[0]
    return "".join([_DIGITS.get(part, part) for part in parts if part not in PART_WORDS])


def name_key(title: str) -> str:
    """The same for "The Godfather: Part II" and "godfather 2"."""
    return key_of(words(title))


def split_year(text: str) -> tuple[str, int | None]:
    match = _YEAR_AT_END.fullmatch(text)
    return (match[1].rstrip(" ,-"), int(match[2])) if match else (text, None)


def title_parts(title: str) -> Iterator[str]:
    """The title on either side of each colon or dash, and its first and last parts together."""
    parts = SUBTITLE.split(title)
    for cut in range(1, len(parts)):
        yield from (" ".join(parts[:cut]), " ".join(parts[cut:]))
    if len(parts) > 2:
        yield f"{parts[0]} {parts[-1]}"


def numbers_in(key: str) -> str:
    return "".join(filter(str.isdigit, key))


@dataclass(frozen=True)
class Found:
    """Candidates, likeliest first."""

    items: list[int]
    sure: bool = False  # the first one is meant
    exact: bool = False  # they go by this name, without a typo


class TitleIndex:
    def __init__(self, names: Iterable[tuple[int, str]], titles: Sequence[str], years: Floats, fame: Floats) -> None:
        """`names` holds every title and alias. The other three are by item."""
        self._titles, self._years, self._fame = titles, years, fame
        self._whole: dict[str, tuple[int, ...]] = {}
        self._partial: dict[str, tuple[int, ...]] = {}
        self._famous = fame >= np.sort(fame)[-min(WELL_KNOWN, len(fame))]
        self._famous_items: list[int] = []
        self._famous_names: list[str] = []
        self._places: dict[str, list[int]] = defaultdict(list)  # where each word stands in those two
        for item, name in names:
            parts = words(name)
            _add(self._whole, key_of(parts), item)
            for part in title_parts(name):
                if len(key := name_key(part)) > 2:  # "Part II" names nothing.
                    _add(self._partial, key, item)
            if self._famous[item]:
                for part in set(parts):
                    self._places[part].append(len(self._famous_items))
                self._famous_items.append(item)
                self._famous_names.append(" ".join(parts))
        # Slips seldom hit both ends of a title, so only keys that share its first or last letter are compared.
        self._by_first: dict[tuple[int, str], list[str]] = defaultdict(list)
        self._by_last: dict[tuple[int, str], list[str]] = defaultdict(list)
        for key in self._whole | self._partial:
            self._by_first[len(key), key[0]].append(key)
            self._by_last[len(key), key[-1]].append(key)

    def is_famous(self, item: int) -> bool:
        return bool(self._famous[item])

    def has(self, key: str) -> bool:
        return key in self._whole or key in self._partial

    def called(self, key: str) -> tuple[int, ...]:
        """The items with exactly this title or alias."""
        return self._whole.get(key, ())

    def times_used(self, word: str) -> int:
        """In how many well-known titles the word stands: a rough dictionary of ordinary words."""
        return len(self._places.get(word, ()))

    def named(self, text: str) -> Found:
        """Only what goes by exactly this name. `text` may end in a year."""
        whole, (name, year) = self.exact(words(text)), split_year(text)
        return whole if whole.items or year is None else self.exact(words(name), year)

    def find(self, text: str) -> Found:
        """`text` may end in a year."""
        name, year = split_year(text)
        whole = self.exact(words(text))
        if whole.items or year is None:
            return whole if whole.items else self.search(words(text))
        dated = self.search(words(name), year)
        if dated.sure or dated.exact:
            return dated
        misspelt = self.misspelt(words(text))
        return misspelt if misspelt.sure else Found(self.search(words(name)).items)

    def search(self, parts: Sequence[str], year: int | None = None) -> Found:
        if (exact := self.exact(parts, year)).items:
            return exact
        near = self.near(parts, year)
        return near if near.items else Found(self._resembling(parts, year))

    def near(self, parts: Sequence[str], year: int | None = None) -> Found:
        """Titles that were misspelt or cut short."""
        contained, misspelt = self.containing(parts, year), self.misspelt(parts, year)
        best = next((found for found in (contained, misspelt) if found.sure), None)
        items = list(dict.fromkeys([*(best.items if best else ()), *contained.items, *misspelt.items]))
        return Found(items[:MOST_CHOICES], sure=best is not None)

    def suggest(self, text: str) -> list[int]:
        """For a title that is still being typed."""
        start = " ".join(words(text))
        names = zip(self._famous_items, self._famous_names, strict=True)
        begun = {item for item, name in names if start and start in name and f" {start}" in f" {name}"}
        ranked = sorted(begun, key=lambda item: -self._fame[item])
        found = self.find(text)
        return list(dict.fromkeys([*found.items, *ranked] if found.exact else [*ranked, *found.items]))[:MOST_SUGGESTED]

    def exact(self, parts: Sequence[str], year: int | None = None) -> Found:
        if not self.has(key := key_of(parts)):
            return Found([])
        found = self._choose(self._weights(key, parts), year)
        return Found(found.items, found.sure, exact=bool(found.items))

    def meant(self, parts: Sequence[str], year: int | None = None) -> Found:
        """As `exact`, but a little-known title is not sure when it is one slip from a well-known one."""
        found, key = self.exact(parts, year), key_of(parts)
        if not found.sure or year or len(key) < 9 or self.is_famous(found.items[0]):
            return found
        near = (item for other, _ in self._near_keys(key, 1) for item in self.called(other))
        rivals = [item for item in dict.fromkeys(near) if self.is_famous(item)]
        return Found([*rivals, *found.items], exact=True) if rivals else found

    def _near_keys(self, key: str, slips: int) -> Iterator[tuple[str, int]]:
        pool: list[str] = []
        for length in range(len(key) - slips, len(key) + slips + 1):
            pool += self._by_first.get((length, key[0]), ())
            pool += self._by_last.get((length, key[-1]), ())
        for near, distance, _ in process.extract(key, pool, scorer=OSA.distance, score_cutoff=slips, limit=24):
            if numbers_in(near) == numbers_in(key):  # Another number is another item, not a typo.
                yield near, distance

    def misspelt(self, parts: Sequence[str], year: int | None = None) -> Found:
        """Never sure of a part of a title, nor of a short title with another letter: "Bluey" is no slip for Blue."""
        key = key_of(parts)
        if not 4 <= len(key) < 120:
            return Found([])
        slips = 1 if len(key) < 9 else 2 if len(key) < 17 else 3
        weights, telling = dict[int, float](), set[int]()
        for near, distance in self._near_keys(key, slips):
            if len(near) > SHORT_TITLE or set(near) == set(key):
                telling.update(self.called(near))
            for item, weight in self._weights(near, parts).items():
                weights.setdefault(item, weight / 20**distance)
        found = self._choose(weights, year)
        sure = found.sure and len(key) > 4 and found.items[0] in telling and self.is_famous(found.items[0])
        return Found(found.items, sure)

    def containing(self, parts: Sequence[str], year: int | None = None) -> Found:
        """Well-known titles that hold these words, as "shawshank" or "harry potter goblet of fire"."""
        telling = [part for part in parts if part not in _LITTLE_WORDS]
        if len("".join(telling)) < 4 or not (places := self._holding(telling)):
            return Found([])
        phrase = " ".join(parts[parts[0] in ARTICLES :])
        unbroken = {place for place in places if f" {phrase} " in f" {self._famous_names[place]} "}
        items = {self._famous_items[place] for place in unbroken or places}
        if unbroken:  # "Breaking Bad" is not the title that merely has those words in its middle.
            ends = (f" {self._famous_names[place].removeprefix('the ')} " for place in unbroken)
            telltale = len(phrase) > 7 and any(
                name.startswith(f" {phrase} ") or name.endswith(f" {phrase} ") for name in ends
            )
        else:
            telltale = len(telling) > 2
        found = self._choose({item: float(self._fame[item]) for item in items}, year)
        return Found(found.items, found.sure and len(items) < 3 and (telltale or len(telling) > 3))

    def _holding(self, parts: Sequence[str]) -> set[int]:
        """The places of the names with all these words. One among several may be misspelt."""
        strange = [part for part in parts if part not in self._places]
        if len(strange) > (len(parts) > 2):
            return set()
        places = set.intersection(*(set(self._places[part]) for part in parts if part not in strange))
        for word in strange:
            places = {place for place in places if _has_slip_of(word, self._famous_names[place])}
        return places

    def _resembling(self, parts: Sequence[str], year: int | None) -> list[int]:
        text, names = " ".join(parts), self._famous_names
        if not 5 <= len(text) < 120:
            return []
        close = process.extract(text, names, scorer=fuzz.ratio, score_cutoff=75, limit=MOST_CHOICES)
        scores = {place: score for _, score, place in close}
        for part in set(parts) - _LITTLE_WORDS:
            for place in self._places.get(part, ()):
                if len(names[place]) > len(text) and (score := fuzz.partial_ratio(text, names[place], score_cutoff=85)):
                    scores[place] = score
        return self._choose({self._famous_items[place]: score for place, score in scores.items()}, year).items

    def _weights(self, key: str, parts: Sequence[str]) -> dict[int, float]:
        shares = dict.fromkeys(self._partial.get(key, ()), PART_OF_TITLE) | dict.fromkeys(self._whole.get(key, ()), 1.0)
        if len(shares) > 1:
            typed_article = parts[0] in ARTICLES
            for item in shares:
                if (self._titles[item].partition(" ")[0].lower() in ARTICLES) != typed_article:
                    # People drop an article far more readily than they add one.
                    shares[item] *= ADDED_ARTICLE if typed_article else DROPPED_ARTICLE
        return {item: share * float(self._fame[item]) for item, share in shares.items()}

    def _choose(self, weights: dict[int, float], year: int | None) -> Found:
        if year is not None:
            # Catalogues differ by a year now and then.
            same = {item: weight for item, weight in weights.items() if self._years[item] == year}
            weights = same or {item: weight for item, weight in weights.items() if abs(self._years[item] - year) == 1}
        items = sorted(weights, key=lambda item: (-weights[item], item))[:MOST_CHOICES]
        return Found(items, len(items) == 1 or (len(items) > 1 and weights[items[0]] >= CLEAR_LEAD * weights[items[1]]))


def _has_slip_of(word: str, name: str) -> bool:
    return word.isalpha() and any(OSA.distance(word, other) <= len(word) // 4 for other in name.split())


def _add(index: dict[str, tuple[int, ...]], key: str, item: int) -> None:
    if key and item not in (known := index.get(key, ())):
        index[key] = (*known, item)
