"""Reads a typed rating. Every stretch of the message is tried as the title, and the one that explains most wins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bot.language.audience import read_children
from bot.language.english import ARTICLES, ASKING, FILLERS, NUMBERS
from bot.language.lexicon import Lexicon
from bot.language.scores import ANY_SCORE, SCORE, Score, score_in
from bot.language.titles import Found, key_of
from bot.language.tokens import BREAK, Reading, Token, plain, rule, tokenise

LONGEST_TITLE = 14
MOST_TOKENS = 80
MOST_GUESSES = 8

_DONE = frozenset(
    [
        "saw",
        "seen",
        "watched",
        "watching",
        "rewatched",
        "rewatch",
        "rewatching",
        "finished",
        "caught",
        "read",
        "reread",
        "rate",
        "rated",
        "rating",
        "give",
        "gave",
        "giving",
        "gives",
        "log",
        "loved",
        "hated",
        "liked",
        "enjoyed",
    ]
)
_PRAISE = frozenset(
    [
        "amazing",
        "awesome",
        "brilliant",
        "fantastic",
        "masterpiece",
        "perfect",
        "superb",
        "excellent",
        "incredible",
        "wonderful",
        "lovely",
        "awful",
        "terrible",
        "rubbish",
        "trash",
        "garbage",
        "boring",
        "meh",
        "mid",
        "overrated",
        "underrated",
        "bad",
        "dull",
        "solid",
        "easy",
        "easily",
        "strong",
        "weak",
        "generous",
        "deserves",
        "deserved",
        "finally",
        "yesterday",
        "last",
        "first",
        "again",
        "cinema",
        "theater",
        "theatre",
        "imax",
        "tv",
        "netflix",
        "plane",
        "imo",
        "tbh",
        "honestly",
        "probably",
        "score",
        "overall",
        "say",
        "holds",
        "slaps",
        "sucked",
        "sucks",
        "ruled",
        "rules",
        "rocks",
        "original",
        "remake",
        "version",
        "went",
        "took",
        "no",
        "not",
        "never",
        "only",
    ]
)
_OPENS = _DONE | frozenset(
    [
        "for",
        "to",
        "of",
        "on",
        "is",
        "but",
        "so",
        "ok",
        "okay",
        "think",
        "thought",
        "say",
        "well",
        "honestly",
        "finally",
        "just",
        "see",
        "score",
        "tonight",
        "night",
        "yesterday",
        "today",
        "original",
        "did",
        "showed",
    ]
)
_CLOSES = _PRAISE - {"last", "first", "no", "not", "never"} | frozenset(
    [
        "was",
        "is",
        "gets",
        "get",
        "got",
        "a",
        "an",
        "with",
        "w",
        "at",
        "on",
        "in",
        "for",
        "and",
        "i",
        "it",
        "its",
        "im",
        "id",
        "ive",
        "we",
        "tonight",
        "today",
        "still",
        "this",
        "last",
        "earlier",
        "from",
        "has",
        "had",
        "by",
        "really",
        "very",
        "so",
        "pretty",
        "maybe",
        "about",
        "like",
        "alone",
        "twice",
        "yet",
        "what",
    ]
)
_WEAK_CLOSERS = frozenset({"a", "an", "at", "on", "in", "for", "and", "from", "by", "with", "last", "this"})
_NOT_A_SCORE = rule(
    rf"(?:\d+|{'|'.join(NUMBERS)}) (?:times|hours?|hrs?|minutes?|mins?|days?|weeks?|months?|years?|yrs?|am|pm|oclock|of us|friends|mates|kids)(?: ago| later)?|"
    r"\d+(?:st|nd|rd|th|x|am|pm|d|k)(?: time| watch| viewing)?|(?:this|that|the|good|great|no|which|new|old|original|first|last|little) one|one of|(?:in|since|from) (?:19|20)\d\d"
)
_FEATURE = rule(rf"(?P<name>[^\W\d]\w*(?: [^\W\d]\w*){{0,3}}?)(?: (?:,|is|was|were|gets|an?))* {SCORE}")
_FEATURE_AFTER = rule(rf"{SCORE} for(?: the| its)? (?P<name>[^\W\d]\w*(?: [^\W\d]\w*){{0,2}})")
_YEAR = rule(r"(?:18|19|20)\d\d")
_COMPANY = rule(r"(?:with|w) (?:my |the |our |a |some )?(?P<who>[^\W\d]\w*)(?= ,|$| \d)")


@dataclass(frozen=True)
class Verdict:
    """What one line says about one item."""

    found: Found
    title: str  # as typed
    year: int | None = None
    score: Score | None = None
    features: dict[str, Score] = field(default_factory=dict)  # by name as typed
    context: str = ""
    says_done: bool = False  # as "saw" or "gave"
    asks: bool = False  # as "something", outside the title
    unexplained: float = 0  # words
    doubtful: bool = False  # the title may go on, or the score may be part of it


def _features(reading: Reading, lexicon: Lexicon) -> dict[str, Score]:
    """A known feature counts anywhere. A new one needs a clause of its own, after the overall score."""
    features = {}
    for match in _FEATURE_AFTER.finditer(reading.text):
        parts = match["name"].split()
        if known := [
            " ".join(parts[:end]) for end in range(len(parts), 0, -1) if "".join(parts[:end]) in lexicon.features
        ]:
            features[known[0]] = score_in(match)
            reading.text = reading.text.replace(match[0], match["name"].replace(known[0], BREAK), 1)
    for match in list(_FEATURE.finditer(reading.text)):
        parts, before = match["name"].split(), reading.text.partition(match[0])[0]
        scored_before = bool(ANY_SCORE.search(before))
        known = [" ".join(parts[start:]) for start in range(len(parts)) if "".join(parts[start:]) in lexicon.features]
        adjacent = match.start("value") == match.end("name") + 1
        scored_after = bool(ANY_SCORE.search(reading.text.partition(match[0])[2]))
        # "Airplane, so funny, 9" scores the whole, and "Avatar visuals 10" does not.
        if (
            known
            and (
                scored_before
                or scored_after
                or features
                or lexicon.features[known[0].replace(" ", "")] in lexicon.criteria
            )
            and (adjacent or " , " not in match[0] or scored_before or features)
        ):
            name = known[0]
        elif (
            scored_before
            and adjacent
            and not {parts[0], parts[-1]} & (FILLERS | _PRAISE | _DONE)
            and before.endswith(", ")
        ):
            name = match["name"]
        else:
            continue
        features[name] = score_in(match)
        reading.text = reading.text.replace(match[0], f"{match['name'].removesuffix(name)} {BREAK}", 1)
    return features


def _context(reading: Reading, lexicon: Lexicon) -> str:
    if read_children(reading).children:
        return lexicon.domain.children
    tokens = reading.text.split()
    for place in range(len(tokens)):
        length, names = lexicon.contexts.at(tokens, place)
        if length and (
            not {"with", "w", "and", "me"}.isdisjoint(tokens[max(place - 3, 0) : place + 3])
            or length > 1
            or tokens[place] == names[0]
        ):
            reading.text = " ".join(tokens[:place] + tokens[place + length :])
            return names[0]
    named = [match["who"] for match in reading.take(_COMPANY)]
    return next((who for who in named if who not in FILLERS and who not in lexicon.wishes and len(who) <= 20), "")


def read_company(text: str, lexicon: Lexicon) -> str:
    """The answer to "who with?": a context of the domain, or a name of the person's own. Empty if it is neither."""
    said = plain(tokenise(text)).removeprefix("with ")
    if len(said.split()) > 4 or not said:
        return ""
    known = _context(Reading(f"with {said}"), lexicon)
    own = len(said.split()) < 3 and len(said) <= 20 and said.replace(" ", "").isalpha()
    return known or said * own


