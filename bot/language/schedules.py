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
_ZONE = r"\b[a-z_]+(?:/[a-z_+\-0-9]+)+|\b(?:utc|gmt)\s*[+-]\s*\d+"
_PART_OF_DAY = rf"(?:in the )?\b({'|'.join(PARTS_OF_DAY)})s?\b"
_OTHER_PERIOD = (
    r"\bweekdays?\b|\bfortnight|\b(?:hourly|bi-?weekly|twice)\b|\b(?:every|each) (?:\w+ )?hours?\b|"
    r"\b(?:other|alternate|second|third|2nd|3rd|two|three|four|few|[2-9])\s+"
    r"(?:(?:day|week|weekend|month|\w+day)s?\b(?! old| of (?:the|every|each) month)|(?:mon|tue|wed|thu|fri|sat|sun)\b)"
)
_FILLER = r"\b(?:send|give|remind|please|me|us|a|digest|picks|suggestions|every|each|at|on|the|first)\b"
_LEAD_IN = rf"^(?:\W|{_FILLER})*"
_SCHEDULE_WORD = re.compile(
    "|".join([_ZONE, _TIME, _WEEKDAY, _PART_OF_DAY, _OTHER_PERIOD, _FILLER])
    + r"|\b(?:daily|day|(?:week|month)\w*|and|of|\d+(?:st|nd|rd|th))\b",
    re.IGNORECASE,
)
_REPEATING = re.compile(
    r"^(?:(?:send|give|remind|please|me|us|a|digest|picks|suggestions)\s+)*(?:(?:every|each)\s+(?:other\s+)?(?:day|week|month|"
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


class _Text:
    """What is left of a schedule's words. It keeps its punctuation, which times and zones need."""

    def __init__(self, text: str) -> None:
        self.left = text

    def take(self, pattern: str) -> re.Match[str] | None:
        if match := re.search(pattern, self.left, re.IGNORECASE):
            self.left = f"{self.left[: match.start()]} {self.left[match.end() :]}"
        return match


def _split(text: str) -> tuple[str, list[str]]:
    """Once a clause is all about when, the others are left alone: "sundays, date night" is not at night."""
    clauses = text.split(",")
    wishes = [clause for clause in clauses if re.search(r"\w", _SCHEDULE_WORD.sub("", clause))]
    when = ",".join(clause for clause in clauses if clause not in wishes)
    return (when, wishes) if re.search(rf"(?i){_WEEKDAY}|daily|day|week|month", when) else (text, [])


def _time_of_day(text: _Text) -> tuple[int, bool]:
    """The minute, and whether the words imply every day."""
    time = text.take(_TIME)
    nightly = re.search(r"(?i)\b(?:every|each) (?:morning|evening|night)|\b(?:morning|evening|night)s\b", text.left)
    part = text.take(_PART_OF_DAY)
    hour = PARTS_OF_DAY[squashed(part[1])] if part else USUAL_HOUR
    minute = _minute(time, morning=hour < 12) if time else 60 * hour
    if time and part and hour > 12 and minute < 720 and not time[3]:
        minute += 720
    return minute, bool(time or nightly)


def _period(text: _Text, *, daily: bool) -> tuple[str, int] | None:
    other, weekday = text.take(_OTHER_PERIOD), text.take(_WEEKDAY)
    if other or text.take(_WEEKDAY) or (weekday and text.take(r"\bof (?:the|every|each) month\b")):
        raise Refusal(say("digests.one_day"))
    monthly, weekly = (
        text.take(r"\b(?:of (?:the|every|each) )?month(?:ly)?\b(?!.old)"),
        text.take(r"\bweek(ly|ends?)?\b"),
    )
    daily |= bool(text.take(r"\b(?:daily|every ?day|day)\b"))
    if monthly:
        date = text.take(r"\b(\d{1,2})(?:st|nd|rd|th)\b") or text.take(rf"{_LEAD_IN}(\d{{1,2}})\b(?! ?(?:y|min|hour))")
        if not 1 <= (day := int(date[1]) if date else 1) <= 31:
            raise Refusal(say("digests.bad_day", day=day))
        return "monthly", day
    if weekday:
        return "weekly", next(number for name, number in WEEKDAYS.items() if name.startswith(squashed(weekday[1])))
    if weekly:
        return "weekly", WEEKDAYS["saturday"] if "end" in weekly[0].lower() else USUAL_WEEKDAY
    return ("daily", 0) if daily else None


def read_schedule(words: str) -> Schedule | None:
    """None if the words name no period. What is left over is the standing request."""
    when, wishes = _split(words)
    text = _Text(when)
    if (zone := text.take(_ZONE)) and not find_zone(zone[0]):
        raise Refusal(say("digests.bad_zone", zone=zone[0]))
    minute, daily = _time_of_day(text)
    if (period := _period(text, daily=daily)) is None:
        return None
    text.take(_LEAD_IN)
    first, _, others = ",".join([text.left, *wishes]).strip(" ,").partition(",")
    city = find_zone(first) if first else None
    request = " ".join((others if city else f"{first},{others}").split()).strip(" ,.")
    return Schedule(*period, minute, request, (find_zone(zone[0]) if zone else city) or "")
