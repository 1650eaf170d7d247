"""Reads a typed rating. Every stretch of the message is tried as the title, and the one that explains most wins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bot.language.edges import CLOSES, DONE, PRAISE, ends_cleanly, starts_cleanly
from bot.language.english import ASKING, FILLERS, NUMBERS
from bot.language.lexicon import Lexicon
from bot.language.remarks import take_context, take_features
from bot.language.scores import ANY_SCORE, Score, score_in
from bot.language.titles import Found, key_of
from bot.language.tokens import BREAK, Reading, Token, plain, rule, tokenise

LONGEST_TITLE = 14
MOST_TOKENS = 80
MOST_GUESSES = 8

_NOT_A_SCORE = rule(
    rf"(?:\d+|{'|'.join(NUMBERS)}) (?:times|hours?|hrs?|minutes?|mins?|days?|weeks?|months?|years?|yrs?|am|pm|"
    r"oclock|of us|friends|mates|kids)(?: ago| later)?",
    r"\d+(?:st|nd|rd|th|x|am|pm|d|k)(?: time| watch| viewing)?",
    r"(?:this|that|the|good|great|no|which|new|old|original|first|last|little) one",
    r"one of",
    r"(?:in|since|from) (?:19|20)\d\d",
)
_YEAR = rule(r"(?:18|19|20)\d\d")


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


def read_company(text: str, lexicon: Lexicon) -> str:
    """The answer to "who with?": a context of the domain, or a name of the person's own. Empty if it is neither."""
    said = plain(tokenise(text)).removeprefix("with ")
    if len(said.split()) > 4 or not said:
        return ""
    known = take_context(Reading(f"with {said}"), lexicon)
    own = len(said.split()) < 3 and len(said) <= 20 and said.replace(" ", "").isalpha()
    return known or said * own


def _around(tokens: list[Token], start: int, end: int, lexicon: Lexicon) -> Verdict:
    """What the message says if this stretch is the title."""
    before, after = tokens[:start], [token.text for token in tokens[end:]]
    if before and re.search("['’]s$", before[-1].typed) and before[-1].text not in FILLERS:
        before = before[:-1]  # The maker's name, as in "Fellini's".
    reading = Reading(f"{plain(before)} , {' '.join(after)}")
    said = set(reading.text.split())
    context = take_context(reading, lexicon)
    near = Reading(" ".join([*(token.text for token in before[-2:]), *after[:4]]))
    years = [int(match[0]) for match in near.take(_YEAR)]
    reading.take(_NOT_A_SCORE)
    reading.take(_YEAR)
    features = take_features(reading, lexicon)
    scores = [score_in(match) for match in reading.take(ANY_SCORE)]
    explicit = [score for score in scores if score.explicit]
    rest = [
        word
        for word in reading.text.split()
        if word != BREAK and word not in lexicon.fillers and word not in DONE | PRAISE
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
        says_done=not said.isdisjoint(DONE),
        asks=not said.isdisjoint(ASKING | {"what", "else", "should", "any", "want", "need"}) and not explicit,
        unexplained=len(rest) + max(len(scores) - 1, 0),
        doubtful=rivals or runs_on or not (starts_cleanly(tokens[:start]) and ends_cleanly(after, lexicon)),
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
        or part in DONE
        or part in PRAISE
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
    verdict, parts = max(readings, key=lambda reading: _merit(reading[0], reading[1], lexicon))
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
        if BREAK in span or span[0] in DONE | {"just", "finally", "i", "id"} or not re.fullmatch(r"[^\W_]+", span[-1]):
            continue
        if (
            _is_ordinary(parts, lexicon)
            or lexicon.titles.has(key_of(parts))
            or (span[-1] in CLOSES and span[-1] != "it")
        ):
            continue
        if starts_cleanly(tokens[:start]) and ends_cleanly(texts[end:], lexicon):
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
