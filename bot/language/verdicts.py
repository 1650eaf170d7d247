"""Reads a typed rating. Each stretch of the line that may be a title is tried, and the one that explains most wins."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from bot.language.edges import DONE, Edge, end_edge, is_named, is_plain, is_possessive, is_score, start_edge
from bot.language.english import ASKING, FILLERS, NUMBERS, word_set
from bot.language.lexicon import Lexicon
from bot.language.remarks import take_remarks
from bot.language.scores import Score
from bot.language.stretches import Stretch, listed_stretches, stretches
from bot.language.titles import Found, key_of
from bot.language.tokens import BREAK, Reading, Token, plain, rule, tokenise
from bot.language.young import CHILD_WORDS

MOST_TOKENS = 80
MOST_TRIED = 8
CLEAR_LEAD = 0.8  # in merit, of the best title over another in the same line

_SAYS_DONE = rule(
    *sorted(DONE - {"rated", "give", "liked", "loved", "enjoyed", "adored", "hated"}),
    "i rated|took|showed|score for|rating for",
    r"(?:^|(?:i|we|all|both|really|absolutely|,) )(?:liked|loved|enjoyed|adored|hated)",
    "give(?! (?:to )?(?:me|us))",
)
_ASKS = rule(
    *sorted(ASKING),
    r"^(?:more )?like ,|^(?:what|which) (?!an? )\w+|but for|if (?:you|i) \w+|else|should|any|next|another|which|"
    r"more (?:of|like|please|pls)|"
    r"(?:want|"
    r"need)(?! to (?:rate|give|log))",
)
_NEVER_FIRST, _NEVER_LAST = word_set("just finally i id"), word_set("a an was is gets with the my and")
_QUOTES = word_set("gave gives rated rates scored says said")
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
    leads: bool = False  # the title opens the line
    says_done: bool = False  # as "saw" or "gave"
    asks: bool = False  # as "something", outside the title
    unexplained: float = 0  # words
    doubtful: bool = False  # the title may go on, or the score may be part of it
    quoted: bool = False  # a score is somebody else's
    torn: bool = False  # there are two scores, and `score` is only the last


class _Attempt(NamedTuple):
    merit: float
    stretch: Stretch
    verdict: Verdict
    edge: Edge  # the looser of the two
    in_passing: bool  # everyday words, and nothing sets them apart as a title


def read_company(text: str, lexicon: Lexicon) -> str:
    """The answer to "who with?": a context of the domain, or a name of the person's own. Empty if it is neither."""
    said = plain(tokenise(text)).removeprefix("with ")
    if len(said.split()) > 4 or not said:
        return ""
    known = take_remarks(Reading(f"with {said}"), lexicon).context
    own = len(said.split()) < 3 and len(said) <= 20 and said.replace(" ", "").isalpha()
    return known or said * own


def _around(tokens: list[Token], stretch: Stretch, lexicon: Lexicon) -> Verdict:
    """What the line says if this stretch is the title."""
    before, after = tokens[: stretch.start], tokens[stretch.end :]
    if before and is_possessive(before[-1]) and before[-1].text not in FILLERS:
        before = before[:-1]  # The maker's name, as in "Fellini's".
    reading = Reading(f"{plain(before)} {BREAK} {plain(after)}".strip())
    asks, says_done = bool(_ASKS.search(reading.text)), bool(_SAYS_DONE.search(reading.text))
    remarks = take_remarks(reading, lexicon)
    scores = remarks.scores
    explicit = [score for score in scores if score.explicit]
    rest = [word for word in reading.text.split() if not is_plain(word, lexicon)]
    # In "Alien 5 8/10", the 5 may belong to the title.
    runs_on = (
        len(scores) > 1
        and plain(after[:1]).isdigit()
        and f"{scores[0].value:g}" == after[0].text
        and not scores[0].explicit
    )
    torn = len({score.value for score in explicit or scores}) > 1
    return Verdict(
        Found([]),
        " ".join(token.typed for token in tokens[stretch.start : stretch.end]).replace(" ,", ","),
        remarks.year,
        (explicit or scores)[-1] if scores else None,
        remarks.features,
        remarks.context,
        leads=stretch.start == 0,
        says_done=says_done,
        asks=asks and not (scores and not before and end_edge(tokens, stretch.end, lexicon) is Edge.TIGHT),
        unexplained=sum(0.3 if lexicon.is_everyday(word) else 1 for word in rest) + max(len(scores) - 1, 0),
        doubtful=remarks.hearsay or remarks.quoted or runs_on or torn,
        quoted=remarks.quoted,
        torn=torn or (remarks.quoted and len({score.value for score in scores}) > 1),
    )


