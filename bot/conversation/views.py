"""Pieces of messages that several flows share."""

from collections.abc import Callable, Sequence

from bot.conversation.replies import Button, Keyboard, in_rows
from bot.conversation.turn import Turn
from bot.language.scores import Score

SCORES = range(1, 11)


def score_keys(button: Callable[[str, int], Button]) -> Keyboard:
    return in_rows([button(str(score), score) for score in SCORES], 5)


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
