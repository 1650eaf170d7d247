"""`/undo`, and the Undo button."""

from bot.conversation.turn import Turn
from bot.conversation.views import occasion, signed
from bot.services import opinions
from storage import changes, ratings
from storage.tables import Change

MOST_NAMED = 10


def command(turn: Turn, _: str) -> None:
    if (change := changes.latest(turn.db, turn.member.id)) is None:
        raise turn.refusal("rating.nothing_to_undo")
    _undo(turn, change)


def undo_change(turn: Turn, change_id: int) -> None:
    change = turn.db.get(Change, change_id)
    if change is None or change.member_id != turn.member.id:
        raise turn.refusal("rating.already_undone")
    _undo(turn, change)


def _undo(turn: Turn, change: Change) -> None:
    touched, items = bool(change.before), opinions.undo(turn.db, turn.member, change)
    if touched and not items:
        raise turn.refusal("rating.changed_since")
    turn.dialog.rating = None
    if turn.group:  # What was there before is nobody else's business.
        turn.show(signed(turn, turn.say("rating.undone")))
    elif len(items) != 1:
        lines = [f"• {_state(turn, item)}" for item in items[:MOST_NAMED]] + ["…"] * (len(items) > MOST_NAMED)
        turn.show("\n".join([turn.say("rating.undone_many", count=len(items)), *lines]))
    else:
        turn.show(f"{turn.say('rating.undone')} {_state(turn, items[0])}")


def _state(turn: Turn, item: int) -> str:
    held = ratings.opinions(turn.db, turn.member.id, [item]).ratings
    scores = ", ".join(f"{row.overall:g}/10{occasion(turn, row.context)}" for row in held)
    return turn.say("rating.undone_to" if held else "rating.undone_unscored", title=turn.title(item), scores=scores)
