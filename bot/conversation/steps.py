"""One step of the conversation: an event in, replies out, all inside the caller's transaction."""

import inspect
import re
from concurrent.futures import Future
from functools import cache
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.conversation import router
from bot.conversation.dialog import number_of
from bot.conversation.events import Event, File, Migrated, Notice, Press, Search, Text
from bot.conversation.flows import cards, chatting, imports, nights, notices, typed_ratings
from bot.conversation.gate import Admission, admit, turn_away
from bot.conversation.payloads import ANYBODY, Payload
from bot.conversation.replies import LONGEST_TEXT, Reply, Toast
from bot.conversation.router import Reach, Route
from bot.conversation.turn import Courier, Slow, Turn
from bot.errors import Refusal
from bot.language.orders import read_command
from bot.services.app import App
from bot.text import clean
from storage.database import Transaction
from storage.tables import Role

DOUBLE_TAP = 1.5  # seconds
_COMMAND = re.compile(r"/(\w*)(?:@\w+)?(.*)", re.DOTALL)
_signature = cache(inspect.signature)


def respond(app: App, db: Transaction, event: Event, done: Future[Any] | None = None) -> list[Reply]:
    """Raises `Slow` if there is work to do first, whose result is then passed as `done`."""
    if isinstance(event, Migrated) or (isinstance(event, Notice) and event.kind in notices.LOSSES):
        notices.note(app, db, event)  # These only take away or move what is held, and are not answered.
        return []
    admission = admit(app, db, event)
    if admission is None:
        return turn_away(app, event)
    turn = Turn(app, db, event.origin, admission.member, admission.group, done=done)
    if not _may(admission, event, turn):
        return turn_away(app, event, "chat.own_data_only")
    try:
        _dispatch(turn, event)
    except Refusal as refusal:
        turn.toast(str(refusal))
    turn.save_dialog()
    if isinstance(event, Press) and not any(isinstance(reply, Toast) for reply in turn.replies):
        turn.replies.append(Toast(event.query))
    return turn.replies


def respond_in_full(app: App, event: Event, courier: Courier, done: Future[Any] | None = None) -> list[Reply]:
    """With its own transaction and any slow work, for a front end that can wait."""
    try:
        with app.database.write() as db:
            return respond(app, db, event, done)
    except Slow as slow:
        return respond_in_full(app, event, courier, slow.run(courier))


def _may(admission: Admission, event: Event, turn: Turn) -> bool:
    if not admission.own_data_only:
        return True
    route = None
    if isinstance(event, Text) and (match := _COMMAND.match(event.text)):
        route = router.command(match[1].lower(), turn.domain)
    elif isinstance(event, Press) and (payload := Payload.parse(event.data)):
        route = router.ACTIONS.get(payload.action)
    return route is not None and route.reach is Reach.OWN_DATA


def _dispatch(turn: Turn, event: Event) -> None:
    match event:
        case Text():
            _text(turn, event)
        case Press():
            _press(turn, event)
        case File():
            imports.receive(turn, event.upload)
        case Search():
            cards.search(turn, event)
        case Notice(kind="added"):
            nights.greet(turn)
        case _:
            turn.show(turn.say("chat.unsupported"))


def _text(turn: Turn, event: Text) -> None:
    if len(event.text) > LONGEST_TEXT:
        raise turn.refusal("chat.too_long", limit=LONGEST_TEXT)
    text = "\n".join(filter(None, map(clean, event.text.splitlines())))
    place, match = f"{event.origin.chat}:{event.origin.message}:", _COMMAND.match(text)
    name, words = (match[1].lower(), match[2].strip()) if match else read_command(text) or (None, text)
    turn.source = f"{place}{number_of(text)}" if event.origin.message else ""
    if event.edited and (name not in (None, "rate") or typed_ratings.correct(turn, place, words)):
        return
    awaited = turn.dialog.awaited if turn.known else None
    if awaited:
        turn.dialog.awaited = None
    if name is not None:
        _command(turn, name, words)
    elif not (awaited and router.ANSWERS[awaited.action](turn, text, *awaited.numbers)):
        chatting.hear(turn, text)


def _command(turn: Turn, name: str, words: str) -> None:
    route = router.command(name, turn.domain)
    if route is None:
        near = process.extractOne(name, list(router.menu(turn.domain)), scorer=OSA.distance, score_cutoff=2)
        if not turn.group:  # There it may be meant for another bot.
            turn.show(turn.say("chat.near_command", name=near[0]) if near else turn.say("chat.no_command"))
    elif turn.origin.in_group and route.reach in (Reach.PRIVATE, Reach.OWN_DATA, Reach.OWNER):
        _answer_in_private(turn, route, words)
    else:
        _check_reach(turn, route)
        route.step(turn, words)


def _answer_in_private(turn: Turn, route: Route, words: str) -> None:
    private = turn.in_private()
    if turn.member.role == Role.GUEST and route.reach is not Reach.OWN_DATA and turn.app.settings.access != "open":
        raise turn.refusal("groups.guests_cannot")
    _check_reach(private, route)
    try:
        route.step(private, words)
    except Refusal as refusal:
        private.show(str(refusal))
    private.save_dialog()
    turn.show(turn.say("groups.answered_in_private", name=turn.member.name, bot=turn.app.username))


def _check_reach(turn: Turn, route: Route) -> None:
    if route.reach is Reach.OWNER and turn.member.role != Role.OWNER:
        raise turn.refusal("admin.owner_only")
    if route.reach is Reach.GROUP and not turn.group:
        raise turn.refusal("groups.only_in_groups")
    if route.reach not in (Reach.ANYWHERE, Reach.GROUP) and turn.origin.in_group:
        raise turn.refusal("groups.only_in_private")


def _press(turn: Turn, event: Press) -> None:
    turn.query, payload = event.query, Payload.parse(event.data)
    if payload is None or payload.action not in router.ACTIONS:
        raise turn.refusal("chat.stale")
    if payload.member not in (ANYBODY, turn.member.id):
        raise turn.refusal("groups.not_yours" if turn.group else "chat.stale")
    route = router.ACTIONS[payload.action]
    try:
        _signature(route.step).bind(turn, *payload.numbers)
    except TypeError:
        raise turn.refusal("chat.stale") from None
    _check_reach(turn, route)
    press, (last, at) = f"{event.origin.message}:{event.data}", turn.dialog.last_press
    if event.origin.message and press == last and turn.now.timestamp() - at < DOUBLE_TAP:
        return
    turn.dialog.last_press, turn.dialog.awaited = (press, turn.now.timestamp()), None
    turn.replaces = None if payload.anew else event.origin.message
    route.step(turn, *payload.numbers)
