"""Dates as services and spreadsheets write them."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = re.compile("|".join(_MONTHS))
_TIME = re.compile(r"(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)?")
_YEAR_LAST = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})[-/.] ?\d\d")
_SPREADSHEET_DAYS = re.compile(r"[2-6]\d{4}(\.\d+)?")
_UNIX_SECONDS = re.compile(r"\d{9,10}")


def read_dates(cells: Iterable[str]) -> dict[str, datetime | None]:
    """Each distinct cell's date. The column as a whole tells whether 01/02/2024 starts with the day."""
    distinct = set(cells) - {""}
    day_first = _day_first(distinct)
    return {cell: _date(cell, day_first) for cell in distinct}


def _day_first(cells: set[str]) -> bool | None:
    found = [match for cell in cells if (match := _YEAR_LAST.match(cell))]
    days_lead = any(int(match[1]) > 12 or match[2] == "." for match in found)
    days_follow = any(int(match[3]) > 12 for match in found)
    return None if days_lead == days_follow else days_lead


def _date(cell: str, day_first: bool | None) -> datetime | None:
    try:
        if _SPREADSHEET_DAYS.fullmatch(cell):
            return datetime(1899, 12, 30, tzinfo=UTC) + timedelta(seconds=round(float(cell) * 86_400))
        if _UNIX_SECONDS.fullmatch(cell):
            return datetime.fromtimestamp(int(cell), UTC)
        try:
            moment = datetime.fromisoformat(cell)
        except ValueError:
            return _spelled(cell.lower(), day_first)
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except ValueError, OverflowError:
        return None


def _spelled(text: str, day_first: bool | None) -> datetime:
    year, month, day = _calendar(_TIME.sub(" ", text), day_first)
    if year < 100:
        year += 2000 if year < 69 else 1900
    hour, minute, second, half = time.groups("0") if (time := _TIME.search(text)) else "0000"
    hours = int(hour) if half == "0" else int(hour) % 12 + 12 * (half == "pm")
    return datetime(year, month, day, hours, int(minute), int(second), tzinfo=UTC)


def _calendar(text: str, day_first: bool | None) -> tuple[int, int, int]:
    """Year, month and day, or ValueError."""
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    if named := _MONTH.search(text):
        day, year = sorted(numbers[:2]) if numbers and numbers[0] > 31 else numbers[:2]
        return year, _MONTHS.index(named[0]) + 1, day
    first, second, last = numbers[:3]
    if first > 31:
        return first, second, last
    if day_first is None and first != second and max(first, second) <= 12:
        raise ValueError(text)
    return (last, second, first) if day_first or first > 12 else (last, first, second)
