"""Which item is meant. One that the catalogue lacks becomes the person's own entry, after `/rate` or a tap."""

from collections.abc import Sequence

from bot.conversation.flows import cards, rating
from bot.conversation.flows.rating import Pending
from bot.conversation.replies import Button
from bot.conversation.turn import Turn
from bot.conversation.views import question, signed
from bot.language.intents import is_mere_title
from bot.language.titles import Found, split_year
from bot.services import opinions
from bot.services.own_entries import LONGEST_TITLE, add_own_entry, typed_before
from bot.services.stocking import merge_items
from bot.sources.entries import Entry
from bot.text import squashed, words
from storage.tables import MarkKind


def _entry(turn: Turn, text: str) -> Entry:
    title, year = split_year(text)
    return Entry([], title, year) if year and year <= turn.now.year + 2 else Entry([], text)


def with_own(turn: Turn, text: str, found: Found) -> Found:
    """An entry that the title index does not have yet wins over any guess."""
    if found.exact:
        return found
    rows = [row.id for row in typed_before(turn.db, _entry(turn, text)) if row.member_id in (None, turn.member.id)]
    return Found(rows, sure=len(rows) == 1, exact=True) if rows else found


def find(turn: Turn, text: str, pending: Pending, *, may_add: bool = True) -> None:
    if len(text) > LONGEST_TITLE or not squashed(text):
        raise turn.refusal("finding.not_a_title", limit=LONGEST_TITLE)
    found = with_own(turn, text, turn.knowledge.shelf.titles.find(text))
    if found.sure:
        proceed(turn, found.items[0], pending)
    elif found.items or not may_add:
        ask_which(turn, text, found, pending)
    else:
        _add(turn, text, pending)


def choices(turn: Turn, text: str, items: Sequence[int], pending: Pending, *, anew: bool = False) -> list[Button]:
    number, plus = pending.kept(turn), "+" * anew
    keys = [turn.button(turn.title(item), f"{plus}this", item, number) for item in items]
    if text and len(text) <= LONGEST_TITLE:
        keys.append(
            turn.button(turn.say("buttons.add_typed", title=text), f"{plus}add", turn.dialog.keep(text), number)
        )
    return keys


def ask_which(turn: Turn, text: str, found: Found, pending: Pending) -> None:
    keys = choices(turn, "" if found.exact else text, found.items, pending)
    keys += [turn.key("other_item", "other", pending.kept(turn))] * found.exact
    key = "finding.unknown" if not found.items else "finding.which" if pending.score is None else "finding.which_gets"
    turn.show(signed(turn, turn.say(key, title=text, score=pending.score)), [[button] for button in keys])


def chosen(turn: Turn, item: int, pending: int) -> None:
    proceed(turn, turn.item(item).id, Pending.behind(turn, pending))


def proceed(turn: Turn, item: int, pending: Pending, remark: str = "") -> None:
    mistaken = pending.instead_of and rating.held(turn, pending.instead_of, pending.context)
    if pending.watchlist:
        cards.mark(turn, item, list(MarkKind).index(MarkKind.WATCHLIST), 1)
    elif mistaken:
        rating.show_panel(turn, opinions.move_rating(turn.db, turn.member, mistaken, item, pending.context, turn.now))
    elif pending.score is None or not 1 <= pending.score <= 10:
        remark = remark if pending.score is None else turn.say("rating.off_the_scale", score=pending.score)
        features = Pending(features=pending.features).kept(turn)
        rating.ask_score(turn, item, turn.dialog.keep(pending.context), features, remark=remark)
    else:
        rating.save(turn, item, pending.score, pending.context, pending.features)


def add_as_typed(turn: Turn, title: int, pending: int) -> None:
    text = turn.kept(title)
    if len(text) > LONGEST_TITLE or not squashed(text):
        raise turn.refusal("chat.stale")
    _add(turn, text, Pending.behind(turn, pending))


def _add(turn: Turn, text: str, pending: Pending) -> None:
    looks_up = turn.domain.wikidata and bool(turn.app.settings.wikidata_url)
    item = add_own_entry(turn.db, turn.member, _entry(turn, text), turn.now if looks_up else None)
    proceed(turn, item, pending, turn.say("finding.looking_up" if looks_up else "finding.kept_as_typed"))


def ask_for_title(turn: Turn, pending: int = 0, not_this: int = 0) -> None:
    said = Pending.behind(turn, pending)
    title = turn.item(not_this).title if not_this else ""
    titles, parts = turn.knowledge.shelf.titles, words(title)
    near = [*titles.exact(parts).items, *titles.containing(parts).items] if parts else []
    keys = choices(turn, "", [item for item in dict.fromkeys(near) if item != not_this][:4], said)
    keys += [turn.key("back", "panel", said.instead_of, turn.dialog.keep(said.context))] if said.instead_of else []
    turn.expect("title", pending)
    turn.show(signed(turn, question(turn, "finding.type_a_title")), [[button] for button in keys])


def same_item(turn: Turn, own: int, item: int) -> None:
    """The person says which of the items that were looked up their own entry is."""
    entry, listed = turn.item(own), turn.item(item)
    if entry.member_id is not None and listed.member_id is None:
        merge_items(turn.db, entry.id, listed.id)
    cards.card(turn, own)


def wrong_item(turn: Turn, item: int, context: int) -> None:
    scored = rating.current(turn, item, context)
    ask_for_title(turn, Pending(context=scored.context, instead_of=scored.item_id).kept(turn), scored.item_id)


def typed_title(turn: Turn, text: str, pending: int) -> bool:
    """Text that names nothing may be about something else, and is then left to be read as any other message."""
    titles = turn.knowledge.shelf.titles
    found = titles.find(text)
    if not found.exact and not is_mere_title(text, turn.words.lexicon, turn.now.year):
        return False
    find(turn, text, Pending.behind(turn, pending), may_add=False)
    return True