def _ends_cleanly(after: list[str], lexicon: Lexicon) -> bool:
    """Whether what follows cannot be more of a longer title, as "for good" is after "Wicked"."""
    if (
        not after
        or after[0] == BREAK
        or after[0][-1] in "*%"
        or after[0].lstrip("-")[:1].isdigit()
        or after[0] in NUMBERS
    ):
        return True
    if after[0] in _WEAK_CLOSERS:
        following = next((word for word in after[1:] if word not in ARTICLES), BREAK)
        known = following in lexicon.contexts or following in _PRAISE or following in NUMBERS or following[0].isdigit()
        return (
            known
            or following == BREAK
            or (following in FILLERS and following != "good")
            or after[0] == "with"
            or after[1] in _DONE
        )
    return (
        after[0] in _CLOSES
        or lexicon.contexts.at(after, 0)[0] > 0
        or any("".join(after[:n]) in lexicon.features for n in (1, 2, 3))
    )


def _starts_cleanly(before: list[Token]) -> bool:
    if before and before[-1].text in ARTICLES:
        return _starts_cleanly(before[:-1])
    last = before[-1].text if before else BREAK
    return (
        last == BREAK
        or last in _OPENS
        or last[-1] in "*%"
        or "/" in last
        or last == "stars"
        or bool(re.search("['’]s$", before[-1].typed))
        or (len(before) == 1 and last[0].isdigit())
    )


