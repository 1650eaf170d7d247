"""Pieces of messages that several flows share."""

from collections.abc import Callable, Sequence

from bot.conversation.replies import Button, Keyboard, in_rows
from bot.conversation.turn import Turn
from bot.language.english import ARTICLES
from bot.language.scores import Score
from bot.language.titles import SUBTITLE
from bot.text import shortened

SCORES = range(1, 11)
HALF_WIDTH, THIRD_WIDTH = 20, 14  # the letters of a title that such a button holds on a phone


def score_keys(button: Callable[[str, int], Button]) -> Keyboard:
    return in_rows([button(str(score), score) for score in SCORES], 5)


def brief(title: str, width: int) -> str:
    """For a button under the full title. A long one goes by its subtitle, which tells a series apart."""
    if len(title) <= width:
        return title
    *series, subtitle = SUBTITLE.split(title)
    if series and len(title) > 30 and len(subtitle) <= HALF_WIDTH + len("The "):
        title = subtitle
    first, _, rest = title.partition(" ")
    return shortened(rest if len(title) > width and first.lower() in ARTICLES else title, width)


def checked(turn: Turn, score: float) -> float:
    if not Score(score, explicit=True).valid:
        raise turn.refusal("rating.off_the_scale", score=score)
    return score


def paged[Row](
    turn: Turn, rows: Sequence[Row], page: int, size: int, action: str, *numbers: int
) -> tuple[Sequence[Row], list[Button]]:
    """One page's rows, and the buttons to its neighbours. The page's number comes last in their payloads."""
    last = max(len(rows) - 1, 0) // size
    page = min(page, last)
    neighbours = [(label, near) for label, near in (("previous", page - 1), ("next", page + 1)) if 0 <= near <= last]
    return rows[page * size : (page + 1) * size], [
        turn.key(label, action, *numbers, near) for label, near in neighbours
    ]


def signed(turn: Turn, text: str) -> str:
    """In a group, says whom the message is for."""
    return turn.say("groups.for_person", name=turn.member.name, text=text) if turn.group else text


def question(turn: Turn, key: str, **values: object) -> str:
    """In a group, the bot sees a typed answer only if it is a reply."""
    return turn.say(key, **values) + (turn.say("groups.by_reply") if turn.group else "")


def occasion(turn: Turn, context: str) -> str:
    return turn.say("rating.occasion", context=context) if context else ""
