"""`/watchlist`, and `/watchlist Title` to add to it."""

from bot.conversation.flows import finding
from bot.conversation.flows.rating import Pending
from bot.conversation.replies import in_rows
from bot.conversation.turn import Turn
from bot.conversation.views import paged
from storage.tables import MarkKind

PAGE = 8


def command(turn: Turn, text: str) -> None:
    if title := text.removeprefix("add ").strip():
        finding.find(turn, title, Pending(watchlist=True), may_add=False)
    else:
        page(turn, 0)


def saved(turn: Turn) -> list[int]:
    """Newest first."""
    return [mark.item_id for mark in reversed(turn.person().opinions.marks) if mark.kind == MarkKind.WATCHLIST]


def page(turn: Turn, number: int) -> None:
    if not (items := saved(turn)):
        turn.show(turn.say("history.watchlist_empty"))
        return
    shown, neighbours = paged(turn, items, number, PAGE, "saved")
    lines = [turn.say("history.watchlist", count=len(items)), "", *(f"• {turn.title(item)}" for item in shown)]
    keys = [turn.button(turn.title(item), "+card", item) for item in shown]
    turn.show("\n".join([*lines, "", turn.say("history.watchlist_hint")]), [*in_rows(keys, 2), neighbours])
