"""Reads a request in plain words."""

from dataclasses import dataclass

from bot.language.asking import Wording
from bot.language.audience import Audience, read_children
from bot.language.follow_ups import take_shifts
from bot.language.lexicon import Lexicon
from bot.language.likeness import read_mentions, read_titles
from bot.language.limits import read_era, read_length
from bot.language.request import Request
from bot.language.tokens import Reading, rule, tokenise
from bot.language.wishes import read_criteria, read_wishes

_OBSCURE = rule(
    r"obscure|hidden gems?|underrated|indie",
    r"(?:lesser|less|little|not well) known",
    r"under the radar",
    r"off the beaten (?:path|track)",
    r"overlooked|deep cuts?|niche",
    r"(?:never|havent|not|wont have|(?:nobody|no one)s?(?: has)?) heard of",
    r"(?:not|nothing|less) (?:too )?(?:mainstream|obvious|famous)",
)
_WATCHLIST = rule(r"(?:watch|reading|to read) ?list|(?:from|on|off) (?:my|our) (?:saved )?list|(?:i|ive) saved")
_REWATCH = rule(
    r"(?<!not a )(?<!no )re ?(?:watch|read)",
    r"(?:watch|see|read) again",
    r"(?:old|of my) favou?rites?",
    r"something (?:ive|i have) (?:already )?(?:seen|read)",
)


@dataclass(frozen=True)
class Asked:
    request: Request
    unknown: list[str]  # words that meant nothing
    asks: bool  # it is worded as a request, whatever it asks for
    is_request: bool
    off_topic: bool
    audience: Audience
    compares: bool  # it says that it wants something like a title
    shifts: tuple[str, ...]  # from that title, as "shorter"


def _read_limits(reading: Reading, request: Request, lexicon: Lexicon) -> Audience:
    certificate = lexicon.certificates.read(reading)
    request.obscure = bool(reading.take(_OBSCURE))
    request.source = "watchlist" if reading.take(_WATCHLIST) else "rewatch" if reading.take(_REWATCH) else ""
    read_criteria(reading, request, lexicon)
    read_length(reading, request)
    audience = read_children(reading)
    request.children, request.age = audience.children, min(filter(None, (audience.age, certificate)), default=None)
    request.one_child = audience.children and audience.one_child
    return audience


def _read_wishes(reading: Reading, request: Request, lexicon: Lexicon, this_year: int) -> list[str]:
    """Returns the words that meant nothing."""
    unknown = read_era(reading, request, this_year)
    reading.text = reading.text.replace("_", "")
    unknown += read_wishes(reading, request, lexicon)
    request.children |= request.context == lexicon.domain.children
    if request.children:
        request.context = lexicon.domain.children
    return unknown


def read_request(text: str, lexicon: Lexicon, this_year: int) -> Asked:
    request = Request()
    every_word_capitalised = text.count(" ") > 2 and not any(word[0].islower() for word in text.split())
    tokens = read_titles(tokenise(text.lower() if every_word_capitalised else text), request, lexicon)
    titled = {name for name in ("like", "excluded") if getattr(request, name)}  # A mere mention is no wish.
    said = [lexicon.corrected(token.text) for token in read_mentions(tokens, request, lexicon)]
    reading = Reading(" ".join(lexicon.tagged.get(word, word) for word in said))
    audience = _read_limits(reading, request, lexicon)
    shifts = take_shifts(reading) if request.like else ()
    unknown = _read_wishes(reading, request, lexicon, this_year)

    wishes = {name for name, value in request if value and name not in ("like", "excluded")} | titled
    wording = Wording(
        " ".join(said),
        wishes | {"adults"} if audience.adults_only or audience.own_age else wishes,
        len(unknown),
        sum(not lexicon.is_everyday(word) for word in unknown),
        names_noun=not lexicon.nouns.isdisjoint(set(said) - {"see", "saw", "watched", lexicon.domain.done}),
    )
    request.taken_as = {word: lexicon.rough[word] for word in said if word in lexicon.rough}
    compares = "like" in titled
    return Asked(request, unknown, wording.asks, wording.is_request, wording.off_topic, audience, compares, shifts)