def _around(tokens: list[Token], start: int, end: int, lexicon: Lexicon) -> Verdict:
    """What the message says if this stretch is the title."""
    before, after = tokens[:start], [token.text for token in tokens[end:]]
    if before and re.search("['’]s$", before[-1].typed) and before[-1].text not in FILLERS:
        before = before[:-1]  # The maker's name, as in "Fellini's".
    reading = Reading(f"{plain(before)} , {' '.join(after)}")
    said = set(reading.text.split())
    context = _context(reading, lexicon)
    near = Reading(" ".join([*(token.text for token in before[-2:]), *after[:4]]))
    years = [int(match[0]) for match in near.take(_YEAR)]
    reading.take(_NOT_A_SCORE)
    reading.take(_YEAR)
    features = _features(reading, lexicon)
    scores = [score_in(match) for match in reading.take(ANY_SCORE)]
    explicit = [score for score in scores if score.explicit]
    rest = [
        word
        for word in reading.text.split()
        if word != BREAK and word not in lexicon.fillers and word not in _DONE | _PRAISE
    ]
    rivals = len({score.value for score in explicit or scores}) > 1
    runs_on = len(scores) > 1 and bool(after) and (after[0].isdigit() or after[0] in NUMBERS)
    return Verdict(
        Found([]),
        " ".join(token.typed for token in tokens[start:end]).replace(" ,", ","),
        years[0] if years else None,
        (explicit or scores)[-1] if scores else None,
        features,
        context,
        says_done=not said.isdisjoint(_DONE),
        asks=not said.isdisjoint(ASKING | {"what", "else", "should", "any", "want", "need"}) and not explicit,
        unexplained=len(rest) + max(len(scores) - 1, 0),
        doubtful=rivals or runs_on or not (_starts_cleanly(tokens[:start]) and _ends_cleanly(after, lexicon)),
    )


def _stretches(tokens: list[Token]) -> Iterator[tuple[int, int, list[str]]]:
    words = [token.words for token in tokens]
    for start in range(len(tokens)):
        parts: list[str] = []
        for end in range(start + 1, min(len(tokens), start + LONGEST_TITLE) + 1) if words[start] else ():
            parts = parts + words[end - 1]
            if words[end - 1]:
                yield start, end, parts


def _is_ordinary(parts: list[str], lexicon: Lexicon) -> bool:
    return all(
        part in lexicon.fillers
        or part in _DONE
        or part in _PRAISE
        or part in NUMBERS
        or (part.isdigit() and len(part) < 3)
        for part in parts
    )


