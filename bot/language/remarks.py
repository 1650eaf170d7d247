"""What a typed rating says beside its title: scores, features and company."""

import re
from typing import NamedTuple

from bot.language.audience import read_children
from bot.language.edges import DONE, PRAISE
from bot.language.english import FILLERS, NUMBERS, word_set
from bot.language.everyday import ADVERBS
from bot.language.lexicon import Lexicon
from bot.language.scores import ANY_SCORE, SCORE, Score, score_in
from bot.language.tokens import BREAK, Reading, rule
from bot.language.young import CHILD_WORDS

_NAME = r"[^\W\d]\w*"
_FEATURE = rule(rf"(?P<name>{_NAME}(?: {_NAME}){{0,3}}?)(?: (?:,|is|was|were|gets|an?)){{0,3}} {SCORE}")
_FEATURE_AFTER = rule(rf"{SCORE} for(?: the| its)? (?P<name>{_NAME}(?: {_NAME}){{0,2}})")
_COMPANY = rule(rf"(?:with|w) (?:my |the |our |a |some )?(?P<who>{_NAME})(?= ,|$| \d)")
_N = rf"(?:\d{{1,3}}(?:\.\d)?|{'|'.join(NUMBERS)})"
_EXPLICIT = r"(?! (?:stars?|out|outta|of (?:5|10)|and a half|point|percent)\b)"
_NOT_A_SCORE = rule(
    rf"{_N}(?: stars)? out of (?!(?:4|5|10|20|100)\b)\d+",
    rf"(?:{_N} (?:or|to) )?{_N}(?: and a half)? (?:times|hours?|hrs?|minutes?|mins?|days?|nights?|weeks?|"
    r"months?|years?|yrs?|am|pm|"
    r"oclock|of (?:us|them|the|my|those)|people|quid|dollars?|bucks|euros?|pounds?|sittings?|more|other|thumbs?|"
    r"thing|word|scene|big|long|whole|friends?|mates?|beers?|oscars?|goes|tries|attempts|viewings?|sequels?)",
    r"(?:at|by|in|for|over|under|till|until|since|part|season|episode|chapter|number|top|my|our|age|all|every|"
    r"screen|row|channel|those|"
    rf"these|the|first|last) {_N}{_EXPLICIT}(?= ,|$| [a-z])(?<!all 10)",
    rf"(?:(?!an? |gets |it ){_NAME} )?(?<!\ba )(?<!gets )(?<!\bit )one{_EXPLICIT}",
    r"\d+(?:st|nd|rd|th|x|am|pm|d|k|mm)(?: time| watch| viewing)?",
    r"one(?= (?!stars?|out|and|point|from|for|,)\w)",
    r"(?:in|since) (?:19|20)\d\d",
    r"(?:not|isnt|wasnt|hardly|no)(?: quite| exactly| really)?(?: an?)? \d+(?:/10)?",
)
_CORRECTED = rule(
    rf"{_N}(?:/10)?(?: ,)? (?:no wait|wait no|no|actually|i mean|sorry|make (?:that|it)|scratch that)(?=(?: ,|"
    r" an?)* \d)"
)
_HEARSAY = rule(
    r"(?:havent|not) (?:seen|watched|read)(?! (?:, |it )?(?:in|for|since)\b)|apparently|supposedly|i bet|heard its",
    r"imdb|rotten tomatoes|metacritic",
)
_QUOTED = rule(
    rf"(?:critics|wife|husband|s?he|they|friend|mum|mom|dad|partner|gf|bf|everyone|people|{'|'.join(sorted(CHILD_WORDS))}|"
    r"(?<!with )(?:my|our)(?: (?!(?:i|we|and|but|so|then) )\w+){1,4}?) "
    r"(?:says?|said|gave|gives?|rated|rates|scored|would give|reckons?)(?= (?:it |an? |, )*\d)",
)
_HEADCOUNT = rule(rf"(?<=with )(?:my |our )?{_N}(?: of my)?(?= [a-z]+s\b)(?! stars)")
_YEAR = rule(r"(?:18|19|20)\d\d")
_LETTER = re.compile(r"[^\W\d]")
_NOT_A_NAME = FILLERS | PRAISE | DONE | ADVERBS
_TOGETHER = word_set("with w and me took showed")


