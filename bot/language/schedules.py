"""When a digest is wanted, and in which time zone."""

import re
from dataclasses import dataclass
from functools import cache
from zoneinfo import available_timezones

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.errors import Refusal
from bot.language.english import WEEKDAYS
from bot.text import squashed
from bot.wording import say, topic

PARTS_OF_DAY = {
    "morning": 9,
    "noon": 12,
    "midday": 12,
    "lunchtime": 12,
    "afternoon": 15,
    "evening": 18,
    "night": 19,
    "midnight": 0,
}
USUAL_HOUR, USUAL_WEEKDAY = 18, WEEKDAYS["friday"]
_WEEKDAY = r"\b(mon|tue|wed|thu|fri|sat|sun)(?:days?|s|sdays?|nesdays?|rs?|rsdays?|urdays?)?\b"
_TIME = (
    r"\b(\d{1,2})(?:[:.h](\d\d))?\s*([ap])\.?m\b\.?|\b(\d{1,2})[:.h](\d\d)\b|(?:\bat|"
    r"(?<=daily|..day|..fri|..sat|..sun)) (\d{1,2})\b(?![:.h]\d|\s*(?:[ap]\.?m|y|min|hour))(?:\s*o'?clock)?"
)
_REPEATING = re.compile(
    r"^(?:(?:send|give|remind|please|me|us|a|digest|picks|suggestions)\s+)*(?:(?:every|each)\s+(?:day|week|month|"
    rf"morning|evening|night|{_WEEKDAY})|(?:daily|weekly|monthly)\s+(?:at|on|digest|\d)|\w+days\b|"
    r"\w+day\s+(?:morning|afternoon|evening|night)s\b)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Schedule:
    period: str  # daily, weekly or monthly
    day: int  # of the week, Monday being 0, or of the month
    minute: int  # of the local day
    request: str = ""
    zone: str = ""


def sounds_like_a_schedule(text: str) -> bool:
    return bool(_REPEATING.match(text))


@cache
def _zones() -> dict[str, str]:
    names = sorted(
        name for name in available_timezones() if "/" in name and not name.startswith(("Etc/", "posix", "right"))
    )
    cities = {squashed(city): zone for zone, others in topic("cities").items() for city in others}
    return (
        {squashed(name.rpartition("/")[2]): name for name in reversed(names)}
        | cities
        | {squashed(name): name for name in names}
    )


def find_zone(text: str) -> str | None:
    """From a zone's name or a city, allowing one slip."""
    key = squashed(re.sub(r"(?i)^(?:i'?m |i live |we're )?in |,.*| time$", "", text))
    near = process.extractOne(key, list(_zones()), scorer=OSA.distance, score_cutoff=int(len(key) > 5))
    return _zones()[near[0]] if near and not re.search(r"[+-]\s*\d", text) else None


def _minute(match: re.Match[str], morning: bool) -> int:
    hour, minute = int(match[1] or match[4] or match[6]), int(match[2] or match[5] or 0)
    if hour > (12 if match[3] else 23) or minute > 59:
        raise Refusal(say("digests.bad_time", time=match[0].strip()))
    if match[3]:
        hour = hour % 12 + 12 * (match[3].lower() == "p")
    elif match[6] and hour < 12 and not morning:
        hour += 12
    return 60 * hour + minute


def read_schedule(text: str) -> Schedule | None:
    """None if the text names no period. What is left over is the standing request."""

    def take(pattern: str) -> re.Match[str] | None:
        nonlocal text
        match = re.search(pattern, text, re.IGNORECASE)
        text = f"{text[: match.start()]} {text[match.end() :]}" if match else text
        return match

    zone = take(r"\b[a-z_]+(?:/[a-z_+\-0-9]+)+|\b(?:utc|gmt)\s*[+-]\s*\d+")
    if zone and not find_zone(zone[0]):
        raise Refusal(say("digests.bad_zone", zone=zone[0]))
    time, weekday = take(_TIME), take(_WEEKDAY)
    if take(_WEEKDAY) or take(
        r"\bweekdays?\b|\b(?:other|two|2) (?:days?|weeks?)\b|\bfortnight|\bhour(?:ly)?\b(?<!an hour)"
    ):
        raise Refusal(say("digests.one_day"))
    nightly = re.search(r"(?i)\b(?:every|each) (?:morning|evening|night)|\b(?:morning|evening|night)s\b", text)
    part = take(rf"(?:in the )?\b({'|'.join(PARTS_OF_DAY)})s?\b")
    monthly, weekly, daily = (
        take(r"\b(?:of (?:the|every|each) )?month(?:ly)?\b"),
        take(r"\bweek(ly|ends?)?\b"),
        take(r"\b(?:daily|every ?day|day)\b"),
    )
    part_hour = PARTS_OF_DAY[part[1].lower()] if part else USUAL_HOUR
    minute = _minute(time, morning=part_hour < 12) if time else 60 * part_hour
    if time and part and part_hour > 12 and minute < 720 and not time[3]:
        minute += 720
    if monthly:
        date = take(r"\b(\d{1,2})(?:st|nd|rd|th)?\b(?! ?(?:y|min|hour))")
        period, day = "monthly", int(date[1]) if date else 1
        if not 1 <= day <= 31:
            raise Refusal(say("digests.bad_day", day=day))
    elif weekday or weekly:
        named = [number for name, number in WEEKDAYS.items() if weekday and name.startswith(weekday[1].lower())]
        weekend = weekly and "end" in weekly[0].lower()
        period, day = "weekly", named[0] if named else WEEKDAYS["saturday"] if weekend else USUAL_WEEKDAY
    elif daily or time or nightly:
        period, day = "daily", 0
    else:
        return None
    first, _, others = re.sub(
        r"(?i)^(?:\W|\b(?:send|give|remind|please|me|us|a|digest|picks|suggestions|every|each|at|on|the|first)\b)*",
        "",
        text,
    ).partition(",")
    city = find_zone(first) if first.strip() else None
    request = others if city else f"{first},{others}"
    return Schedule(
        period, day, minute, " ".join(request.split()).strip(" ,."), (find_zone(zone[0]) if zone else city) or ""
    )