def _says_nothing(words: list[str], lexicon: Lexicon) -> bool:
    return all(is_plain(word, lexicon) or word in NUMBERS or (is_score(word) and len(word) < 3) for word in words)


def _is_weak(tokens: list[Token], stretch: Stretch, verdict: Verdict, lexicon: Lexicon) -> bool:
    """Whether these may be just words that happen to be a title, as in "loved it" or "my son is 10"."""
    start, end, parts = stretch
    young = not CHILD_WORDS.isdisjoint(parts) and all(part in CHILD_WORDS or part in FILLERS for part in parts)
    if verdict.year or (is_named(tokens, start, end) and (verdict.says_done or not young)):
        return False
    heads_a_score = start == 0 and end < len(tokens) and (tokens[end].text == BREAK or is_score(tokens[end].text))
    if parts[-1] in DONE and len(parts) == 1 and end_edge(tokens, end, lexicon) is not Edge.TIGHT:
        return True  # "just saw it"
    if parts == ["it"]:
        return not heads_a_score
    famous = bool(verdict.found.items) and lexicon.titles.is_famous(verdict.found.items[0])
    if young:
        explicit = verdict.score is not None and verdict.score.explicit and verdict.score.value.is_integer()
        return not (explicit or (famous and heads_a_score and parts[-1] not in lexicon.contexts))
    return _says_nothing(parts, lexicon) and (verdict.unexplained >= 1 or not (famous or heads_a_score))


def _attempt(tokens: list[Token], stretch: Stretch, verdict: Verdict, lexicon: Lexicon) -> _Attempt:
    """Merit is counted in words explained."""
    start, end, parts = stretch
    edges, found = (start_edge(tokens, start, lexicon), end_edge(tokens, end, lexicon)), verdict.found
    doubtful = verdict.doubtful or Edge.OPEN in edges or _is_weak(tokens, stretch, verdict, lexicon)
    named, leads = is_named(tokens, start, end), start == 0 or tokens[start - 1].text in DONE
    in_passing = not named and not leads and all(map(lexicon.is_everyday, parts))
    merit = (
        0.3 * (sum(edges) + min(len(parts), 4))
        + 0.7 * named
        + 0.5 * leads
        + (0.7 * lexicon.titles.is_famous(found.items[0]) if found.items else -1.5)
        - (0 if found.exact else 0.5 if found.sure else 0.5 + 0.6 * len(parts))
        - 1.2 * _says_nothing(parts, lexicon)
        - 0.6 * in_passing
        - 2.5 * doubtful
        - verdict.unexplained
    )
    return _Attempt(merit, stretch, replace(verdict, doubtful=doubtful), min(edges), in_passing)


def _is_bounded(tokens: list[Token], stretch: Stretch, lexicon: Lexicon) -> bool:
    return bool(start_edge(tokens, stretch.start, lexicon) and end_edge(tokens, stretch.end, lexicon))


def _is_a_date(tokens: list[Token], stretch: Stretch, listed: list[Stretch]) -> bool:
    """As in "It (1990)", although 1990 is a title too."""
    if not (stretch.start and len(stretch.parts) == 1 and len(stretch.parts[0]) == 4 and stretch.parts[0].isdigit()):
        return False
    before = tokens[stretch.start - 1]
    return before.typed == "(" or (before.text not in DONE and listed[0][:2] == (0, stretch.start))


def _listed(tokens: list[Token], lexicon: Lexicon) -> Iterator[_Attempt]:
    """The titles that are spelt in full. A small number is the score whenever there is another title to go with it."""
    listed = listed_stretches(tokens, lexicon.titles)
    worded = [
        stretch
        for stretch in listed
        if not (stretch.start and stretch.is_small_number()) and not _is_a_date(tokens, stretch, listed)
    ]
    for stretch in ([stretch for stretch in worded if _is_bounded(tokens, stretch, lexicon)] or listed)[:MOST_TRIED]:
        verdict = _around(tokens, stretch, lexicon)
        found = lexicon.titles.meant(stretch.parts, verdict.year)
        found = found if found.items else Found(lexicon.titles.exact(stretch.parts).items)
        yield _attempt(tokens, stretch, replace(verdict, found=found), lexicon)