def _merit(verdict: Verdict, parts: list[str], lexicon: Lexicon) -> tuple[float, ...]:
    """Higher is better."""
    stray_score = verdict.score is not None and not verdict.score.valid
    faults = verdict.unexplained + 2 * verdict.doubtful + 1.5 * (not verdict.found.items) + 0.5 * stray_score
    named = verdict.found.exact + verdict.found.sure / 2
    return (
        -faults,
        not _is_ordinary(parts, lexicon),
        verdict.found.exact,
        len(parts) if verdict.found.items else -len(parts),
        named,
    )


def read_verdict(line: str, lexicon: Lexicon) -> Verdict | None:
    """None if nothing in the line could be a title."""
    tokens, titles = tokenise(line)[:MOST_TOKENS], lexicon.titles
    stretches, readings = list(_stretches(tokens)), []
    for start, end, parts in stretches:
        if titles.has(key_of(parts)) and not re.fullmatch(r"\d+(\.\d|/(5|10+))", tokens[end - 1].text):
            verdict = _around(tokens, start, end, lexicon)
            found = titles.exact(parts, verdict.year)
            weak = _is_ordinary(parts, lexicon) and verdict.unexplained > 0
            readings.append(
                (
                    replace(
                        verdict,
                        found=found if found.items else Found(titles.exact(parts).items),
                        doubtful=verdict.doubtful or weak,
                    ),
                    parts,
                )
            )
    if not any(
        verdict.found.exact and not verdict.doubtful and not verdict.unexplained and not _is_ordinary(parts, lexicon)
        for verdict, parts in readings
    ):
        readings += _guesses(tokens, stretches, lexicon)
    if not readings:
        return None
    verdict, parts = max(readings, key=lambda reading: _merit(*reading, lexicon))
    return replace(verdict, doubtful=True) if _may_be_a_sequel(verdict, tokens, parts, lexicon) else verdict


def _guesses(
    tokens: list[Token], stretches: list[tuple[int, int, list[str]]], lexicon: Lexicon
) -> Iterator[tuple[Verdict, list[str]]]:
    """The stretches that stand where a title would, searched for as misspelt or unknown ones."""
    texts, guessed = [token.text for token in tokens], 0
    for start, end, parts in stretches:
        span = texts[start:end]
        if guessed == MOST_GUESSES:
            return
        if BREAK in span or span[0] in _DONE | {"just", "finally", "i", "id"} or not re.fullmatch(r"[^\W_]+", span[-1]):
            continue
        if (
            _is_ordinary(parts, lexicon)
            or lexicon.titles.has(key_of(parts))
            or (span[-1] in _CLOSES and span[-1] != "it")
        ):
            continue
        if _starts_cleanly(tokens[:start]) and _ends_cleanly(texts[end:], lexicon):
            guessed += 1
            verdict = _around(tokens, start, end, lexicon)
            found = lexicon.titles.search(parts, verdict.year)
            unknown_words = (
                0 if found.sure else sum(part not in FILLERS for part in parts) * 0.4 + bool(found.items) * 1.4
            )
            yield replace(verdict, found=found, unexplained=verdict.unexplained + unknown_words), parts


def _may_be_a_sequel(verdict: Verdict, tokens: list[Token], parts: list[str], lexicon: Lexicon) -> bool:
    """ "Toy Story 5" may be a new one that the catalogue lacks, and not a score."""
    if verdict.score is None or verdict.score.explicit or verdict.year or verdict.features:
        return False
    number = int(verdict.score.value)
    adjacent = f"{' '.join(parts)} {number}" in " ".join(word for token in tokens for word in token.words or [BREAK])
    return adjacent and (number == 2 or (number > 2 and lexicon.titles.has(key_of([*parts, str(number - 1)]))))
