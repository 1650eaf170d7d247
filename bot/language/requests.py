"""Reads a request in plain words."""

from dataclasses import dataclass

from bot.language.audience import read_children
from bot.language.english import ASKING
from bot.language.lexicon import Lexicon
from bot.language.likeness import read_mentions, read_titles
from bot.language.limits import read_era, read_length
from bot.language.request import Request
from bot.language.tokens import BREAK, Reading, plain, rule, tokenise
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
_ASKS = rule(
    *sorted(ASKING),
    r"(?:what|wat|whats|which|wot|wut)(?: \w+){0,3} (?:should|shall|shud|shld|can|could|do|to|good|worth|next|else|on)"
    r"(?! you do| u do)",
    r"(?:give|show|find|get|hit|help) (?:me|us)",
    r"vibes?|must (?:see|watch|read)|background|bangers?|(?:give|show) to (?:me|us)|options|entertain (?:me|us)",
    r"gimme|hook me up|sort (?:me|us) out",
    r"(?:i|we|id|wed|im|were|who) (?:\w+ )?(?:want|need|like|wanna|after|feel like|up for)",
    r"^(?:need|want)",
    r"(?:any|some|a|know) (?:good|great|decent|nice)",
    r"best(?! \w+ \w+$)|got any|bored|(?:what|wat|whatcha)(?: have| do)?(?: you| u| ya)? got|(?:your|"
    r"dealers) (?:call|choice)",
)
_ONLY_ASKS = rule(r"recommend|suggest|pick|choose|what should (?:i|we) (?:\w+ )?(?:tonight|now)")
_ABOUT_ONE = rule(r"^(?:is|was|does|did|has|are) (?:it|that|this|he|she|they|there a sequel)")
_QUESTION = rule(
    r"^(?:and |but |so )?(?:who|whos|when|where|wheres|why(?! not| dont)|how(?! about| bout))",
    r"^(?:what|whats)(?: is)? (?:it|that|this|your|ur|time|year|day|the (?:date|news|score|time|capital|meaning|"
    r"plot|ending))",
    r"^(?:do|did|are|have|can) (?:you|u)(?! (?:know|have|got|do|please|recommend|suggest|find|give|get|help|"
    r"pick|show))",
)
_ERRAND = rule(
    r"download|torrent|pirate it|tickets?|showtimes?|recipes?|password|subscription|restaurants?|translate|homework",
    r"^what does \w+(?: \w+)? mean",
    r"write (?:me )?an? \w+|tell (?:me )?(?:a joke|a story|the)",
    r"^(?:please |can you )?(?:cancel|order|buy|call|remind|delete|book (?:me|us|a)|set an?|turn (?:on|off)|play some)",
    r"(?:the|hows|whats) weather(?! is| outside)",
)
_LOOKS_BACK = rule(
    r"(?:thanks?|thank you|thx|cheers|ty)(?: so much| a lot)? for",
    r"(?:(?:that|this)(?: \w+)?|it|\w+ one) was",
    r"(?:loved|liked|hated|enjoyed|watched|saw) (?:it|that)",
    r"^(?:ok |okay |cool )?(?:, )?(?:great|good|nice|perfect) (?:pick|choice|call|shout|suggestion|"
    r"recommendation|rec)s?",
    r"(?:ill|we will|well|gonna) (?:\w+ )?(?:it|that|this)(?! one is)",
)
_FOR_A_LIST = {"children", "genres"}
_FIRM = {"age", "children", "genres", "avoided", "people", "like", "first_year", "last_year", "longest", "shortest"}


@dataclass(frozen=True)
class Asked:
    request: Request
    unknown: list[str]  # words that meant nothing
    asks: bool  # it is worded as a request, whatever it asks for
    is_request: bool
    off_topic: bool
    adults_only: bool
    compares: bool  # it says that it wants something like a title


def _read_wishes(reading: Reading, request: Request, lexicon: Lexicon, this_year: int) -> tuple[list[str], bool]:
    """Returns the words that meant nothing, and whether only adults are watching."""
    certificate = lexicon.certificates.read(reading)
    request.obscure = bool(reading.take(_OBSCURE))
    request.source = "watchlist" if reading.take(_WATCHLIST) else "rewatch" if reading.take(_REWATCH) else ""
    read_criteria(reading, request, lexicon)
    read_length(reading, request)
    audience = read_children(reading)
    request.children, request.age = audience.children, min(filter(None, (audience.age, certificate)), default=None)
    unknown = read_era(reading, request, this_year)
    reading.text = reading.text.replace("_", "")
    unknown += read_wishes(reading, request, lexicon)
    request.children |= request.context == lexicon.domain.children
    if request.children:
        request.context = lexicon.domain.children
    return unknown, audience.adults_only


def read_request(text: str, lexicon: Lexicon, this_year: int) -> Asked:
    request = Request()
    every_word_capitalised = text.count(" ") > 2 and not any(word[0].islower() for word in text.split())
    tokens = read_titles(tokenise(text.lower() if every_word_capitalised else text), request, lexicon)
    announced = {"like"} if request.like else set()
    refuses = bool(request.excluded)
    tokens = read_mentions(tokens, request, lexicon)
    said = " ".join(map(lexicon.corrected, plain(tokens).split()))
    tagged = " ".join(lexicon.tagged.get(word, word) for word in said.split())
    unknown, adults_only = _read_wishes(Reading(tagged), request, lexicon, this_year)

    spoken = set(said.split()) - {BREAK}
    wishes = {name for name, value in request if value and name not in ("excluded", "like")} | announced
    strange = sum(not lexicon.is_everyday(word) for word in unknown)
    firm, soft = bool(wishes & _FIRM), bool(wishes - {"context"}) or adults_only or refuses
    names_noun = not lexicon.nouns.isdisjoint(spoken - {"see", "saw", "watched", lexicon.domain.done})
    worded = bool(_ASKS.search(said))
    asks = (worded and (bool(wishes) or names_noun or strange < 3)) or (names_noun and not unknown)
    insists = bool(_ONLY_ASKS.search(said)) or (worded and soft)
    off_topic = (
        (bool(_ERRAND.search(said)) and not (insists and firm) and "what should" not in said)
        or (bool(_ABOUT_ONE.match(said)) and not (insists and soft))
        or (bool(_QUESTION.match(said)) and not (insists and (soft or names_noun)) and wishes.isdisjoint(_FOR_A_LIST))
        or (bool(_LOOKS_BACK.search(said)) and not soft and spoken.isdisjoint({"another", "more", "next", "else"}))
    )
    # Without the wording of a request, it takes a firm wish, or a softer one among few other words.
    plainly = firm or (soft and strange < 3 and len(unknown) < 6) or (bool(wishes) and len(unknown) < 5 and strange < 3)
    is_request = not off_topic and (asks or plainly or (names_noun and strange < 3))
    return Asked(request, unknown, asks and not off_topic, is_request, off_topic, adults_only, bool(announced))
