"""Reads a request in plain words."""

from dataclasses import dataclass

from bot.language.audience import read_certificate, read_children
from bot.language.english import ASKING
from bot.language.lexicon import Lexicon
from bot.language.likeness import read_titles
from bot.language.limits import read_era, read_length
from bot.language.request import Request
from bot.language.tokens import Reading, plain, rule, tokenise
from bot.language.wishes import read_criteria, read_wishes

_OBSCURE = rule(
    r"obscure|hidden gems?|underrated",
    r"(?:lesser|less|little|not well) known",
    r"under the radar",
    r"off the beaten (?:path|track)",
    r"overlooked|deep cuts?|niche",
    r"(?:never|havent|not|wont have) heard of",
    r"(?:not|nothing|less) (?:too )?(?:mainstream|obvious|famous)",
)
_WATCHLIST = rule(r"(?:watch|reading|to read) ?list|(?:from|on|off) (?:my|our) (?:saved )?list|(?:i|ive) saved")
_REWATCH = rule(
    r"(?<!not a )(?<!no )re ?(?:watch|read)",
    r"(?:watch|see|read) again",
    r"(?:old|my) favou?rites?",
    r"something (?:ive|i have) (?:already )?(?:seen|read)",
)
_ASKS = rule(
    rf"{'|'.join(ASKING)}",
    r"(?:what|wat|whats|which|wot)(?: \w+){0,3} (?:should|shall|shud|can|could|do|to|good|worth|next|else)"
    r"(?! you do| u do)",
    r"(?:give|show|find|get|hit) (?:me|us)",
    r"gimme",
    r"(?:i|we|id|wed|im|were|who) (?:\w+ )?(?:want|need|like|wanna|after|feel like|up for)",
    r"^(?:need|want)",
    r"(?:any|some|a|know) (?:good|great|decent|nice)",
    r"got any|best|bored",
)
_NOT_ASKING = rule(
    r"^(?:is|was|does|did|has) (?:it|that|this|he|she|there a sequel)",
    r"^(?:who|whos|when|where|wheres|why(?! not| dont)|how(?! about| bout))",
    r"download|torrent|pirate it|tickets?|showtimes?|weather|recipe|pizza|joke|password|subscription|"
    r"thanks for",
    r"thank you for",
)


@dataclass(frozen=True)
class Asked:
    request: Request
    unknown: list[str]  # words that meant nothing
    asks: bool  # it is worded as a request, whatever it asks for
    off_topic: bool
    adults_only: bool

    @property
    def is_request(self) -> bool:
        """Without the wording of a request, it has to consist mostly of wishes."""
        wishes = len(self.request.model_dump(exclude_defaults=True, exclude={"excluded"})) + self.adults_only
        return not self.off_topic and (self.asks or (wishes > 0 and len(self.unknown) <= 1 + 2 * wishes))


def read_request(text: str, lexicon: Lexicon, this_year: int) -> Asked:
    request = Request()
    tokens = read_titles(tokenise(text), request, lexicon)
    reading = Reading(" ".join(lexicon.corrected(word) for word in plain(tokens).split()))
    said = reading.text
    names_noun = bool(lexicon.nouns & set(said.split()))

    certificate = read_certificate(reading, lexicon.domain.age_caps)
    request.obscure = bool(reading.take(_OBSCURE))
    request.source = "watchlist" if reading.take(_WATCHLIST) else "rewatch" if reading.take(_REWATCH) else ""
    read_criteria(reading, request, lexicon)
    audience = read_children(reading)
    read_length(reading, request)
    unknown = read_era(reading, request, this_year)
    unknown += read_wishes(reading, request, lexicon)

    request.children = audience.children or (request.context == lexicon.domain.children and not audience.adults_only)
    request.age = min(filter(None, (audience.age, certificate)), default=None)
    if request.children:
        request.context = lexicon.domain.children
    specific = bool(request.model_dump(exclude_defaults=True))
    asks = bool(_ASKS.search(said))
    asks = (asks and (specific or names_noun or len(unknown) < 3)) or (
        names_noun and not unknown and len(said.split()) > 1
    )
    off_topic = bool(_NOT_ASKING.search(said)) and not (ASKING - {"anything", "something"}) & set(said.split())
    return Asked(request, unknown, asks, off_topic, audience.adults_only)
