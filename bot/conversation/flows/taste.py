"""`/taste`: what the bot has learned about a person."""

from bot.conversation.replies import Chart
from bot.conversation.turn import Turn
from bot.services.taste import Taste, taste_of
from bot.wording import listed

NAMED = 3


def _taste(turn: Turn) -> Taste:
    return taste_of(turn.knowledge, turn.person(), turn.words.shown_to(turn.member.id))


def _lines(turn: Turn, taste: Taste) -> list[str]:
    sides = {"taste.loves": taste.loves, "taste.hates": taste.hates}
    lines = [
        turn.say(key, features=listed(leaning.name for leaning in side[:NAMED])) for key, side in sides.items() if side
    ]
    if taste.criteria:
        lines.append(turn.say("taste.counts_most", name=max(taste.criteria, key=taste.criteria.__getitem__)))
    return lines


def learned(turn: Turn) -> list[str]:
    return _lines(turn, _taste(turn))


def command(turn: Turn, _: str) -> None:
    taste, name = _taste(turn), turn.member.name
    if not (lines := _lines(turn, taste)):
        raise turn.refusal("taste.too_little")
    turn.show("\n".join(lines), chart=Chart(turn.say("taste.title_of" if name else "taste.title", name=name), taste))
