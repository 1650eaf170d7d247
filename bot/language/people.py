"""The names of the people behind the items: in full, by surname or by nickname."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.language.english import FILLERS
from bot.language.everyday import EVERYDAY, is_among
from bot.language.titles import TitleIndex
from bot.text import squashed, words

KNOWN_FOR = 4  # well-known items, for one part of a name to be enough


class People:
    def __init__(self, credits: Sequence[tuple[int, str]], nicknames: Mapping[str, str], titles: TitleIndex) -> None:
        self.items: dict[str, list[int]] = defaultdict(list)
        for item, name in credits:
            self.items[name].append(item)
        self._titles, self._credits = titles, credits
        self._full = {squashed(name): name for name in self.items if " " in name}
        self._full |= {squashed(nickname): name for nickname, name in nicknames.items() if name in self.items}
        self._renown = {
            name: sum(map(titles.is_famous, set(items)))
            for name, items in self.items.items()
            if len(items) >= KNOWN_FOR
        }
        self._renowned: dict[str, list[str]] = defaultdict(list)  # by first letter
        for key, name in self._full.items():
            if key and name in self._renown:
                self._renowned[key[0]].append(key)
        self._by_part: dict[str, list[str]] = defaultdict(list)
        for name in self._renown:
            parts = [part for part in words(name) if part != "jr"]
            for part in {*parts[:1], *parts[-1:], "".join(parts[-2:])} - FILLERS - EVERYDAY:
                self._by_part[part].append(name)
        self._long_parts = [part for part in self._by_part if len(part) > 6]
        first_credits = dict(reversed(credits))
        self._makers: dict[str, Counter[str]] = defaultdict(Counter)  # by surname
        for name, count in Counter(first_credits.values()).items():
            self._makers[squashed(name.rpartition(" ")[2])][name] = count

    def makers(self, surname: str) -> list[str]:
        """Who of this name is most often credited first, as a director or an author is."""
        counts = self._makers.get(surname, Counter())
        return [name for name, count in counts.most_common(3) if 4 * count >= max(counts.values())]

    def of(self, item: int) -> list[str]:
        """Relies on the credits being in the order of their items."""
        start, end = (bisect_left(self._credits, (bound, "")) for bound in (item, item + 1))
        return [name for _, name in self._credits[start:end]]

    def has_name(self, word: str) -> bool:
        return word in self._by_part

    def in_full(self, tokens: Sequence[str], start: int) -> tuple[int, list[str]]:
        """The length of the name that starts here, and whose it is."""
        for length in range(min(4, len(tokens) - start), 0, -1):
            if name := self._full.get("".join(tokens[start : start + length])):
                return length, [name]
        return 0, []

    def _part_like(self, word: str) -> str:
        """The part of a name that a long word is a slip of, or else the word."""
        if word in self._by_part or len(word) < 7 or self._titles.times_used(word) or is_among(word, EVERYDAY):
            return word
        near = process.extractOne(word, self._long_parts, scorer=OSA.distance, score_cutoff=1 + len(word) // 11)
        return near[0] if near else word

    def loosely(self, tokens: Sequence[str], start: int) -> tuple[int, list[str]]:
        """The same for a misspelt name, or one part of a name that is not an ordinary word."""
        for length in (3, 2):
            span = tokens[start : start + length]
            key = "".join(span)
            if len(span) < length or span[-1] in FILLERS or len(key) < 8 or not key.isalpha():
                continue
            if near := process.extractOne(
                key, self._renowned.get(key[0], ()), scorer=OSA.distance, score_cutoff=1 + len(key) // 10
            ):
                return length, [self._full[near[0]]]
        for length in (2, 1):
            key = "".join(tokens[start : start + 2]) if length == 2 else self._part_like(tokens[start])
            if names := self._by_part.get(key) or self._by_part.get(key.removesuffix("s")):
                most = max(map(self._renown.__getitem__, names))
                meant = [name for name in names if self._renown[name] > 0.6 * most]
                if most >= KNOWN_FOR and len(meant) < 3 and len(key) > 3 and self._titles.times_used(key) < 2:
                    return min(length, len(tokens) - start), meant
        return 0, []
