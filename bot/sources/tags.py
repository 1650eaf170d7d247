"""People's free-form tags, made into feature labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from bot.text import clean, squashed, words

MOST_NEW = 400
SEVERAL = 3  # people, and items, before a tag becomes a new feature; also the votes that give full strength
MOST_PER_ITEM = 15
LEAST_SHARE = 0.1  # of the votes for an item's top tag: on a famous item, somebody has tried every tag

_PLAIN = re.compile(r"[^\W_][\w '&-]{2,29}")  # 30 characters at most, and no room for a link
_PERSONAL_NOTE = re.compile(
    r"\b(i|me|my|netflix|queue|hulu|amazon|prime|imdb|top \d+|afi|criterion|dvd\w*|dvr|vhs|blu ?ray|bd|clv|betamax|tivo"
    r"|(re)?watch\w*|see|seen|own|owned|buy|library|\w*list|collection|favou?rites?|movielens|stars|\w+ movies)\b"
)
_SLUR = re.compile(
    r"\b(nigg\w+|fag(got)?s?|dykes?|trann(y|ies)|shemales?|retard\w*|kikes?|spics?|chinks?|gooks?|wetbacks?|japs?"
    r"|pakis?|coons?|[a-z]*tards|cunts?|whores?|sluts?|bitch\w*|\w*fuck\w*|\w*shit\w*)\b"
)

Tagging = tuple[int, int, str]
"""A person, an item and a tag."""


def labels_from(
    taggings: Iterable[Tagging], vocabulary: Collection[str], barred: Collection[str] = ()
) -> dict[int, dict[str, float]]:
    """Each item's labels: features of `vocabulary`, and the most widely used other tags unless they are `barred`."""
    uses, spellings = _tally(taggings)
    names = {squashed(name): name for name in vocabulary}
    taken = {*names, *map(squashed, barred)}
    names |= _new_names({key: uses[key] for key in uses if key not in taken}, spellings)
    votes = defaultdict[int, Counter[str]](Counter)
    for key, name in names.items():
        for _, item in uses.get(key, ()):
            votes[item][name] += 1
    return {item: _strengths(counts) for item, counts in votes.items()}


def _tally(taggings: Iterable[Tagging]) -> tuple[dict[str, set[tuple[int, int]]], Counter[str]]:
    """Who put each tag on what, however they spelled it, and how common each spelling is."""
    key_of = lru_cache(maxsize=None)(squashed)
    uses, spellings = defaultdict[str, set[tuple[int, int]]](set), Counter[str]()
    for person, item, tag in taggings:
        uses[key_of(tag)].add((person, item))
        spellings[tag.lower()] += 1
    return uses, spellings


def _new_names(uses: Mapping[str, set[tuple[int, int]]], spellings: Counter[str]) -> dict[str, str]:
    commonest = {squashed(spelling): clean(spelling) for spelling, _ in reversed(spellings.most_common())}
    reach = Counter({key: _reach(pairs) for key, pairs in uses.items() if _is_fit(commonest.get(key, ""))})
    return {key: commonest[key] for key, count in reach.most_common(MOST_NEW) if count >= SEVERAL}


def _reach(pairs: set[tuple[int, int]]) -> int:
    """One person's habit reaches no further than one item's fame."""
    return min(len({person for person, _ in pairs}), len({item for _, item in pairs}))


def _is_fit(tag: str) -> bool:
    plain = " ".join(words(tag))
    return bool(_PLAIN.fullmatch(tag)) and not (plain.isdigit() or _PERSONAL_NOTE.search(plain) or _SLUR.search(plain))


def _strengths(votes: Counter[str]) -> dict[str, float]:
    least = LEAST_SHARE * max(votes.values())
    return {name: min(count / SEVERAL, 1) for name, count in votes.most_common(MOST_PER_ITEM) if count >= least}
