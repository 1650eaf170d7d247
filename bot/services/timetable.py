"""When a digest falls due. Everything goes by local dates, so a change of the clocks cannot repeat or skip one."""

import calendar
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from zoneinfo import ZoneInfo

from storage.tables import Digest

STILL_OF_USE = {"daily": timedelta(hours=6), "weekly": timedelta(days=2), "monthly": timedelta(days=7)}


def _falls_on(digest: Digest, day: date) -> bool:
    if digest.period == "monthly":
        return day.day == min(digest.day, calendar.monthrange(day.year, day.month)[1])
    return digest.period == "daily" or day.weekday() == digest.day


def _times(digest: Digest, zone: str, now: datetime, step: int) -> Iterator[tuple[date, datetime]]:
    """From today, forwards or backwards."""
    today = local(now, zone).date()
    for days in count(0, step):
        if _falls_on(digest, day := today + timedelta(days)):
            yield day, datetime.combine(day, time(*divmod(digest.minute, 60)), ZoneInfo(zone)).astimezone(UTC)


def next_time(digest: Digest, zone: str, now: datetime) -> datetime:
    return next(at for day, at in _times(digest, zone, now, 1) if at > now and day > (digest.sent_on or date.min))


def take_turn(digest: Digest, zone: str, now: datetime) -> bool:
    """Moves a due digest on to its next time, past any backlog. False if its latest time is too long ago to send."""
    day, at = next(pair for pair in _times(digest, zone, now, -1) if pair[1] <= now)
    timely = now - at <= STILL_OF_USE[digest.period] and day > (digest.sent_on or date.min)
    if timely:
        digest.sent_on = day
    digest.due_at = next_time(digest, zone, now)
    return timely


def local(moment: datetime, zone: str) -> datetime:
    return moment.astimezone(ZoneInfo(zone))
