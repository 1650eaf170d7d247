"""A group's choice: who is in, the vote, and how it was. Nobody's scores or reasons are shown."""

from collections.abc import Sequence

from bot.conversation import ages, reasons, understood
from bot.conversation.listings import own_listing, request_of, wanted
from bot.conversation.replies import Keyboard
from bot.conversation.turn import Turn
from bot.conversation.views import HALF_WIDTH, brief, checked, score_keys
from bot.language.request import Request
from bot.language.requests import read_request
from bot.services import opinions
from bot.services.constraints import LIMITS
from bot.services.nights import Night, nights_before
from bot.text import shortened
from bot.wording import listed
from storage.database import added
from storage.tables import Listing


def greet(turn: Turn) -> None:
    turn.show(turn.say("groups.welcome"))


def _night(turn: Turn, listing: Listing) -> Night:
    return Night(turn.db, turn.knowledge, turn.party, listing, turn.person)


def _open_night(turn: Turn, listing_id: int) -> Night:
    listing = own_listing(turn, listing_id)
    if listing.winner:
        raise turn.refusal("groups.closed", title=turn.title(listing.winner))
    return _night(turn, listing)


def begin(turn: Turn, text: str, passed: Sequence[int] = (), before: Request | None = None) -> tuple[Night, list[str]]:
    """Also returns the words that were not used. Watchlists and histories are private, so they are no source here."""
    asked = read_request(text, turn.words.lexicon, turn.now.year)
    unknown, request = (
        asked.unknown + [asked.request.source] * bool(asked.request.source),
        wanted(turn, asked).without(("source",)),
    )
    if asked.audience.age and not request.children:  # Whoever says "I'm 13" is a child in the room.
        request.children, request.context = True, turn.domain.children
    request = ages.carried(turn, before, request, asked, text, []) if before else request
    request.context = request.context or turn.domain.company
    request.age_assumed |= request.children and request.age is None
    listing = Listing(
        group_id=turn.party.id,
        thread=turn.origin.thread,
        request=request.model_dump_json(exclude_defaults=True),
        passed=list(passed),
        made_at=turn.now,
    )
    added(turn.db, listing)
    return _night(turn, listing), unknown


def open_night(turn: Turn, text: str) -> None:
    earlier = nights_before(turn.db, turn.party, turn.now, ages.SAME_BREATH)
    night, unknown = begin(turn, text, before=earlier[-1] if earlier else None)
    _show(turn, night, unknown)


def render(turn: Turn, night: Night, unknown: Sequence[str] = ()) -> tuple[list[str], Keyboard, list[str]]:
    choice, listing, request = night.choose(), night.listing, night.request
    wishes = understood.summary(turn, request.without(("context",)))
    lines = [
        turn.say("groups.heading_for" if wishes else "groups.heading", wishes=wishes),
        *understood.caveats(turn, request, choice, unknown),
    ]
    if not choice.items:
        text, ways = understood.way_out(turn, request, choice.to_drop, "without", listing.id)
        return [*lines, text], [[button] for button in ways], []
    earlier = nights_before(turn.db, turn.party, listing.made_at, ages.SAME_BREATH)
    if request.age is None and any(other.children for other in earlier):
        lines.append(turn.say("requests.not_for_children"))
    titles, keys = list(map(turn.title, choice.items)), Keyboard()
    for place, (item, title) in enumerate(zip(choice.items, titles, strict=True), 1):
        votes = turn.say("groups.votes", count=count) if (count := night.votes[item]) else ""
        lines += ["", f"{place}. {title}{votes}", reasons.impersonal(turn, item, request)]
        label = turn.say("buttons.vote", place=place, title=brief(turn.catalog.titles[item], HALF_WIDTH - len("1. ")))
        keys.append(
            [
                turn.button(label, "vote", listing.id, item, anybody=True),
                turn.button(turn.say("buttons.veto", place=place), "veto", listing.id, item, anybody=True),
            ]
        )
    lines += [
        "",
        turn.say("groups.attending", names=_names(night)) if night.attending else turn.say("groups.nobody_yet"),
    ]
    if request_of(listing).age_assumed:
        lines.append(turn.say("requests.some_away" if request.some_away else "groups.tap_an_age"))
        keys += understood.age_keys(turn, "youngest", listing.id)
    keys.append([turn.key("in", "in", listing.id, 1, anybody=True), turn.key("out", "in", listing.id, 0, anybody=True)])
    keys.append(
        [turn.key("more", "others", listing.id, anybody=True), turn.key("close", "close", listing.id, anybody=True)]
    )
    return lines, keys, titles