class Remarks(NamedTuple):
    scores: list[Score]
    year: int | None
    features: dict[str, Score]  # by name as typed
    context: str
    hearsay: bool  # the writer may not know the item at all
    quoted: bool  # somebody else's score is given


def _known_tail(parts: list[str], lexicon: Lexicon) -> str:
    tails = (parts[start:] for start in range(len(parts)))
    return next((" ".join(tail) for tail in tails if "".join(tail) in lexicon.features), "")


def _feature_in(match: re.Match[str], lexicon: Lexicon, *, others: bool) -> str:
    """A known feature counts anywhere. A new one needs a clause of its own, after the overall score."""
    parts, before = match["name"].split(), match.string[: match.start()]
    scored_before, adjacent = bool(ANY_SCORE.search(before)), match.start("value") == match.end("name") + 1
    if scored_before and adjacent and before.endswith(", ") and _NOT_A_NAME.isdisjoint((parts[0], parts[-1])):
        return match["name"]
    known = _known_tail(parts, lexicon)
    if not known or scored_before or others:
        return known
    # "Airplane, so funny, 9" and "Heat, great acting 9" score the whole, and "Avatar visuals 10" does not.
    criterion = lexicon.features[known.replace(" ", "")] in lexicon.criteria and PRAISE.isdisjoint(parts)
    criterion |= known == match["name"] and before.endswith(", ")
    scored_after = bool(ANY_SCORE.search(match.string, match.end()))
    return known if (criterion or scored_after) and " , " not in match[0] else ""


def _take_features(reading: Reading, lexicon: Lexicon) -> dict[str, Score]:
    features: dict[str, Score] = {}

    def named_after(match: re.Match[str]) -> str:
        parts = match["name"].split()
        for end in range(len(parts), 0, -1):
            if "".join(parts[:end]) in lexicon.features:
                features[" ".join(parts[:end])] = score_in(match)
                return " ".join([BREAK, *parts[end:]])
        return match[0]

    def named_before(match: re.Match[str]) -> str:
        if name := _feature_in(match, lexicon, others=bool(features)):
            features[name] = score_in(match)
            return f"{match['name'].removesuffix(name)}{BREAK}"
        return match[0]

    reading.text = _FEATURE.sub(named_before, _FEATURE_AFTER.sub(named_after, reading.text))
    return features


def _may_be_company(word: str, lexicon: Lexicon) -> bool:
    return len(word) <= 20 and not lexicon.is_everyday(word)


def _take_context(reading: Reading, lexicon: Lexicon) -> str:
    tokens = reading.text.split()
    for place in range(len(tokens)):
        length, names = lexicon.contexts.at(tokens, place)
        if length and (
            length > 1
            or tokens[place] in (names[0], "solo")
            or not _TOGETHER.isdisjoint(tokens[max(place - 3, 0) : place + 3])
        ):
            reading.text = " ".join([*tokens[:place], BREAK, *tokens[place + length :]])
            return names[0]
    return next((match["who"] for match in reading.take(_COMPANY) if _may_be_company(match["who"], lexicon)), "")


def take_remarks(reading: Reading, lexicon: Lexicon) -> Remarks:
    """Every number that is an age, a count, a year or a feature's score goes first. What is left scores the whole."""
    context, features, hearsay, quoted = "", {}, False, False
    if wordy := bool(_LETTER.search(reading.text)):
        reading.take(_CORRECTED)
        hearsay, quoted = bool(_HEARSAY.search(reading.text)), bool(_QUOTED.search(reading.text))
        children = read_children(reading, bare_ages=False).children
        reading.take(_HEADCOUNT, "")
        context = _take_context(reading, lexicon)
        context = lexicon.domain.children if children else context
        reading.take(_NOT_A_SCORE)
    years = [int(match[0]) for match in reading.take(_YEAR)]
    if wordy:
        features = _take_features(reading, lexicon)
    scores = [score_in(match) for match in reading.take(ANY_SCORE)]
    return Remarks(scores, years[0] if years else None, features, context, hearsay, quoted)
