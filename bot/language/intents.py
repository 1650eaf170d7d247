"""What a message that is not a command is for."""

from dataclasses import dataclass

from bot.language.lexicon import Lexicon
from bot.language.requests import Asked, read_request
from bot.language.titles import Found
from bot.language.tokens import BREAK, plain, rule, tokenise
from bot.language.verdicts import Verdict, read_verdict
from bot.text import squashed

_SMALL_TALK = {
    "greeting": rule(
        r"^(?:hi|hey|hello|hiya|yo|howdy|good (?:morning|afternoon|evening))(?: there| bot)?(?: how are you)?$",
        r"^how are you",
    ),
    "thanks": rule(
        r"^(?:(?:ok|okay|great|cool|nice|perfect|lol|haha|bye|good ?night|thanks?|thank you|thx|ty|cheers|a lot|"
        r"so much) ?)+$",
    ),
    "help": rule(
        r"^(?:help(?: me)?|what (?:can|do) (?:you|u) do|how does (?:this|it) work|(?:who|what) are (?:you|u)|"
        r"are (?:you|u) an? \w+)$",
    ),
}
_QUESTION = rule(
    r"^(?:who|whos|when|where|wheres|how (?:long|old|good|scary)|whats|what (?:is|year|was|genre)|is|was|"
    r"does|did|tell me about|info|can (?:my|i|we))",
)
_WATCHLIST = rule(
    r"^(?:please )?(?:add|put|save) (?P<title>.+) (?:to|on|in) (?:my |the )?(?:watch ?list|reading list|list)$"
)


@dataclass(frozen=True)
class Inquiry:
    """A question about one item."""

    found: Found


@dataclass(frozen=True)
class Bookmark:
    title: str


@dataclass(frozen=True)
class SmallTalk:
    topic: str  # a key of `_SMALL_TALK`, or "other"


Intent = Verdict | Asked | Inquiry | Bookmark | SmallTalk


def _bare_title(text: str, lexicon: Lexicon) -> Found | None:
    """In lower case, a title that is also a genre or a feature means that."""
    found, key = lexicon.titles.find(text), squashed(text)
    ordinary = key in lexicon.wishes or key in lexicon.contexts
    return (
        found
        if found.exact and not (ordinary and (text.islower() or not lexicon.titles.is_famous(found.items[0])))
        else None
    )


def read_intent(text: str, lexicon: Lexicon, this_year: int) -> Intent:
    """Of one line."""
    said = " ".join(word for word in plain(tokenise(text)).split() if word != BREAK)
    if topic := next((topic for topic, pattern in _SMALL_TALK.items() if pattern.search(said)), None):
        return SmallTalk(topic)
    if found := _bare_title(text, lexicon):
        return Verdict(found, text)
    if match := _WATCHLIST.search(said):
        return Bookmark(match["title"])
    verdict = read_verdict(text, lexicon)
    named = verdict is not None and bool(verdict.found.items)
    if verdict and named and verdict.score and not (verdict.doubtful or verdict.asks or verdict.unexplained > 3):
        return verdict
    asked = read_request(text, lexicon, this_year)
    if (
        verdict
        and verdict.found.exact
        and _QUESTION.search(said)
        and not asked.request.like
        and (asked.off_topic or not asked.asks)
    ):
        return Inquiry(verdict.found)
    if verdict and named and verdict.says_done and not (verdict.asks or verdict.doubtful or verdict.unexplained > 1):
        return verdict
    if asked.is_request and not (verdict and verdict.score and verdict.score.explicit and not asked.asks):
        return asked
    if verdict and not asked.off_topic and (verdict.score or verdict.says_done or (named and not verdict.doubtful)):
        return verdict
    return SmallTalk("other")


def is_mere_title(text: str, lexicon: Lexicon, this_year: int) -> bool:
    """After a question that asks for a title: whether this is no rating or request of its own."""
    intent = read_intent(text, lexicon, this_year)
    if isinstance(intent, Verdict):
        return intent.score is None or intent.doubtful or not intent.found.items
    return intent == SmallTalk("other") or (isinstance(intent, Asked) and not intent.asks)
