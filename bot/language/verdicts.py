"""Reads a typed rating. Each stretch of the line that may be a title is tried, and the one that explains most wins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.language.audience import CHILD_WORDS
from bot.language.edges import DONE, Edge, end_edge, is_named, is_plain, is_score, start_edge
from bot.language.english import ASKING, FILLERS
from bot.language.lexicon import Lexicon
from bot.language.remarks import drop_other_numbers, take_context, take_features
from bot.language.scores import ANY_SCORE, Score, score_in
from bot.language.stretches import Stretch, listed_stretches, stretches
from bot.language.titles import Found, key_of
from bot.language.tokens import BREAK, Reading, Token, plain, rule, tokenise

MOST_TOKENS = 80
MOST_TRIED = 8
CLEAR_LEAD = 0.8  # in merit, of the best title over another in the same line

_YEAR = rule(r"(?:18|19|20)\d\d")
_ASKING = ASKING | {"else", "should", "any", "want", "need", "more", "next", "another", "which"}
_AGE_IN_BRACKETS = re.compile(rf"(?i)\b({'|'.join(sorted(CHILD_WORDS))}|boys?|girls?) ?\((?=\d\d?\b(?![/.]\d))")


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


class _Attempt(NamedTuple):
    merit: float
    stretch: Stretch
    verdict: Verdict
    edge: Edge  # the looser of the two


def read_company(text: str, lexicon: Lexicon) -> str:
    """The answer to "who with?": a context of the domain, or a name of the person's own. Empty if it is neither."""
    said = plain(tokenise(text)).removeprefix("with ")
    if len(said.split()) > 4 or not said:
        return ""
    known = take_context(Reading(f"with {said}"), lexicon)
    own = len(said.split()) < 3 and len(said) <= 20 and said.replace(" ", "").isalpha()
    return known or said * own


def _around(tokens: list[Token], stretch: Stretch, lexicon: Lexicon) -> Verdict:
    """What the line says if this stretch is the title."""
    before, after = tokens[: stretch.start], tokens[stretch.end :]
    if before and re.search("['’]s$", before[-1].typed) and before[-1].text not in FILLERS:
        before = before[:-1]  # The maker's name, as in "Fellini's".
    reading = Reading(f"{plain(before)} {BREAK} {plain(after)}".strip())
    said, context, features, hearsay = set(reading.text.split()), "", {}, False
    if wordy := any(word.isalpha() or (word[0].isdigit() and word[-1].isalpha()) for word in said):
        context, hearsay = take_context(reading, lexicon), drop_other_numbers(reading)
    years = [int(match[0]) for match in reading.take(_YEAR)]
    if wordy:
        features = take_features(reading, lexicon)
    scores = [score_in(match) for match in reading.take(ANY_SCORE)]
    explicit = [score for score in scores if score.explicit]
    rest = [word for word in reading.text.split() if not is_plain(word, lexicon)]
    runs_on = len(scores) > 1 and bool(after) and after[0].text.isdigit() and not score_in_first(after).explicit
    return Verdict(
        Found([]),
        " ".join(token.typed for token in tokens[stretch.start : stretch.end]).replace(" ,", ","),
        years[0] if years else None,
        (explicit or scores)[-1] if scores else None,
        features,
        context,
        says_done=not said.isdisjoint(DONE - {"rated"}) or "i rated" in plain(before),
        asks=not (explicit or said.isdisjoint(_ASKING) or (not said.isdisjoint({"rate", "give", "log"}) and "me" not in said)),
        unexplained=sum(0.3 if lexicon.is_everyday(word) else 1 for word in rest) + max(len(scores) - 1, 0),
        doubtful=hearsay or runs_on or len({score.value for score in explicit or scores}) > 1,
    )


def score_in_first(tokens: list[Token]) -> Score:
    match = ANY_SCORE.match(plain(tokens))
    return score_in(match) if match else Score(0, explicit=False)


def _is_weak(tokens: list[Token], stretch: Stretch, verdict: Verdict, lexicon: Lexicon) -> bool:
    """Whether these may be just words that happen to be a title, as in "loved it" or "my son is 10"."""
    start, end, parts = stretch
    explicit, named = bool(verdict.score and verdict.score.explicit), is_named(tokens, start, end)
    heads_a_score = start == 0 and end_edge(tokens, end, lexicon) is Edge.TIGHT and "was" not in plain(tokens[end:][:1])
    if parts == ["it"]:
        return not (named or verdict.year or (heads_a_score and plain(tokens[end:][:1]) not in {"is", "gets"}))
    if all(part in CHILD_WORDS or part in FILLERS for part in parts) and not CHILD_WORDS.isdisjoint(parts):
        return not (explicit or named or verdict.year or (len(tokens) == end + 1 and parts == ["twins"]))
    if all(is_plain(part, lexicon) or (is_score(part) and len(part) != 3 and len(part) != 4) for part in parts):
        famous = bool(verdict.found.items) and lexicon.titles.is_famous(verdict.found.items[0])
        return not (named or verdict.year) and (verdict.unexplained >= 1 or not famous)
    return False


