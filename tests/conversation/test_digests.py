from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.services.timetable import next_time, take_turn
from storage.tables import Digest


def digests(person, **wait):
    person.bot.clock.advance(**wait)
    return [answer for answer in person.bot.unasked() if answer.last.chat == person.chat]


@pytest.fixture
def ann(ann):
    yield ann
    ann.say("/digest off")


@pytest.fixture
def daily(ann):
    ann.say("/digest daily 18:30 Europe/Berlin")
    return ann


def test_it_comes_once_at_the_local_time(daily):
    assert digests(daily, hours=5, minutes=29) == []
    [digest] = digests(daily, minutes=1)
    assert len(digest.titles) == 5
    assert digests(daily, hours=23) == []


def test_it_is_fresh_and_asks_about_the_last_one(daily):
    daily.say("/watchlist Ishtar")
    [first], [second] = digests(daily, hours=6), digests(daily, days=1)
    assert not set(first.titles) & set(second.titles)
    assert "Still on your watchlist: Ishtar (1987)" in second.text
    daily.tap("Yes, rate", on=second)
    daily.tap("8")
    assert [f"{row['title']} ({row['year']})" for row in daily.export() if row["overall"]] == first.titles[:1]


def test_downtime_leaves_one_late_digest_or_none(daily):
    assert len(digests(daily, days=9, hours=8)) == 1
    assert digests(daily, days=3, hours=12) == []
    assert len(digests(daily, hours=10)) == 1


def test_silence_is_asked_about_before_it_pauses(daily):
    texts = [answer.text for wait in (6, *[24] * 8) for answer in digests(daily, hours=wait)]
    assert ["Keep these" in text for text in texts] == [False] * 4 + [True, False]
    assert "paused" in texts[-1]


@pytest.mark.parametrize("label", ["Keep them coming", "More"])
def test_any_tap_keeps_it_coming(daily, label):
    daily.tap(label, on=[answer for wait in (6, *[24] * 4) for answer in digests(daily, hours=wait)][-1])
    assert len(digests(daily, days=1)[0].titles) == 5


@pytest.mark.parametrize("label", ["Pause", "Stop"])
def test_pause_and_stop_are_one_tap(daily, label):
    answer = daily.tap(label, on=digests(daily, hours=6)[0])
    assert digests(daily, days=1) == []
    assert ("Resume" in answer.labels) == (label == "Pause")


def test_it_stops_when_the_bot_is_blocked(daily):
    daily.notice("unreachable")
    assert digests(daily, hours=6) == []


def test_the_zone_is_asked_for_once_by_city(ann):
    assert "city" in ann.say("saturday mornings, for the kids").text
    assert "don't know that place" in ann.say("Narnia").text
    assert "Sat 09 Jan, 09:00 (America/Chicago)" in ann.say("Chicago").text
    ann.say("/digest")
    for label in "Weekly", "Fri":
        ann.tap(label)
    assert "Fri 08 Jan, 18:00 (America/Chicago)" in ann.tap("18:00").text
    assert ["for kids" in answer.text for answer in digests(ann, days=3, hours=4)] == [False, True]


def test_a_groups_digest_is_a_night_in_its_topic(open_bot, ann):
    in_topic = ann.within(open_bot.group(ann), thread=5)
    in_topic.say("/digest daily 18:30 Europe/Berlin")
    [digest] = digests(in_topic, hours=6)
    assert digest.last.thread == 5
    assert "In: Ann" in in_topic.tap("I'm in", on=digest).text
    in_topic.notice("unreachable")
    assert digests(in_topic, days=1) == []


def test_nobody_changes_anothers_digest(open_bot, daily):
    action, _, *numbers = daily.shown.button("Stop").data.split(":")[1:]
    assert "stopped" in open_bot.person("Bob").press(":".join(["1", action, "0", *numbers])).toast
    assert len(digests(daily, hours=6)) == 1


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Santiago", "Australia/Lord_Howe"])
@pytest.mark.parametrize("minute", [0, 150, 1410])
def test_every_day_of_a_year_gets_one_across_clock_changes(zone, minute):
    now, digest = datetime(2027, 1, 1, tzinfo=UTC), Digest(period="daily", day=0, minute=minute)
    digest.due_at, days = next_time(digest, zone, now), []
    while len(days) < 365:
        now = digest.due_at
        assert take_turn(digest, zone, now)
        assert not take_turn(digest, zone, now + timedelta(minutes=20))
        days.append(digest.sent_on)
        assert abs(now.astimezone(ZoneInfo(zone)).hour * 60 - minute) <= 60
    assert days == [days[0] + timedelta(offset) for offset in range(365)]


def test_the_31st_is_a_short_months_last_day():
    digest = Digest(period="monthly", day=31, minute=600)
    assert next_time(digest, "UTC", datetime(2027, 2, 1, tzinfo=UTC)) == datetime(2027, 2, 28, 10, tzinfo=UTC)
