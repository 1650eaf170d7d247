"""The words of one domain and its vocabulary, ready for reading messages."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.domain import Domain
from bot.language.certificates import Certificates
from bot.language.english import CONTRASTS, DECADES, FILLERS, NEGATIONS, NUMBERS, SOFTENERS, word_set
from bot.language.everyday import EVERYDAY, is_among
from bot.language.people import People
from bot.language.titles import TitleIndex
from bot.language.tokens import rule
from bot.language.young import CHILD_WORDS
from bot.text import squashed, words

LONGEST_PHRASE = 5
_VOWEL = re.compile("[aeiouy]")
GRAMMAR = word_set(
    "minutes mins minute hours hour under before after shorter longer newer older recent obscure watchlist "
    "rewatch asleep little tens thousands"
)


class Phrases[Meaning]:
    """Phrases that are found however they are spaced or hyphenated, in the singular or the plural."""

    def __init__(self, meanings: Iterable[tuple[str, Meaning]]) -> None:
        self._meanings: dict[str, list[Meaning]] = {}
        for phrase, meaning in meanings:
            self._meanings.setdefault(squashed(phrase), []).append(meaning)
        for key, found in list(self._meanings.items()):
            for form in (f"{key}s", key.removesuffix("s"), re.sub("y$", "ies", key), re.sub("oes$", "o", key)):
                if len(form) > 2 and form not in FILLERS:
                    self._meanings.setdefault(form, found)
        self._openings = {key[:length] for key in self._meanings for length in range(1, len(key) + 1)}

    def __iter__(self) -> Iterator[str]:
        return iter(self._meanings)

    def __contains__(self, key: object) -> bool:
        return key in self._meanings

    def at(self, tokens: Sequence[str], start: int) -> tuple[int, list[Meaning]]:
        """The length and the meanings of the longest phrase that starts here."""
        if start >= len(tokens) or tokens[start] not in self._openings:
            return 0, []
        for length in range(min(LONGEST_PHRASE, len(tokens) - start), 0, -1):
            if meanings := self._meanings.get("".join(tokens[start : start + length])):
                return length, meanings
        return 0, []


def _is_slip(word: str, meant: str, distance: int) -> bool:
    """In a short word, another first letter or another consonant mostly makes another word."""
    if sorted(word) == sorted(meant):
        return True
    if word[0] != meant[0]:
        return distance == 1 and len(word) > 6
    same_consonants = len(word) == 5 and _VOWEL.sub("a", word) == _VOWEL.sub("a", meant)
    return len(word) > 5 or len(meant) != len(word) or same_consonants


class Lexicon:
    def __init__(
        self, domain: Domain, features: Mapping[str, int], genres: Collection[int], titles: TitleIndex, people: People
    ) -> None:
        """`features` maps each squashed name and synonym to its feature."""
        self.domain, self.features, self.genres, self.titles, self.people = domain, features, genres, titles, people
        self.criteria = self.ids(domain.criteria)
        # An entry such as "roughly animation" lists words for which that feature is only the nearest thing.
        asks, self.rough = list[tuple[str, int]](), dict[str, int]()
        for name, asked in domain.asks.items():
            meanings = [(word, feature) for feature in self.ids([name.removeprefix("roughly ")]) for word in asked]
            asks += meanings
            self.rough.update(meanings if name.startswith("roughly ") else ())
        self.warnings = self.ids(domain.warnings)
        self.wishes = Phrases([*((key, feature) for key, feature in features.items() if key not in FILLERS), *asks])
        # An entry such as "no animation" lists words that refuse a feature.
        self.refusals = [
            (rule(*(" ".join(words(phrase)) for phrase in asked)), name)
            for name, asked in domain.asks.items()
            if name.startswith("no ")
        ]
        self.contexts = Phrases((word, name) for name, others in domain.contexts.items() for word in (name, *others))
        self.related = {
            feature: self.ids(others) for name, others in domain.related.items() for feature in self.ids([name])
        }
        self.nouns = (
            frozenset(words(" ".join([domain.noun, domain.nouns, domain.verb, domain.done, *domain.other_words])))
            - FILLERS
        )
        self.fillers = FILLERS | self.nouns
        self.tagged = {
            form: f"{form}_" for noun in self.nouns if f"{noun}s" in self.nouns for form in (noun, f"{noun}s")
        }
        self.for_older = self.ids(domain.age_floors)
        self.certificates = Certificates(domain.age_caps)
        grammar = NEGATIONS | SOFTENERS | CONTRASTS | NUMBERS.keys() | GRAMMAR | CHILD_WORDS
        self._known = self.fillers | grammar | {*self.wishes, *self.contexts}
        phrases = (
            phrase
            for table in (domain.asks, domain.synonyms, domain.contexts)
            for row in table.values()
            for phrase in row
        )
        self._in_phrases = frozenset(words(" ".join([*phrases, *domain.features])))
        self._spellings = sorted(word for word in self._known | self._in_phrases | DECADES.keys() if len(word) > 3)
        self.corrected = lru_cache(4096)(self._corrected)

    def ids(self, names: Iterable[str]) -> list[int]:
        return [self.features[key] for key in map(squashed, names) if key in self.features]

    def is_everyday(self, word: str) -> bool:
        return word in self._known or word in self._in_phrases or is_among(word, EVERYDAY) or is_among(word, FILLERS)

    def _corrected(self, word: str) -> str:
        """The word that was meant, unless this one is a real word or a name."""
        if self.is_everyday(word) or len(word) < 4 or not word.isalpha() or self.people.has_name(word):
            return word
        if (single := re.sub(r"(.)\1+", r"\1", word)) in self._known and not self.titles.times_used(word):
            return single  # "pleaseee"
        if word.endswith(("i", "ie")) and (adjective := f"{word.rstrip('ie')}y") in self.wishes:
            return adjective  # "scarie"
        close = process.extract(word, self._spellings, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7), limit=6)
        likely = [
            (distance, near in self.fillers, -len(near), near)
            for near, distance, _ in close
            if _is_slip(word, near, distance)
        ]
        return min(likely)[-1] if likely and not self.titles.times_used(word) else word
