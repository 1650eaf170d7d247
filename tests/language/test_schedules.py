import pytest

from bot.errors import Refusal
from bot.language.schedules import Schedule, find_zone, read_schedule


@pytest.mark.parametrize(
    ("text", "schedule"),
    [
        ("daily 18:30 Europe/Berlin", Schedule("daily", 0, 1110, zone="Europe/Berlin")),
        ("weekly fri 18:30", Schedule("weekly", 4, 1110)),
        ("every friday at 6pm", Schedule("weekly", 4, 1080)),
        ("saturday mornings, for the kids", Schedule("weekly", 5, 540, "for the kids")),
        ("every night at 8", Schedule("daily", 0, 1200)),
        ("monthly on the 15th at 9am", Schedule("monthly", 15, 540)),
        ("fridays, a comedy under 2 hours", Schedule("weekly", 4, 1080, "a comedy under 2 hours")),
        ("fridays, under 1 hour 30", Schedule("weekly", 4, 1080, "under 1 hour 30")),
        ("every sunday, date night", Schedule("weekly", 6, 1080, "date night")),
        ("monthly, the kids are 7 and 9", Schedule("monthly", 1, 1080, "the kids are 7 and 9")),
        ("a comedy", None),
    ],
)
def test_schedules(text, schedule):
    assert read_schedule(text) == schedule


@pytest.mark.parametrize(
    "text", ["daily 25:00", "monthly 32nd", "mondays and fridays", "daily Mars/Olympus", "every hour"]
)
def test_what_cannot_be_is_refused(text):
    with pytest.raises(Refusal):
        read_schedule(text)


@pytest.mark.parametrize(
    ("text", "zone"), [("I live in Berlin", "Europe/Berlin"), ("new yrok", "America/New_York"), ("UTC+2", None)]
)
def test_zones(text, zone):
    assert find_zone(text) == zone
