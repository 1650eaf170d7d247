"""Messages that are not commands."""

from bot.conversation.flows import cards, digests, finding, lists, nights, typed_ratings
from bot.conversation.flows.rating import Pending
from bot.conversation.turn import Turn
from bot.language.intents import Bookmark, Inquiry, Intent, SmallTalk, ratings_in, read_intent
from bot.language.orders import read_correction
from bot.language.requests import Asked
from bot.language.schedules import sounds_like_a_schedule
from bot.language.scores import read_score
from bot.language.titles import Found
from bot.language.tokens import lines_of
from bot.language.verdicts import Verdict
from bot.text import words

LONGEST_GUESS = 8  # words that may be the title of something unknown


def hear(turn: Turn, text: str) -> None:
    if (score := read_correction(text)) and (not turn.group or (turn.known and turn.dialog.rating)):
        return typed_ratings.rescore(turn, score.value)
    lexicon, lines = turn.words.lexicon, lines_of(text)
    if len(lines) > 1 and any(_has_a_score(read_intent(line, lexicon, turn.now.year)) for line in lines[:3]):
        return typed_ratings.several(turn, lines)
    line = ", ".join(lines)
    if len(parts := ratings_in(line, lexicon)) > 1:
        return typed_ratings.several(turn, parts)
    intent = read_intent(line, lexicon, turn.now.year)
    if turn.group:
        return _in_group(turn, intent, line)
    titled = isinstance(intent, Verdict) and intent.found.exact and not intent.doubtful and intent.title == line
    if sounds_like_a_schedule(line) and not titled and not _is_rating(intent):
        return digests.command(turn, line)
    if not _is_rating(intent) and lists.follow_up(turn, line, only_plain=titled or isinstance(intent, Inquiry)):
        return None
    if read_score(line) and not titled:
        raise turn.refusal("rating.score_of_what")
    match intent:
        case Verdict():
            typed_ratings.one(turn, intent, line)
        case Asked():
            lists.answer(turn, intent, line)
        case Inquiry():
            cards.card(turn, intent.found.items[0])
        case Bookmark():
            finding.find(turn, intent.title, Pending(watchlist=True), may_add=False)
        case SmallTalk():
            _small_talk(turn, intent.topic, line)
    return None


def _has_a_score(intent: Intent) -> bool:
    return isinstance(intent, Verdict) and intent.score is not None and bool(intent.found.items)


def _is_rating(intent: Intent) -> bool:
    return isinstance(intent, Verdict) and _has_a_score(intent) and not intent.doubtful


def _in_group(turn: Turn, intent: Intent, line: str) -> None:
    """People also reply to the bot's messages to talk to each other, and get no answer then."""
    if isinstance(intent, Verdict) and (intent.score or intent.says_done) and intent.found.items:
        typed_ratings.one(turn, intent, line)
    elif isinstance(intent, Asked) and intent.asks:
        nights.open_night(turn, line)
    elif isinstance(intent, Inquiry):
        cards.card(turn, intent.found.items[0])


def _small_talk(turn: Turn, topic: str, line: str) -> None:
    may_be_a_title = topic == "other" and 0 < len(words(line)) <= LONGEST_GUESS and not line.endswith("?")
    if may_be_a_title and (own := finding.with_own(turn, line, Found([]))).sure:
        finding.proceed(turn, own.items[0], Pending())
    elif may_be_a_title:
        near = turn.knowledge.shelf.titles.find(line).items[:3]
        keys = [*finding.choices(turn, line, near, Pending()), turn.key("suggest", "+suggest")]
        turn.show(turn.say("chat.maybe_a_title"), [[button] for button in keys])
    else:
        turn.show(turn.say(f"chat.{topic}"), [[turn.key("suggest", "+suggest")]] * (topic != "thanks"))