def _could_be_a_title(tokens: list[Token], stretch: Stretch, around: Stretch | None, lexicon: Lexicon) -> bool:
    start, end, parts = stretch
    if (around and not stretch.holds(around)) or (len(parts) == 1 and lexicon.is_everyday(parts[0])):
        return False
    span = [token.text for token in tokens[start:end]]
    # "Tron yesterday" is no slip for Born Yesterday.
    added = span[: around.start - start] + span[around.end - start :] if around else span
    return (
        BREAK not in span
        and span[0] not in DONE
        and not (span[0] in {"my", "our"} and plain(tokens[end : end + 1]) in _QUOTES)  # "my brother gave Heat 8"
        and not all(is_plain(word, lexicon) or is_score(word) for word in added)
        and not lexicon.titles.has(key_of(parts))
        and _is_bounded(tokens, stretch, lexicon)
    )


def _guesses(tokens: list[Token], lexicon: Lexicon, around: Stretch | None) -> Iterator[_Attempt]:
    """The stretches that stand where a title would, as misspelt or unknown ones. Given a title, only longer ones."""
    possible = (stretch for stretch in stretches(tokens) if _could_be_a_title(tokens, stretch, around, lexicon))
    for stretch in islice(possible, 2 * MOST_TRIED):
        found = lexicon.titles.near(stretch.parts)
        if found.sure or not (around or stretch.parts[0] in _NEVER_FIRST or stretch.parts[-1] in _NEVER_LAST):
            verdict = _around(tokens, stretch, lexicon)
            dated = lexicon.titles.near(stretch.parts, verdict.year) if verdict.year and found.items else found
            yield _attempt(
                tokens, stretch, replace(verdict, found=dated if dated.items else Found(found.items)), lexicon
            )


def _may_be_a_sequel(verdict: Verdict, tokens: list[Token], stretch: Stretch, lexicon: Lexicon) -> bool:
    """ "Toy Story 5" may be a new one that the catalogue lacks, and not a score."""
    if verdict.score is None or verdict.score.explicit or verdict.year or verdict.features:
        return False
    number = int(verdict.score.value)
    adjacent = plain(tokens[stretch.end : stretch.end + 1]) == str(number)
    return adjacent and (number == 2 or (number > 2 and lexicon.titles.has(key_of([*stretch.parts, str(number - 1)]))))


def _with_rivals(best: _Attempt, attempts: list[_Attempt], lexicon: Lexicon) -> Verdict:
    """Offers the titles inside one that is unknown, and asks if the line names another about as plausibly."""
    found = best.verdict.found
    others = [
        other for other in attempts if other.verdict.found.sure and not _says_nothing(other.stretch.parts, lexicon)
    ]
    if found.sure:
        close = (other for other in others if other.merit > best.merit - CLEAR_LEAD)
        rivals = [other for other in close if not (other.stretch.overlaps(best.stretch) or other.in_passing)]
    else:
        rivals = [other for other in others if best.stretch.holds(other.stretch)]
    items = list(dict.fromkeys([*found.items, *(rival.verdict.found.items[0] for rival in rivals)]))
    if items == found.items:
        return best.verdict
    torn = best.verdict.torn or any(rival.verdict.torn for rival in rivals)
    return replace(best.verdict, found=Found(items, exact=found.exact), torn=torn)


def read_verdict(line: str, lexicon: Lexicon, *, guess: bool = True) -> Verdict | None:
    """None if nothing in the line could be a title. Without `guess`, some title in it must be spelt in full."""
    every = tokenise(_AGE_IN_BRACKETS.sub(r"\1 aged ", line) if "(" in line else line)
    tokens = every[:MOST_TOKENS]
    attempts = list(_listed(tokens, lexicon))
    best = max(attempts, key=attrgetter("merit"), default=None)
    if guess and (best is None or best.verdict.doubtful or best.verdict.unexplained >= 1):
        attempts += _guesses(tokens, lexicon, None)
    elif best and best.edge is Edge.CLEAN:
        attempts += _guesses(tokens, lexicon, best.stretch)
    if not attempts:
        return None
    best = max(attempts, key=attrgetter("merit"))
    verdict = _with_rivals(best, attempts, lexicon)
    unsure = len(every) > MOST_TOKENS or _may_be_a_sequel(verdict, tokens, best.stretch, lexicon)
    return replace(verdict, doubtful=True) if unsure else verdict
