"""A person's list of suggestions, and what they can say to it."""

from collections.abc import Sequence
from datetime import timedelta

from bot.conversation import ages, reasons, understood
from bot.conversation.flows import cards
from bot.conversation.listings import own_listing, request_of, wanted
from bot.conversation.replies import Button, Keyboard
from bot.conversation.turn import Turn
from bot.conversation.views import THIRD_WIDTH, brief, score_keys
from bot.language.follow_ups import FollowUp, read_follow_up
from bot.language.request import Request
from bot.language.requests import Asked, read_request
from bot.services import opinions
from bot.services.constraints import AGE_LIMIT, LIMITS, shifted
from bot.services.suggestions import Advisor
from recommender.default.reasons import Explainer
from storage.database import added
from storage.tables import Listing, MarkKind

SAME_EVENING = timedelta(hours=6)
MOST_PASSED = 300
TURNED_DOWN = MarkKind.SEEN, MarkKind.DISMISSED, MarkKind.NOT_FOR_KIDS


def recommend(turn: Turn, text: str) -> None:
    answer(turn, read_request(text, turn.words.lexicon, turn.now.year), text)


def _latest(turn: Turn, within: timedelta) -> Listing | None:
    listing = turn.db.get(Listing, turn.dialog.listing) if turn.dialog.listing else None
    return listing if listing and turn.now - listing.made_at < within else None


def answer(turn: Turn, asked: Asked, text: str) -> None:
    last = _latest(turn, ages.SAME_BREATH)
    before = request_of(last) if last else Request()
    ages.note_own_age(turn, asked.audience)
    request = ages.with_age(turn, ages.carried(turn, before, wanted(turn, asked), asked, text, [turn.person()]))
    again = last and request == before and turn.dialog.listed_revision == turn.member.revision
    new_list(turn, request, [*last.passed, *last.items] if last and again and last.items else [], asked.unknown)


def new_list(
    turn: Turn,
    request: Request,
    passed: Sequence[int] = (),
    unknown: Sequence[str] = (),
    *,
    kept: Sequence[int] = (),
    opening: Sequence[str] = (),
) -> None:
    listing = begin(turn, request, passed)
    listing.items = list(kept)
    lines, keys, bold = fill(turn, listing, unknown)
    turn.show("\n".join([*opening, *lines]), keys, bold)


def begin(turn: Turn, request: Request, passed: Sequence[int]) -> Listing:
    listing = Listing(
        member_id=turn.member.id,
        request=ages.within_own_age(turn, request).model_dump_json(exclude_defaults=True),
        passed=list(passed)[-MOST_PASSED:],
        made_at=turn.now,
    )
    added(turn.db, listing)
    return listing


def fill(turn: Turn, listing: Listing, unknown: Sequence[str] = ()) -> tuple[list[str], Keyboard, list[str]]:
    """Brings the listing up to its length, and returns its lines, its buttons and its titles."""
    request = request_of(listing)
    turn.dialog.listing, turn.dialog.listed_revision = listing.id, turn.member.revision
    advisor = Advisor(turn.knowledge, request, [turn.person()])
    choice = advisor.choose(listing.passed, listing.items)
    listing.items, wishes = choice.items, understood.summary(turn, request)
    lines = [
        turn.say("lists.heading_for" if wishes else "lists.heading", wishes=wishes),
        *understood.caveats(turn, request, choice, unknown),
    ]
    if request.children:
        turn.dialog.children_at = turn.now.timestamp()
    elif request.age is None and turn.now.timestamp() - turn.dialog.children_at < ages.SAME_BREATH.total_seconds():
        lines += [turn.say("requests.not_for_children")] * bool(choice.items)
    own_limit = request.age is not None and request.age == turn.dialog.own_age
    if not choice.items:
        limits = [limit for limit in choice.to_drop if not (own_limit and limit == AGE_LIMIT)]
        text, ways = understood.way_out(turn, request, limits, "drop", listing.id)
        text = turn.say("lists.no_more") if listing.passed and not ways else text
        return [*lines[not wishes :], text], [[button] for button in ways], []
    titles, explainer = (
        list(map(turn.title, choice.items)),
        Explainer(advisor.outlooks[0], choice.items, advisor.context),
    )
    for place, (item, score) in enumerate(zip(choice.items, advisor.scores(choice.items), strict=True)):
        reason = [reasons.personal(turn, reason) for reason in explainer.reasons(place)] or [
            reasons.impersonal(turn, item, request)
        ]
        lines += ["", turn.say("lists.suggestion", place=place + 1, title=titles[place], score=score), *reason]
    keys = [
        _item_keys(turn, listing, place, item, children=request.children) for place, item in enumerate(choice.items, 1)
    ]
    if request.some_away:
        lines += ["", turn.say("requests.some_away")]
        keys += understood.age_keys(turn, "age", listing.id)
    elif request.age_assumed and turn.member.child_age:
        keys.append([turn.key("change_age", "ages", listing.id)])
    elif request.age_assumed:
        lines += ["", turn.say("lists.tap_an_age")]
        keys += understood.age_keys(turn, "age", listing.id)
    elif not turn.person().opinions.ratings:
        lines += ["", turn.say("lists.no_ratings_yet")]
    last = [turn.key("more", "+more", listing.id)] + [
        turn.key("no_children", "+drop", listing.id, len(LIMITS) - 1)
    ] * request.children
    last += [turn.key("grown_up", "+grown", listing.id)] * own_limit
    return lines, [*keys, last], titles


