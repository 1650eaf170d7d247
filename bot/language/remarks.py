"""What a typed rating says beside its title: scores, features and company."""

import re

from bot.language.audience import read_children
from bot.language.edges import DONE, PRAISE
from bot.language.english import FILLERS, NUMBERS
from bot.language.everyday import ADVERBS
from bot.language.lexicon import Lexicon
from bot.language.scores import ANY_SCORE, SCORE, Score, score_in
from bot.language.tokens import BREAK, Reading, rule

_NAME = r"[^\W\d]\w*"
_FEATURE = rule(rf"(?P<name>{_NAME}(?: {_NAME}){{0,3}}?)(?: (?:,|is|was|were|gets|an?)){{0,3}} {SCORE}")
_FEATURE_AFTER = rule(rf"{SCORE} for(?: the| its)? (?P<name>{_NAME}(?: {_NAME}){{0,2}})")
_COMPANY = rule(rf"(?:with|w) (?:my |the |our |a |some )?(?P<who>{_NAME})(?= ,|$| \d)")
_N = rf"(?:\d+(?:\.\d)?|{'|'.join(NUMBERS)})"
_EXPLICIT = r"(?! (?:stars?|out|outta|of (?:5|10)|and a half|point|percent)\b)"
_NOT_A_SCORE = rule(
    rf"(?:{_N} (?:or|to) )?{_N} (?:times|hours?|hrs?|minutes?|mins?|days?|nights?|weeks?|months?|years?|yrs?|am|pm|"
    r"oclock|of (?:us|them|the|my|those)|people|quid|dollars?|bucks|euros?|pounds?|sittings?|more|other|thumbs?|"
    r"thing|word|scene|big|long|whole|friends?|mates?|beers?|oscars?|goes|tries|attempts|viewings?|sequels?)",
    rf"(?:at|till|until|since|part|season|episode|chapter|number|top|my|our|age|all|every|screen|row|channel|those|"
    rf"these|the|first|last) {_N}{_EXPLICIT}(?= ,|$| [a-z])(?<!all 10)",
    r"(?:(?!an? |gets |is |was |it |, )[a-z]\w* )one(?! (?:stars?|out|and a half))",
    r"\d+(?:st|nd|rd|th|x|am|pm|d|k|mm)(?: time| watch| viewing)?",
    r"(?<=\d{4} )one",
    r"one(?= (?!stars?|out|and|point|from|for|,)\w)",
    r"(?:in|since) (?:19|20)\d\d",
    r"(?:not|isnt|wasnt|hardly|no)(?: quite| exactly| really)?(?: an?)? \d+(?:/10)?",
    r"(?:imdb|rotten tomatoes|critics?|letterboxd)(?: (?:says?|gives?|gave|has|it|at|an?)){0,4} \d[\d./]*%?",
)
_CORRECTED = rule(rf"{_N}(?:/10)?(?: ,)? (?:no wait|wait no|no|actually|i mean|sorry|make (?:that|it)|scratch that)(?=(?: ,| an?)* \d)")
_HEARSAY = rule(
    r"(?:wife|husband|she|he|they|friend|mum|mom|dad|kids?|partner|gf|bf|everyone|people) "
    r"(?:says?|said|gave|gives?|rated|rates|would give|reckons?)(?= (?:it |an? |, )*\d)",
)
_NOT_A_NAME = FILLERS | PRAISE | DONE | ADVERBS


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
    scored_after = bool(ANY_SCORE.search(match.string, match.end()))
    return known if (criterion or scored_after) and " , " not in match[0] else ""


def take_features(reading: Reading, lexicon: Lexicon) -> dict[str, Score]:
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


def drop_other_numbers(reading: Reading) -> bool:
    """Takes out counts, hours and scores that were withdrawn. True if somebody else's score is quoted."""
    reading.take(_CORRECTED)
    reading.take(_NOT_A_SCORE)
    return bool(_HEARSAY.search(reading.text))


def take_context(reading: Reading, lexicon: Lexicon) -> str:
    if read_children(reading, bare_ages=False).children:
        return lexicon.domain.children
    tokens = reading.text.split()
    for place in range(len(tokens)):
        length, names = lexicon.contexts.at(tokens, place)
        if length and (
            not {"with", "w", "and", "me", "took", "showed"}.isdisjoint(tokens[max(place - 3, 0) : place + 3])
            or length > 1
            or tokens[place] in (names[0], "solo")
        ):
            reading.text = " ".join([*tokens[:place], BREAK, *tokens[place + length :]])
            return names[0]
    named = [match["who"] for match in reading.take(_COMPANY)]
    return next((who for who in named if _may_be_company(who, lexicon)), "")


def _may_be_company(word: str, lexicon: Lexicon) -> bool:
    return len(word) <= 20 and not (word in FILLERS or word in lexicon.wishes or word in {"popcorn", "pizza", "wine"})
