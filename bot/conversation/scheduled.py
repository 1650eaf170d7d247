"""What the bot says unasked: digests, the morning after a group's night, and titles that were looked up."""

import logging
from datetime import timedelta

from bot.conversation.ages import with_age
from bot.conversation.events import Origin
from bot.conversation.flows import lists, nights, watchlist
from bot.conversation.flows.digests import change_key
from bot.conversation.gate import INSIDERS
from bot.conversation.listings import wanted
from bot.conversation.replies import Keyboard, Message
from bot.conversation.turn import Turn
from bot.language.requests import read_request
from bot.services.app import App
from bot.services.lookups import resolve
from bot.services.timetable import take_turn
from bot.sources.entries import Entry
from storage import digests, groups, ratings
from storage.database import Transaction, is_outage
from storage.tables import Digest, Group, Member

ASK_AFTER = 4  # digests in a row without a tap
REMEMBERED = 150  # picks that are not repeated
STILL_WORTH_ASKING = timedelta(days=3)
log = logging.getLogger(__name__)


def _turn(app: App, db: Transaction, reader: Member | Group, thread: int | None = None) -> Turn:
    if isinstance(reader, Group):
        return Turn(app, db, Origin(reader.chat, None, thread=thread), None, reader)
    return Turn(app, db, Origin(reader.account or 0, reader.account or 0), reader)


def _messages(turn: Turn) -> list[Message]:
    turn.save_dialog()
    return [reply for reply in turn.replies if isinstance(reply, Message)]


def next_digest(app: App, db: Transaction, *, terminal: bool = False) -> list[Message] | None:
    """Marks the digest that is longest due as sent, and returns what to send. None if none is due."""
    if (digest := digests.next_due(db, app.clock(), terminal=terminal)) is None:
        return None
    reader = db.get_one(Group, digest.group_id) if digest.group_id else db.get_one(Member, digest.member_id)
    turn = _turn(app, db, reader, digest.thread)
    if take_turn(digest, reader.zone, turn.now):
        try:
            with db.begin_nested():
                _compose(turn, digest)
        except Exception as error:  # One digest that cannot be made must not stop those behind it.
            if is_outage(error):
                raise
            log.exception("A digest could not be made")
    return _messages(turn)


def _compose(turn: Turn, digest: Digest) -> None:
    if digest.unanswered > ASK_AFTER:
        digest.due_at = None
        turn.show(turn.say("digests.paused_for_silence"), [[change_key(turn, digest, "resume")]])
        return
    lines, keys, bold, items = (_for_group if turn.group else _for_person)(turn, digest)
    controls = [change_key(turn, digest, change, anew=True) for change in ("pause", "stop")]
    if digest.unanswered == ASK_AFTER:
        lines += ["", turn.say("digests.keep_these")]
        controls.insert(0, change_key(turn, digest, "keep", anew=True))
    digest.unanswered += 1
    digest.recent = [*items, *digest.recent][:REMEMBERED] if items else []
    turn.show("\n".join([turn.say(f"digests.title_{digest.period}"), *lines]), [*keys, controls], bold)


def _for_group(turn: Turn, digest: Digest) -> tuple[list[str], Keyboard, list[str], list[int]]:
    night, _ = nights.begin(turn, digest.request, digest.recent)
    night.listing.digest_id = digest.id
    return *nights.render(turn, night), night.listing.items


def _for_person(turn: Turn, digest: Digest) -> tuple[list[str], Keyboard, list[str], list[int]]:
    request = with_age(turn, wanted(turn, read_request(digest.request, turn.words.lexicon, turn.now.year)))
    listing = lists.begin(turn, request, digest.recent)
    listing.digest_id = digest.id
    lines, keys, bold = lists.fill(turn, listing)
    if saved := watchlist.saved(turn):
        lines += ["", turn.say("digests.on_watchlist", title=turn.title(saved[turn.app.random.integers(len(saved))]))]
    if digest.recent and not ratings.opinions(turn.db, turn.member.id, digest.recent[:1]).ratings:
        title = turn.item(digest.recent[0]).title
        lines += ["", turn.say("digests.did_you", title=title)]
        keys.append([turn.button(turn.say("buttons.watched", title=title), "+watched", listing.id, digest.recent[0])])
    return lines, keys, bold, listing.items


def follow_ups(app: App, db: Transaction) -> list[Message]:
    messages = []
    for listing in groups.due_follow_ups(db, app.clock()):
        turn = _turn(app, db, db.get_one(Group, listing.group_id), listing.thread)
        if listing.follow_up_at and turn.now - listing.follow_up_at < STILL_WORTH_ASKING:
            nights.ask_how_it_was(turn, listing)
        listing.follow_up_at = None
        messages += _messages(turn)
    return messages


def looked_up(app: App, db: Transaction, own: int, entries: list[Entry]) -> list[Message]:
    """Guests are served in their groups alone, and hear nothing."""
    resolved = resolve(db, app.library.current.shelf.catalog.domain, own, entries)
    if resolved is None or resolved.member.role not in INSIDERS:
        return []
    turn = _turn(app, db, resolved.member)
    if resolved.merged:
        title = turn.title(resolved.found[0])
        turn.show(
            turn.say("finding.found", typed=resolved.typed, title=title),
            [[turn.key("details", "+card", resolved.found[0])]],
            [title],
        )
    else:
        keys = [[turn.button(turn.title(item), "same", resolved.own, item)] for item in resolved.found]
        turn.show(turn.say("finding.found_several", typed=resolved.typed), keys)
    return _messages(turn)
