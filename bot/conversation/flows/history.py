"""`/history`: a person's ratings, to search, change and delete."""

from bot.conversation.flows import rating
from bot.conversation.replies import in_rows
from bot.conversation.turn import Turn
from bot.conversation.views import occasion, paged
from bot.services import opinions
from bot.text import shortened, squashed
from storage import items
from storage.ratings import Scored

PAGE = 8


def command(turn: Turn, text: str) -> None:
    page(turn, turn.dialog.keep(shortened(text, 100)), 0)


def _matching(turn: Turn, rows: list[Scored], text: str) -> list[Scored]:
    """By a part of a title, a context or a feature, or by a title as `/rate` would find it."""
    entries, vocabulary = items.by_ids(turn.db, {row.item_id for row in rows}), turn.words.vocabulary
    wanted, found = squashed(text), turn.knowledge.shelf.titles.find(text).items

    def names(row: Scored) -> list[str]:
        return [entries[row.item_id].title, row.context, *map(vocabulary.name, vocabulary.scores(row.features))]

    return [row for row in rows if row.item_id in found or any(wanted in squashed(name) for name in names(row))]


def page(turn: Turn, search: int, number: int) -> None:
    rows, text = turn.person().opinions.ratings[::-1], turn.kept(search)
    rows = _matching(turn, rows, text) if text else rows
    if not rows:
        turn.show(turn.say("history.no_match" if text else "history.empty", text=text))
        return
    shown, neighbours = paged(turn, rows, number, PAGE, "history", search)
    lines = [
        turn.say("history.line", title=turn.title(row.item_id), score=row.overall, occasion=occasion(turn, row.context))
        for row in shown
    ]
    keys = [
        turn.button(
            turn.title(row.item_id) + occasion(turn, row.context), "+entry", row.item_id, turn.dialog.keep(row.context)
        )
        for row in shown
    ]
    heading = turn.say("history.matches" if text else "history.heading", count=len(rows), text=text)
    turn.show("\n".join([heading, "", *lines, "", turn.say("history.hint")]), [*in_rows(keys, 2), neighbours])


def entry(turn: Turn, item: int, context: int) -> None:
    keys = [
        turn.key("change_score", "rate", item, context),
        turn.key("features", "panel", item, context),
        turn.key("delete", "delete", item, context),
    ]
    turn.show(rating.heading(turn, rating.current(turn, item, context)), [keys], [turn.title(item)])


def delete(turn: Turn, item: int, context: int) -> None:
    scored = rating.current(turn, item, context)
    with opinions.editing(turn.db, turn.member, [scored.item_id], turn.now) as draft:
        del draft.ratings[scored.item_id, scored.context]
    undo = [turn.key("undo", "undo", draft.change.id)] if draft.change else []
    turn.show(turn.say("history.deleted", title=turn.title(item)), [undo])
