"""What a message that is not a command is for."""

import re
from dataclasses import dataclass

from bot.language.edges import DONE, PRAISE, is_score
from bot.language.english import ARTICLES, FILLERS
from bot.language.lexicon import Lexicon
from bot.language.requests import Asked, read_request
from bot.language.stretches import LONGEST_TITLE, is_one_title
from bot.language.titles import Found, key_of
from bot.language.tokens import BREAK, Token, rule, tokenise
from bot.language.verdicts import Verdict, read_verdict
from bot.language.young import CHILD_WORDS
from bot.text import squashed, words

MOST_IN_A_LINE = 10
_FRIEND = r"(?:there|bot|mate|man|dude|buddy|bro|friend|all|everyone|again|tastebud)"
_SMALL_TALK = {
    "greeting": rule(
        rf"^(?:hi+|he+y+|hello+|hiya|heya|yo|sup|howdy|hola|(?:good )?(?:morning|afternoon|evening))(?: {_FRIEND})?"
        r"(?: how are you)?$",
        r"^(?:how (?:are|r) (?:you|u)(?: doing| today)?|whats up|hows it going)$",
        r"^(?:happy|merry) (?:birthday|new year|christmas|holidays|easter|halloween)$",
    ),
    "thanks": rule(
        r"^(?:(?:ok|okay|k|great|cool|nice|perfect|awesome|brilliant|lovely|lol|lmao|(?:ha)+|bye|good ?night|thanks?|"
        r"thank (?:you|u)|thx|ty|ta|cheers|a lot|so much|very much|nice one|will do|sounds good|got it|see (?:you|ya)"
        rf"(?: later)?|never ?mind|nvm|no|yes|yeah|yep|love it|good bot)(?: |$)){{1,6}}{_FRIEND}?$",
    ),
    "help": rule(
        r"^(?:help(?: me)?|what (?:can|do) (?:you|u) do|how does (?:this|it) work|(?:who|what) are (?:you|u)|"
        r"are (?:you|u) an? \w+(?: \w+)?|how do i .*|what can i (?:ask|say|type|do).*)$",
    ),
}
_INDEFINITE = "something", "anything"
_YES_OR_NO = "is", "was", "does", "did", "would", "will"
_QUESTION = rule(
    *_YES_OR_NO,
    r"who|whos|when|where|wheres|whats|what (?:is|year|was|genre|age)|how (?:long|old|good|scary|violent)",
    r"tell me about|info|(?:can|should) (?:my|i|we)",
)
_OPINION = rule(r"was|is|wasnt|isnt", *sorted(PRAISE - {"again", "no", "not", "only", "good", "great"}))
_WATCHLIST = rule(
    r"^(?:please )?(?:add|put|save) (?P<title>.+) (?:to|on|in) (?:my |the )?(?:watch ?list|reading list|list)$"
)
_PROPOSAL = r"(?:can|could|should|may)(?: \S+){1,6}?|(?:i|we) (?:want to|wanna)|(?:id|wed) like to|lets"
_AFTERTHOUGHT = r"tonight|yet|please|from (?:my|the) \w+(?: list)?"
_BETWEEN_RATINGS = re.compile(r"(?<=[\d★⭐½])(?:\s?[,;.]\s(?:and )?| and (?!a half))(?=\D)")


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
    """A title that also reads as a request, as "a love story" or "something wild", has to be typed as a name."""
    if len(tokens) > 2 * LONGEST_TITLE or not is_one_title(tokens) or not (found := lexicon.titles.named(text)).items:
        return None
    if text.endswith("+"):
        return None  # "2010+"
    parts = words(text)
    wishes = all(part in lexicon.wishes for part in parts) or lexicon.people.in_full(parts, 0)[0] == len(parts)
    if wishes and not lexicon.titles.called(key_of(parts)):
        return None  # It is only part of a title, as "space adventure".
    topic = "".join(part for part in parts if part not in lexicon.tagged and part not in ARTICLES)
    if topic and not (topic in lexicon.wishes or topic in lexicon.contexts or parts[0] in _INDEFINITE):
        return found
    named = text.split()[-1].istitle() and topic and lexicon.titles.is_famous(found.items[0])
    return found if named or len(parts) > 3 or (len(parts) > 2 and parts[0] in _INDEFINITE) else None


def _spoken_of(said: str, lexicon: Lexicon) -> Found | None:
    """The one item in "can my 6 year old watch Coraline?" or "remove Fargo", whose card is the answer."""
    opening = rf"(?:{_PROPOSAL}) (?:{re.escape(lexicon.domain.verb)}|see)|remove|delete|unrate"
    match = re.fullmatch(rf"(?:{opening}) (?P<title>.+?)(?: (?:{_AFTERTHOUGHT}))?", said)
    if not match or all(word in lexicon.fillers or word in CHILD_WORDS for word in match["title"].split()):
        return None
    found = _bare_title(match["title"], tokenise(match["title"]), lexicon)
    return found if found and lexicon.titles.is_famous(found.items[0]) else None


def _is_plain_rating(verdict: Verdict) -> bool:
    """It needs no second opinion from the reader of requests."""
    if not (verdict.found.sure or verdict.found.exact) or verdict.doubtful or verdict.asks:
        return False
    if verdict.score is None:
        return bool(verdict.features) and verdict.unexplained < 1
    cued = verdict.says_done or verdict.leads
    return verdict.score.explicit or (cued and verdict.score.valid and verdict.unexplained < 2)