def _names(night: Night) -> str:
    return shortened(listed(member.name for member in night.attending), 600)


def _show(turn: Turn, night: Night, unknown: Sequence[str] = ()) -> None:
    lines, keys, bold = render(turn, night, unknown)
    turn.show("\n".join(lines), keys, bold)


def attend(turn: Turn, listing_id: int, coming: int) -> None:
    night = _open_night(turn, listing_id)
    if night.attend(turn.member) if coming else night.leave(turn.member):
        night.keep_only_voted()
        _show(turn, night)
    turn.toast(turn.say("groups.you_are_in" if coming else "groups.you_are_out"))


def vote(turn: Turn, listing_id: int, item: int) -> None:
    night = _open_night(turn, listing_id)
    if item not in night.listing.items:
        raise turn.refusal("groups.off_the_list")
    turn.toast(turn.say("groups.voted", title=turn.title(item)))
    if night.vote(turn.member, item):
        _announce(turn, night)
    else:
        _show(turn, night)


def veto(turn: Turn, listing_id: int, item: int) -> None:
    night = _open_night(turn, listing_id)
    if item not in night.listing.items:
        raise turn.refusal("groups.off_the_list")
    night.pass_over([item])
    turn.toast(turn.say("groups.vetoed"))
    _show(turn, night)


def others(turn: Turn, listing_id: int) -> None:
    night = _open_night(turn, listing_id)
    night.pass_over([item for item in night.listing.items if not night.votes[item]])
    _show(turn, night)


def _restart(turn: Turn, night: Night, request: Request) -> None:
    night.listing.request, night.listing.items = request.model_dump_json(exclude_defaults=True), []
    _show(turn, night)


def set_age(turn: Turn, listing_id: int, age: int) -> None:
    night = _open_night(turn, listing_id)
    if age not in understood.AGES or not night.request.age_assumed:
        raise turn.refusal("chat.stale")
    _restart(turn, night, request_of(night.listing).model_copy(update={"age": age}))


def drop_limit(turn: Turn, listing_id: int, limit: int) -> None:
    night = _open_night(turn, listing_id)
    if limit >= len(LIMITS) or night.listing.items:
        raise turn.refusal("chat.stale")
    _restart(turn, night, request_of(night.listing).without(LIMITS[limit]))


def close(turn: Turn, listing_id: int) -> None:
    night = _open_night(turn, listing_id)
    if not night.listing.items:
        raise turn.refusal("chat.stale")
    night.attend(turn.member)
    _announce(turn, night)


def _announce(turn: Turn, night: Night) -> None:
    """In a new message, since an edit notifies nobody."""
    winner = night.close(turn.now)
    title = turn.title(winner)
    tally = [turn.say("groups.tally", title=turn.title(item), count=count) for item, count in night.votes.most_common()]
    turn.show("\n".join([turn.say("groups.vote_closed"), *tally]))
    turn.show(
        turn.say("groups.winner", title=title, names=_names(night)),
        [[turn.key("details", "+card", winner, anybody=True)]],
        [title],
    )


def ask_how_it_was(turn: Turn, listing: Listing) -> None:
    night, title = _night(turn, listing), turn.title(listing.winner or 0)
    if night.attending:
        keys = score_keys(lambda label, score: turn.button(label, "after", listing.id, score, anybody=True))
        turn.show(turn.say("groups.how_was_it", title=title, names=_names(night)), keys, [title])


def score_afterwards(turn: Turn, listing_id: int, score: int) -> None:
    listing = own_listing(turn, listing_id)
    item, context = turn.item(listing.winner or 0), request_of(listing).context
    with opinions.editing(turn.db, turn.member, [item.id], turn.now, amend=True) as draft:
        draft.rate(item.id, checked(turn, score), context)
    turn.toast(turn.say("groups.saved_privately", title=item.name, score=score))