def _item_keys(turn: Turn, listing: Listing, place: int, item: int, *, children: bool) -> list[Button]:
    refusal = MarkKind.NOT_FOR_KIDS if children else MarkKind.DISMISSED
    passes = [turn.key(kind, "pass", listing.id, item, TURNED_DOWN.index(kind)) for kind in (MarkKind.SEEN, refusal)]
    return [
        turn.button(f"{place}. {brief(turn.catalog.titles[item], THIRD_WIDTH)}", "+card", item, listing.id),
        *passes,
    ]


def more(turn: Turn, listing_id: int) -> None:
    """From the latest list for the same request, so that an older More does not repeat a newer list."""
    listing, last = own_listing(turn, listing_id), _latest(turn, SAME_EVENING)
    lists = [listing, last] if last and last.request == listing.request else [listing]
    new_list(
        turn,
        request_of(listing),
        list(dict.fromkeys(item for shown in lists for item in (*shown.passed, *shown.items))),
    )


def turn_down(turn: Turn, listing_id: int, item: int, how: int) -> None:
    listing, item = own_listing(turn, listing_id), turn.item(item).id
    if how >= len(TURNED_DOWN):
        raise turn.refusal("chat.stale")
    kind, context = TURNED_DOWN[how], turn.dialog.keep(request_of(listing).context)
    with opinions.editing(turn.db, turn.member, [item], turn.now) as draft:
        draft.mark(item, kind)
        draft.unmark(item, *[MarkKind.WATCHLIST] * (kind != MarkKind.NOT_FOR_KIDS))
    if item in listing.items:
        listing.items, listing.passed = [other for other in listing.items if other != item], [*listing.passed, item]
    lines, keys, bold = fill(turn, listing)
    if kind == MarkKind.SEEN:
        lines += ["", turn.say("lists.how_was_it", title=turn.catalog.titles[min(item, turn.catalog.blank)])]
        keys += score_keys(lambda label, score: turn.button(label, "+score", item, context, score))
    elif turn.query is not None:
        turn.toast(turn.say(f"lists.{kind}"))
    turn.show("\n".join(lines), keys, bold)


def ask_age(turn: Turn, listing_id: int) -> None:
    turn.show(turn.say("lists.tap_an_age"), understood.age_keys(turn, "age", own_listing(turn, listing_id).id))


def set_age(turn: Turn, listing_id: int, age: int) -> None:
    listing = own_listing(turn, listing_id)
    if age not in understood.AGES:
        raise turn.refusal("chat.stale")
    request = request_of(listing)
    if not request.some_away:  # The youngest is only out of the room.
        turn.member.child_age = age
    new_list(turn, request.model_copy(update={"age": age}))


def lift_own_age(turn: Turn, listing_id: int) -> None:
    request, turn.dialog.own_age = request_of(own_listing(turn, listing_id)), None
    new_list(turn, request if request.children else request.without(("age",)))


def drop_limit(turn: Turn, listing_id: int, limit: int) -> None:
    listing = own_listing(turn, listing_id)
    if limit >= len(LIMITS):
        raise turn.refusal("chat.stale")
    new_list(turn, request_of(listing).without(LIMITS[limit]), listing.passed)


def follow_up(turn: Turn, text: str, *, only_plain: bool) -> bool:
    """Whether the text was about the latest list. `only_plain` is for text that is also a title, as "More"."""
    said = read_follow_up(text)
    listing = _latest(turn, SAME_EVENING) if said or text.isdecimal() else None
    if listing is None or (only_plain and not (said.more or said.pointing) and not text.isdecimal()):
        return False
    if text.isdecimal():
        if chosen := listing.items[int(text) - 1 : int(text)] if len(text) == 1 else []:
            cards.card(turn, chosen[0], listing.id)
        return bool(chosen)
    if said.pointing and (said.place or 1) > len(listing.items):
        raise turn.refusal("lists.no_such_place", count=len(listing.items))
    item = listing.items[(1 if said.place is None else said.place) - 1] if said.pointing else 0
    if said.pointing == "why":
        cards.why(turn, item, listing.id)
    elif said.pointing == "card":
        cards.card(turn, item, listing.id)
    elif said.pointing == "seen":
        turn_down(turn, listing.id, item, TURNED_DOWN.index(MarkKind.SEEN))
    else:
        return _refine(turn, listing, said, item)
    return True


def _refine(turn: Turn, listing: Listing, said: FollowUp, item: int) -> bool:
    asked, before = read_request(said.rest, turn.words.lexicon, turn.now.year), request_of(listing)
    if said.pointing == "like":
        asked.request.like = [item]
    change = shifted(asked.request, said.shifts, turn.catalog, asked.request.like or listing.items)
    if change == Request() and not (said.more or said.pointing or asked.audience.adults_only):
        return False
    ages.note_own_age(turn, asked.audience)
    request = ages.with_age(turn, ages.after_leaving(before, asked.audience).refined(change))
    if said.pointing == "not":
        others = [other for other in listing.items if other != item] if request == before else []
        new_list(turn, request, [*listing.passed, item], asked.unknown, kept=others)
    else:
        new_list(turn, request, [*listing.passed, *listing.items] if request == before else [], asked.unknown)
    return True
