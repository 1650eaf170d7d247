"""One item: its card, why it was suggested, and inline search."""

from urllib.parse import quote

import numpy as np

from bot.conversation import reasons
from bot.conversation.events import Search
from bot.conversation.listings import own_listing, request_of
from bot.conversation.replies import LONGEST_TEXT, Button, Message, Results, fitted
from bot.conversation.turn import Turn
from bot.conversation.views import occasion
from bot.language.request import Request
from bot.services import opinions
from bot.services.suggestions import Advisor
from bot.text import clean
from bot.wording import listed
from recommender.default.reasons import Explainer
from storage import ratings
from storage.tables import Item, MarkKind

MARKS = list(MarkKind)
MOST_REASONS = 4


def _facts(turn: Turn, item: Item) -> list[str]:
    genres = list(map(turn.words.vocabulary.name, item.genres))
    basics = [", ".join(genres).capitalize()]
    basics += [turn.say("cards.minutes", minutes=item.minutes)] if item.minutes else []
    lines = [item.name, " · ".join(filter(None, basics))]
    lines += [
        turn.domain.facts.get(fact, f"{fact.capitalize()}: {{}}").replace("{}", listed(values))
        for fact, values in item.facts.items()
        if values and fact != "page"
    ]
    lines += [turn.say("cards.age", age=item.age)] if item.age is not None else []
    traits = reasons.traits(turn, item.id, turn.catalog.vocabulary.ids(turn.domain.warnings), 8)
    traits = [trait for trait in traits if trait not in genres]
    return list(filter(None, [*lines, ", ".join(traits).capitalize()]))


def _links(turn: Turn, item: Item) -> tuple[str, list[Button]]:
    page = next(iter(item.facts.get("page", ())), "")
    address = turn.domain.page.replace("{page}", quote(page.replace(" ", "_"), safe="")) if page else ""
    links = {turn.say("buttons.page"): address} | {
        label: url.replace("{title}", quote(item.title, safe="")) for label, url in turn.domain.links.items()
    }
    return address, [Button(label, url=url) for label, url in links.items() if url]


def _advisor(turn: Turn, listing_id: int) -> tuple[Advisor, Request]:
    request = request_of(own_listing(turn, listing_id)) if listing_id else Request()
    return Advisor(turn.knowledge, request, [turn.person()]), request


def card(turn: Turn, item_id: int, listing_id: int = 0) -> None:
    item = turn.item(item_id)
    lines, (page, links) = _facts(turn, item), _links(turn, item)
    if turn.group:
        turn.show("\n".join(lines), [links], [item.name], preview=page)
        return
    (advisor, request), held = _advisor(turn, listing_id), ratings.opinions(turn.db, turn.member.id, [item.id])
    marks = {mark.kind for mark in held.marks}
    own = [
        turn.say("cards.your_score", score=row.overall, occasion=occasion(turn, row.context)) for row in held.ratings
    ]
    own = own or [turn.say("cards.predicted", score=advisor.scores([min(item.id, turn.catalog.blank)])[0])]
    own += [turn.say(f"cards.{kind}") for kind in MARKS if kind in marks]

    def toggle(kind: MarkKind) -> Button:
        return turn.key(
            f"undo_{kind}" if kind in marks else kind,
            "mark",
            item.id,
            MARKS.index(kind),
            int(kind not in marks),
            listing_id,
        )

    first = [
        turn.key("rate", "+rate", item.id, turn.dialog.keep(request.context)),
        turn.key("why", "+why", item.id, listing_id),
    ]
    first += [turn.key("change", "+entry", item.id, turn.dialog.keep(row.context)) for row in held.ratings[-1:]]
    kinds = (
        [MarkKind.WATCHLIST]
        + [MarkKind.NOT_FOR_KIDS] * (item.age is not None and item.age < 17)
        + [MarkKind.DISMISSED] * (MarkKind.DISMISSED in marks)
    )
    turn.show("\n".join([*lines, "", *own]), [first, list(map(toggle, kinds)), links], [item.name], preview=page)


def mark(turn: Turn, item_id: int, place: int, wanted: int, listing_id: int = 0) -> None:
    item = turn.item(item_id).id
    if place >= len(MARKS):
        raise turn.refusal("chat.stale")
    with opinions.editing(turn.db, turn.member, [item], turn.now) as draft:
        if wanted:
            draft.unmark(item, *[MarkKind.DISMISSED] * (MARKS[place] == MarkKind.WATCHLIST))
        (draft.mark if wanted else draft.unmark)(item, MARKS[place])
    card(turn, item, listing_id)


def why(turn: Turn, item_id: int, listing_id: int = 0) -> None:
    title, (advisor, request) = turn.title(item_id), _advisor(turn, listing_id)
    item, outlook, context = min(turn.item(item_id).id, turn.catalog.blank), advisor.outlooks[0], advisor.context
    low, high = (bound[0] for bound in outlook.interval(np.array([item]), context))
    found = [reasons.personal(turn, reason) for reason in Explainer(outlook, [item], context).reasons(0, MOST_REASONS)]
    lines = [turn.say("cards.why", title=title, score=advisor.scores([item])[0], low=low, high=high), ""]
    lines += [f"• {reason}" for reason in [*found, reasons.impersonal(turn, item, request)]]
    lines += [] if found else [turn.say("cards.nothing_personal")]
    criteria = zip(
        turn.knowledge.blend.criteria.features.tolist(),
        outlook.predict_criteria(np.array([item]), context)[0],
        strict=True,
    )
    if scores := [f"{turn.words.vocabulary.name(criterion)} {score:.1f}" for criterion, score in criteria]:
        lines += ["", turn.say("cards.criteria", scores=" · ".join(scores))]
    turn.show("\n".join(lines), bold=[title])


def search(turn: Turn, event: Search) -> None:
    """A card to share holds nothing about the person who shares it."""
    cards, text = [], clean(event.text)
    for item in map(turn.item, turn.knowledge.shelf.titles.suggest(text) if text else ()):
        page, links = _links(turn, item)
        cards.append(
            Message(
                0, fitted("\n".join(_facts(turn, item)), LONGEST_TEXT), [links] * bool(links), [item.name], preview=page
            )
        )
    turn.replies.append(Results(event.query, cards))
