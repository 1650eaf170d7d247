"""`/digest`: setting digests up, by words or by buttons, and changing them."""

import calendar
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter
from tzlocal import get_localzone_name

from bot.conversation.flows import rating
from bot.conversation.listings import own_listing, request_of
from bot.conversation.replies import Button, Keyboard, in_rows
from bot.conversation.turn import Turn
from bot.conversation.views import question
from bot.language.requests import read_request
from bot.language.schedules import Schedule, find_zone, read_schedule
from bot.services.timetable import local, next_time
from bot.text import shortened
from storage import digests
from storage.tables import Digest, Group, Member

SCHEDULE = TypeAdapter(Schedule)
PERIODS = "daily", "weekly", "monthly"
HOURS = 8, 9, 12, 16, 17, 18, 19, 20
DAYS = {"daily": [0], "weekly": list(range(7)), "monthly": [1, 8, 15, 22]}
CHANGES = "stop", "pause", "resume", "keep"
MOST_DIGESTS = 10
LONGEST_REQUEST = 200


def _reader(turn: Turn) -> Member | Group:
    return turn.group or turn.member


def command(turn: Turn, text: str) -> None:
    word = {"off": "stop", "on": "resume"}.get(text.lower(), text.lower())
    if word in CHANGES:
        for digest in (every := digests.of(turn.db, _reader(turn))):
            _apply(turn, digest, word)
        _overview(turn, turn.say(f"digests.all_{word}") if every else "")
    elif not text or word == "list":
        _overview(turn)
    elif schedule := read_schedule(text):
        _set(turn, schedule)
    elif zone := find_zone(text):
        _move(turn, zone)
        _overview(turn, turn.say("digests.zone_set", zone=zone))
    else:
        raise turn.refusal("digests.not_a_schedule")


def _described(turn: Turn, digest: Digest) -> str:
    time = f"{digest.minute // 60:02}:{digest.minute % 60:02}"
    when = turn.say(f"digests.{digest.period}", time=time, day=digest.day, weekday=calendar.day_name[digest.day % 7])
    return when + (f": {digest.request}" if digest.request else "")


def change_key(turn: Turn, digest: Digest, change: str, number: str = "", *, anew: bool = False) -> Button:
    label = f"{turn.say(f'buttons.{change}')} {number}".strip()
    return turn.button(label, "+" * anew + "digest", digest.id, CHANGES.index(change), anybody=bool(turn.group))


def _overview(turn: Turn, news: str = "") -> None:
    turn.db.flush()
    reader, lines, keys = _reader(turn), [news, ""] * bool(news), Keyboard()
    every = digests.of(turn.db, reader)
    for place, digest in enumerate(every):
        letter = chr(ord("A") + place) * (len(every) > 1)
        state = (
            turn.say("digests.next", time=local(digest.due_at, reader.zone), zone=reader.zone)
            if digest.due_at
            else turn.say("digests.paused")
        )
        lines.append(f"{letter or '•'} {_described(turn, digest)}\n{state}")
        keys.append(
            [change_key(turn, digest, change, letter) for change in ("pause" if digest.due_at else "resume", "stop")]
        )
    lines += ["", turn.say("digests.add_another")] if every else [turn.say("digests.none")]
    keys.append([turn.key(period, "when", place, anybody=bool(turn.group)) for place, period in enumerate(PERIODS)])
    if turn.known and not news:
        turn.expect("when")
    turn.show("\n".join(lines), keys)


def choose(turn: Turn, place: int, day: int | None = None, hour: int | None = None) -> None:
    period = PERIODS[place % len(PERIODS)]
    day = 0 if period == "daily" else day
    if day is None:
        names = {day: calendar.day_abbr[day] if period == "weekly" else str(day) for day in DAYS[period]}
        turn.show(
            turn.say("digests.which_day"),
            in_rows([turn.button(name, "when", place, day) for day, name in names.items()], 4),
        )
    elif hour is None:
        turn.show(
            turn.say("digests.what_time"),
            in_rows([turn.button(f"{hour:02}:00", "when", place, day, hour) for hour in HOURS], 4),
        )
    elif day in DAYS[period] and hour in HOURS:
        _set(turn, Schedule(period, day, 60 * hour))
    else:
        raise turn.refusal("chat.stale")


