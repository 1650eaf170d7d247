"""What a message that is not a command is for."""

import re
from dataclasses import dataclass

from bot.language.edges import DONE, is_score
from bot.language.lexicon import Lexicon
from bot.language.requests import Asked, read_request
from bot.language.stretches import is_one_title
from bot.language.titles import Found
from bot.language.tokens import BREAK, Token, rule, tokenise
from bot.language.verdicts import Verdict, read_verdict
from bot.text import squashed, words

_FRIEND = r"(?: (?:there|bot|mate|man|dude|buddy|bro|friend|all|everyone|again|tastebud))?"
_SMALL_TALK = {
    "greeting": rule(
        rf"^(?:hi+|he+y+|hello+|hiya|heya|yo|sup|howdy|hola|(?:good )?(?:morning|afternoon|evening)){_FRIEND}"
        r"(?: how are you)?$",
        r"^(?:how (?:are|r) (?:you|u)(?: doing| today)?|whats up|hows it going)$",
    ),
    "thanks": rule(
        r"^(?:(?:ok|okay|k|great|cool|nice|perfect|awesome|brilliant|lovely|lol|lmao|(?:ha)+|bye|good ?night|thanks?|"
        r"thank (?:you|u)|thx|ty|ta|cheers|a lot|so much|very much|nice one|will do|sounds good|got it|see (?:you|ya)"
        rf"(?: later)?|never ?mind|nvm|no|yes|yeah|yep|nope|love it|good bot)(?: |$)){{1,6}}(?:{_FRIEND[4:-2]})?$",
    ),
    "help": rule(
        r"^(?:help(?: me)?|what (?:can|do) (?:you|u) do|how does (?:this|it) work|(?:who|what) are (?:you|u)|"
        r"are (?:you|u) an? \w+(?: \w+)?|how do i .*)$",
    ),
}
_QUESTION = rule(
    r"^(?:who|whos|when|where|wheres|how (?:long|old|good|scary|violent)|whats|what (?:is|year|was|genre|age)|is|was|"
    r"does|did|tell me about|info|(?:can|should|would|will) (?:my|i|we))",
)
_WATCHLIST = rule(
    r"^(?:please )?(?:add|put|save) (?P<title>.+) (?:to|on|in) (?:my |the )?(?:watch ?list|reading list|list)$"
)
_BETWEEN_RATINGS = re.compile(r"(?<=[\d★⭐½])(?:\s?[,;.]\s(?:and )?| and (?!a half))(?=\D)")
MOST_IN_A_LINE = 10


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


def _bare_title(text: str, tokens: list[Token], lexicon: Lexicon) -> Found | None:
    """In lower case, a title that is also a genre or a feature means that."""
    if len(tokens) > 30 or not is_one_title(tokens) or not (found := lexicon.titles.named(text)).items:
        return None
    keys = squashed(text), squashed(text.lower().removeprefix("a ").removeprefix("an "))
    ordinary = any(key in lexicon.wishes or key in lexicon.contexts for key in keys)
    doubtful = text[1:].islower() or text.isupper() or not lexicon.titles.is_famous(found.items[0])
    asks = all(word in lexicon.fillers or word in lexicon.wishes for word in words(text)) and len(tokens) > 1
    if (ordinary and (text.islower() or (doubtful and len(tokens) > 1))) or (asks and text[1:].islower() and text.lower().startswith(("some", "any", "a "))):
        return None
    return None if ordinary and not lexicon.titles.is_famous(found.items[0]) else found


def _is_plain_rating(verdict: Verdict | None) -> bool:
    """It needs no second opinion from the reader of requests."""
    if verdict is None or not verdict.found.items or verdict.doubtful or verdict.asks:
        return False
    if verdict.score is None:
        return bool(verdict.features) and verdict.unexplained < 1
    return verdict.score.explicit or (verdict.unexplained < 2 and (verdict.found.sure or verdict.found.exact))


def read_intent(text: str, lexicon: Lexicon, this_year: int) -> Intent:
    """Of one line."""
    tokens = tokenise(text)
    said = " ".join(token.text for token in tokens if token.text != BREAK)
    if topic := next((topic for topic, pattern in _SMALL_TALK.items() if pattern.match(said)), None):
        return SmallTalk(topic)
    if found := _bare_title(text, tokens, lexicon):
        return Verdict(found, text)
    if match := _WATCHLIST.match(said):
        return Bookmark(match["title"])
    question, scored = bool(_QUESTION.match(said)), any(is_score(token.text) for token in tokens)
    done = not DONE.isdisjoint(said.split())
    verdict = read_verdict(text, lexicon, guess=False) if scored or done or question else None
    question = question and not (verdict and verdict.found.exact and text.startswith(verdict.title) and " " in verdict.title)
    if verdict and _is_plain_rating(verdict) and not question:
        return verdict
    asked = read_request(text, lexicon, this_year)
    if verdict and question and verdict.found.exact and _is_about_one(verdict, asked):
        return Inquiry(verdict.found)
    if asked.is_request and asked.asks and not (done and not asked.request.like) and "/" not in said and "*" not in said:
        return asked
    if scored or done or not asked.is_request:
        verdict = read_verdict(text, lexicon)
    if verdict and not (question and asked.off_topic) and _outweighs(verdict, asked):
        return verdict
    return asked if asked.is_request else SmallTalk("other")


def _is_about_one(verdict: Verdict, asked: Asked) -> bool:
    return not asked.request.like and (asked.off_topic or not (asked.asks or verdict.doubtful))


def _outweighs(verdict: Verdict, asked: Asked) -> bool:
    """Whether the line is more of a rating than a request."""
    named = bool(verdict.found.items) and not verdict.doubtful
    if verdict.score and verdict.score.explicit:
        return named or not (asked.asks and asked.is_request)
    if not asked.is_request:
        scored = verdict.score is not None or verdict.says_done or bool(verdict.features)
        return (scored and not asked.off_topic) or (named and (scored or not asked.off_topic))
    if verdict.asks or not verdict.found.items or asked.request.excluded != asked.request.like[: len(asked.request.excluded)] and not asked.request.like:
        return not asked.asks and verdict.says_done and verdict.score is not None and not verdict.asks
    if verdict.score:
        return (named and bool(asked.unknown) and verdict.score.valid and verdict.unexplained < 2) or verdict.says_done
    return named and (verdict.says_done or bool(verdict.features)) and verdict.unexplained < 2


def ratings_in(line: str, lexicon: Lexicon) -> list[str]:
    """The line, or its parts if each rates an item of its own, as in "Fargo 8, Heat 7"."""
    parts = _BETWEEN_RATINGS.split(line)
    if not 1 < len(parts) <= MOST_IN_A_LINE:
        return [line]
    for place, part in enumerate(parts):
        verdict = read_verdict(part, lexicon, guess=False)
        if not (verdict and verdict.score and verdict.found.exact and not verdict.unexplained):
            return [line]
        feature = squashed(verdict.title) in lexicon.features and verdict.title.islower()
        if place and (feature or not lexicon.titles.is_famous(verdict.found.items[0])):
            return [line]
    return parts


def is_mere_title(text: str, lexicon: Lexicon, this_year: int) -> bool:
    """After a question that asks for a title: whether this is no rating or request of its own."""
    intent = read_intent(text, lexicon, this_year)
    if isinstance(intent, Verdict):
        return intent.score is None or intent.doubtful or not intent.found.items
    return intent == SmallTalk("other") or (isinstance(intent, Asked) and not intent.asks)