def _attempt(tokens: list[Token], stretch: Stretch, verdict: Verdict, lexicon: Lexicon) -> _Attempt:
    start, end, parts = stretch
    edges, found = (start_edge(tokens, start, lexicon), end_edge(tokens, end, lexicon)), verdict.found
    # A well-known title of several words is seldom the start of an unknown one, unless a single word follows.
    doubtful = verdict.doubtful or Edge.OPEN in edges or _is_weak(tokens, stretch, verdict, lexicon)
    merit = (
        0.3 * sum(edges)
        + 0.3 * min(len(parts), 4)
        + 0.7 * is_named(tokens, start, end)
        + 0.5 * (start == 0 or tokens[start - 1].text in DONE)
        + (0.7 * lexicon.titles.is_famous(found.items[0]) if found.items else -1.5)
        - (0 if found.exact else 0.5 if found.sure else 0.6 * len(parts) + 0.5)
        - 1.2 * all(is_plain(part, lexicon) or (is_score(part) and len(part) < 3) for part in parts)
        - 2.5 * doubtful
        - verdict.unexplained
    )
    return _Attempt(merit, stretch, replace(verdict, doubtful=doubtful), min(edges))


def _exact(tokens: list[Token], stretch: Stretch, lexicon: Lexicon) -> _Attempt:
    verdict = _around(tokens, stretch, lexicon)
    found = lexicon.titles.exact(stretch.parts, verdict.year)
    found = found if found.items else Found(lexicon.titles.exact(stretch.parts).items)
    return _attempt(tokens, stretch, replace(verdict, found=found), lexicon)


def _guesses(tokens: list[Token], lexicon: Lexicon, around: Stretch | None) -> Iterator[_Attempt]:
    """The stretches that stand where a title would, as misspelt or unknown ones. Given a title, only longer ones."""
    tried, titles = 0, lexicon.titles
    for stretch in stretches(tokens):
        start, end, parts = stretch
        span = [token.text for token in tokens[start:end]]
        if tried == MOST_TRIED or BREAK in span or span[0] in DONE or (around and not stretch.holds(around)):
            continue
        if all(is_plain(part, lexicon) or is_score(part) for part in parts) or titles.has(key_of(parts)):
            continue
        if start_edge(tokens, start, lexicon) and end_edge(tokens, end, lexicon):
            real_word = len(parts) == 1 and lexicon.is_everyday(parts[0])
            found = Found([]) if real_word else titles.near(parts)
            if found.sure or not (around or real_word or span[0] in {"just", "finally", "i", "id"} or _trails(span)):
                tried += 1
                verdict = _around(tokens, stretch, lexicon)
                dated = titles.near(parts, verdict.year) if verdict.year and found.items else found
                yield _attempt(tokens, stretch, replace(verdict, found=dated if dated.items else Found(found.items)), lexicon)


def _trails(span: list[str]) -> bool:
    return span[-1] in {"a", "an", "was", "is", "gets", "with", "the", "my", "and"} or not span[-1].isalnum()


def _may_be_a_sequel(verdict: Verdict, tokens: list[Token], stretch: Stretch, lexicon: Lexicon) -> bool:
    """ "Toy Story 5" may be a new one that the catalogue lacks, and not a score."""
    if verdict.score is None or verdict.score.explicit or verdict.year or verdict.features:
        return False
    number = int(verdict.score.value)
    adjacent = plain(tokens[stretch.end : stretch.end + 1]) == str(number)
    return adjacent and (number == 2 or (number > 2 and lexicon.titles.has(key_of([*stretch.parts, str(number - 1)]))))


def read_verdict(line: str, lexicon: Lexicon, *, guess: bool = True) -> Verdict | None:
    """None if nothing in the line could be a title. Without `guess`, only titles spelt in full are seen."""
    every = tokenise(_AGE_IN_BRACKETS.sub(r"\1 aged ", line) if "(" in line else line)
    tokens = every[:MOST_TOKENS]
    listed = listed_stretches(tokens, lexicon.titles)
    bounded = [s for s in listed if start_edge(tokens, s.start, lexicon) and end_edge(tokens, s.end, lexicon)]
    # A number that closes the line is its score whenever there is another title to go with it.
    likely = [s for s in bounded if not (s.start and is_score(plain(tokens[s.start : s.end]).replace(" ", "")) and len(s.parts[0]) < 3 and len(s.parts) == 1)]
    attempts = [_exact(tokens, stretch, lexicon) for stretch in (likely or listed)[:MOST_TRIED]]
    best = max(attempts, key=lambda attempt: attempt.merit, default=None)
    trusted = best is not None and not best.verdict.doubtful and best.verdict.unexplained < 1
    if best and trusted and best.edge is not Edge.TIGHT:
        attempts += _guesses(tokens, lexicon, best.stretch)
    elif guess and not trusted:
        attempts += _guesses(tokens, lexicon, None)
    elif best and best.edge is not Edge.TIGHT and not best.verdict.doubtful:
        attempts += _guesses(tokens, lexicon, best.stretch)
    if not attempts:
        return None
    best = max(attempts, key=lambda attempt: attempt.merit)
    verdict = _with_rivals(best, attempts)
    unsure = len(every) > MOST_TOKENS or _may_be_a_sequel(verdict, tokens, best.stretch, lexicon)
    return replace(verdict, doubtful=True) if unsure else verdict


def _with_rivals(best: _Attempt, attempts: list[_Attempt]) -> Verdict:
    """Offers the titles inside one that is unknown, and asks if the line names another about as plausibly."""
    found = best.verdict.found
    others = [other for other in attempts if other is not best and other.verdict.found.sure]
    if found.sure:
        rivals = [o for o in others if not o.stretch.overlaps(best.stretch) and o.merit > best.merit - CLEAR_LEAD and o.stretch.parts[0] not in DONE]
    else:
        rivals = [other for other in others if best.stretch.holds(other.stretch) and not found.exact]
    items = list(dict.fromkeys([*found.items, *(rival.verdict.found.items[0] for rival in rivals)]))
    return best.verdict if items == found.items else replace(best.verdict, found=Found(items, exact=found.exact))
