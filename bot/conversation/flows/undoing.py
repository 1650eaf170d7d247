"""`/undo`, and the Undo button."""

from bot.conversation.turn import Turn
from bot.conversation.views import occasion, signed
from bot.services import opinions
from storage import changes, ratings
from storage.tables import Change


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
        turn.show(turn.say("rating.undone_many", count=len(items)))
    else:
        left = [
            f"{row.overall:g}/10{occasion(turn, row.context)}"
            for row in ratings.opinions(turn.db, turn.member.id, items).ratings
        ]
        key = "rating.undone_to" if left else "rating.undone_unscored"
        turn.show(turn.say(key, title=turn.title(items[0]), scores=", ".join(left)))