def _is_inquiry(said: str, verdict: Verdict, asked: Asked, lexicon: Lexicon) -> bool:
    opening, _, rest = said.partition(" ")
    title = " ".join(words(verdict.title))
    is_subject = opening in _YES_OR_NO and rest.startswith(title) and title not in lexicon.fillers
    wishes = asked.asks or (opening in ("would", "will") and asked.is_request)
    return not asked.compares and (is_subject or asked.off_topic or not (wishes or verdict.doubtful))


def _only_a_title(text: str, asked: Asked, lexicon: Lexicon) -> Verdict | None:
    """As "Alien Romulos" and "Heat with my wife", which hold the words of a request."""
    if not asked.is_request or not (asked.unknown or asked.request.like) or text.count(" ") > 5:
        return None
    verdict = read_verdict(text, lexicon)
    if verdict is None or not verdict.found.sure or verdict.doubtful or verdict.unexplained:
        return None
    rest = words(text)[len(words(verdict.title)) :]
    return verdict if verdict.leads and (not rest or (verdict.context and rest[0] == "with")) else None


def _outweighs(verdict: Verdict, asked: Asked) -> bool:
    """Whether the line is more of a rating than a request."""
    found, score = verdict.found, verdict.score
    named = (found.sure or found.exact) and not verdict.doubtful
    # The request has made nothing of a number, so it is no age and no length.
    spare = any(map(is_score, asked.unknown))
    if score and verdict.quoted and found.exact and not asked.asks:
        return True
    if score and score.explicit:
        return (named and (spare or not verdict.asks)) or (spare and not asked.asks)
    if not asked.is_request:
        judged = bool(score or verdict.says_done or verdict.features)
        return (named and judged) or (not asked.off_topic and (judged or (bool(found.items) and not verdict.doubtful)))
    refuses_it = len(asked.request.excluded) > 0 and not asked.request.like  # "horror but not Alien, seen it"
    if verdict.asks or (refuses_it and asked.request.genres):
        return False
    if score is None:
        mere_word = verdict.title.islower() and verdict.title in FILLERS and not asked.compares  # "give us one"
        wishes_more = (
            bool(asked.request.avoided or (asked.asks and (asked.request.genres or mere_word))) or not found.exact
        )
        return named and (verdict.says_done or bool(verdict.features)) and verdict.unexplained < 2 and not wishes_more
    if asked.request.children and not spare:  # The number is either an age or a score.
        return named and verdict.says_done and not asked.request.avoided and verdict.unexplained < 1
    titled = named or found.exact or (not asked.asks and len(asked.unknown) > 1)
    return (verdict.says_done and (named or spare)) or (spare and score.valid and titled and verdict.unexplained < 2)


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
    if found := _spoken_of(said, lexicon):
        return Inquiry(found)
    return _rating_or_request(text, said, lexicon, this_year)


def _rating_or_request(text: str, said: str, lexicon: Lexicon, this_year: int) -> Intent:
    """The search for a misspelt title costs most, so it comes last."""
    may_rate = any(is_score(word) or word in DONE for word in said.split())
    question = bool(_QUESTION.match(said))
    verdict = read_verdict(text, lexicon, guess=False) if may_rate or question else None
    if verdict and verdict.leads and " " in verdict.title:
        question = False  # "When Harry Met Sally"
    if verdict and not question and _is_plain_rating(verdict):
        return verdict
    asked = read_request(text, lexicon, this_year)
    if verdict and question and verdict.found.exact and _is_inquiry(said, verdict, asked, lexicon):
        return Inquiry(verdict.found)
    if not (may_rate or asked.asks or asked.compares) and (title := _only_a_title(text, asked, lexicon)):
        return title
    if may_rate or not asked.is_request:
        verdict = read_verdict(text, lexicon)
        if verdict and asked.request.like and not (may_rate or asked.off_topic or _OPINION.search(said)):
            return asked  # "basically Heat again"
        if verdict and not (question and asked.off_topic) and _outweighs(verdict, asked):
            return verdict
    return asked if asked.is_request else SmallTalk("other")


def ratings_in(line: str, lexicon: Lexicon) -> list[str]:
    """The line, or its parts if each rates an item of its own, as in "Fargo 8, Heat 7"."""
    parts = _BETWEEN_RATINGS.split(line)
    if not 1 < len(parts) <= MOST_IN_A_LINE:
        return [line]
    for place, part in enumerate(parts):
        verdict = read_verdict(part, lexicon, guess=False)
        if not (verdict and verdict.score and verdict.found.exact and not verdict.unexplained):
            return [line]
        key = squashed(verdict.title)
        feature = key in lexicon.features and (verdict.title.islower() or lexicon.features[key] in lexicon.criteria)
        if place and (feature or not lexicon.titles.is_famous(verdict.found.items[0])):
            return [line]
    return parts


def is_mere_title(text: str, lexicon: Lexicon, this_year: int) -> bool:
    """After a question that asks for a title: whether this is no rating or request of its own."""
    intent = read_intent(text, lexicon, this_year)
    if isinstance(intent, Verdict):
        return intent.score is None or intent.doubtful or not intent.found.items
    return intent == SmallTalk("other") or (isinstance(intent, Asked) and not intent.asks)
