"""The pacer against the stand-in's rates, on a clock that the test moves."""

import pytest

from bot.frontends.telegram.pacing import Pacer
from tests.stand_in.rates import Rates


def admit_all(bookings):
    """Raises a 429 if Telegram would."""
    now = 0
    rates = Rates(lambda: now)
    for now, chat in sorted(bookings):  # noqa: B007
        rates.admit(chat)
    return now


@pytest.mark.parametrize(("chat", "seconds"), [(1, 205), (-1, 567)], ids=["private", "group"])
def test_200_messages_at_once_to_one_chat_keep_to_its_rate(chat, seconds):
    pacer = Pacer(30, lambda: 0)
    assert admit_all((pacer.chat(chat), chat) for _ in range(200)) == pytest.approx(seconds, abs=1)


@pytest.mark.parametrize("workers", [1, 2, 7, 40])
@pytest.mark.parametrize("book", [Pacer.overall, Pacer.digest])
def test_workers_keep_to_the_overall_rate_together(workers, book):
    pacers = [Pacer(30, lambda: 0) for _ in range(workers)]
    for pacer in pacers:
        pacer.workers = workers
    times = [book(pacers[number % workers]) for number in range(3000)]
    assert 25 < len(times) / max(times) <= 30
    if workers <= 30 and book is Pacer.overall:
        admit_all((at, chat) for chat, at in enumerate(times, 1))


def test_a_flood_slows_only_its_sender():
    pacer = Pacer(30, lambda: 0)
    assert max(pacer.person(1) for _ in range(100)) > 30
    assert pacer.person(2) == 0


def test_at_a_rate_of_0_nobody_waits():
    pacer = Pacer(0, lambda: 0)
    assert not any(pacer.person(1) + pacer.chat(-1) + pacer.overall() + pacer.digest() for _ in range(100))