def typed_schedule(turn: Turn, text: str) -> bool:
    if (
        schedule := read_schedule(text)
        if len(text) < LONGEST_REQUEST and not turn.words.lexicon.titles.find(text).exact
        else None
    ):
        _set(turn, schedule)
    return schedule is not None


def _set(turn: Turn, schedule: Schedule) -> None:
    reader = _reader(turn)
    if len(schedule.request) > LONGEST_REQUEST:
        raise turn.refusal("digests.too_long", limit=LONGEST_REQUEST)
    if not (schedule.zone or reader.zone):
        return _ask_zone(turn, turn.dialog.keep(SCHEDULE.dump_json(schedule).decode()))
    every = digests.of(turn.db, reader)
    wanted: dict[str, Any] = {name: getattr(schedule, name) for name in ("period", "day", "minute", "request")}
    digest = next((row for row in every if row.model_dump(include=set(wanted)) == wanted), None)
    if digest is None and len(every) >= MOST_DIGESTS:
        raise turn.refusal("digests.too_many", limit=MOST_DIGESTS)
    _move(turn, schedule.zone or reader.zone)
    owner: dict[str, Any] = {"group_id" if turn.group else "member_id": reader.id}
    digest = digest or Digest(**wanted, **owner)
    digest.thread = turn.origin.thread
    _apply(turn, digest, "resume")
    turn.db.add(digest)
    unknown = read_request(schedule.request, turn.words.lexicon, turn.now.year).unknown
    caveat = [turn.say("requests.not_understood", words=shortened(" ".join(unknown), 100))] * bool(unknown)
    return _overview(turn, "\n".join([turn.say("digests.set"), *caveat]))


def _move(turn: Turn, zone: str) -> None:
    reader = _reader(turn)
    if reader.zone != zone:
        reader.zone = zone
        for digest in digests.of(turn.db, reader):
            digest.due_at = digest.due_at and next_time(digest, zone, turn.now)


def _ask_zone(turn: Turn, schedule: int, key: str = "digests.which_city") -> None:
    """Most people live where their host does."""
    hosts = find_zone(get_localzone_name() or "")
    keys = (
        [turn.button(hosts.rpartition("/")[2].replace("_", " "), "zone", schedule, turn.dialog.keep(hosts))]
        if hosts
        else []
    )
    turn.expect("zone", schedule)
    turn.show(question(turn, key), [keys])


def use_zone(turn: Turn, schedule: int, zone: int) -> None:
    try:
        wanted = SCHEDULE.validate_json(turn.kept(schedule))
    except ValueError:
        raise turn.refusal("chat.stale") from None
    _set(turn, replace(wanted, zone=find_zone(turn.kept(zone)) or ""))


def typed_zone(turn: Turn, text: str, schedule: int) -> bool:
    if zone := find_zone(text):
        use_zone(turn, schedule, turn.dialog.keep(zone))
    elif 0 < len(text.split()) <= 3 and not any(map(str.isdigit, text.split()[-1][:1])):
        _ask_zone(turn, schedule, "digests.unknown_city")
    else:
        return False
    return True


def _apply(turn: Turn, digest: Digest, change: str) -> None:
    digest.unanswered = 0
    if change == "stop":
        turn.db.delete(digest)
    else:
        digest.due_at = None if change == "pause" else digest.due_at or next_time(digest, _reader(turn).zone, turn.now)


def change(turn: Turn, digest_id: int, place: int) -> None:
    digest = next((row for row in digests.of(turn.db, _reader(turn)) if row.id == digest_id), None)
    if digest is None or place >= len(CHANGES):
        raise turn.refusal("digests.gone")
    _apply(turn, digest, CHANGES[place])
    _overview(turn, turn.say(f"digests.one_{CHANGES[place]}"))


def watched(turn: Turn, listing_id: int, item: int) -> None:
    rating.ask_score(turn, item, turn.dialog.keep(request_of(own_listing(turn, listing_id)).context))
