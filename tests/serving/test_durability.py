"""A rating that Telegram handed over is never lost, and never counted twice."""

import resource
import sqlite3
import stat
from contextlib import closing, contextmanager

import pytest

from tests.serving.load import Load
from tests.serving.probes import exported, make_due, rows, settled, subscribe
from tests.serving.process import eventually, workers


@pytest.mark.parametrize("webhook", [False, True], ids=["polling", "webhook"])
def test_kills_under_load_lose_nothing(telegram, process, webhook):
    bot, load = process(webhook=webhook, access="open").start(), Load(telegram, people=6)
    for answers in 3, 25:
        load.run(answers)
        bot.restart()
    assert load.audit(bot.database).faults == (0, 0, 0)
    if webhook:
        confirms_nothing(bot, full_disk)


def test_two_workers_share_everything_and_one_may_die(telegram, watched, moved_to_postgres, tmp_path):
    first, second = map(watched, workers(telegram, tmp_path, 2, database_url=moved_to_postgres, access="open"))
    for worker in first.launch(), second.launch():
        worker.ready()
    ann, *readers = (telegram.user(f"Reader {number}") for number in range(9))

    ann.say("Fargo 8, woodchipper 10")
    assert all("woodchipper" in ann.say("/rate Fargo 8").text for _ in "both")
    assert len({reader.say("/recommend").text for reader in readers[:2]}) == 1
    for reader in readers:
        subscribe(reader)
    for reader in readers:
        make_due(moved_to_postgres, reader)
    for reader in readers:
        reader.next("daily digest")

    load = Load(telegram, people=6)
    load.run(40)
    first.kill()
    load.run(20)
    assert load.audit(moved_to_postgres).faults == (0, 0, 0)
    assert {sum("daily digest" in message.text for message in reader.history) for reader in readers} == {1}

    rows(moved_to_postgres, _CUT_CONNECTIONS)
    assert "Heat (1995): 7/10" in ann.say("/rate Heat 1995 7").text
    assert " ERROR " not in first.output + second.output


_CUT_CONNECTIONS = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE datname = current_database() AND pid != pg_backend_pid()"
)


def test_a_repeated_update_and_a_double_tap_change_nothing(served, ann):
    ann.say("Heat 1995 7")
    scores = ann.say("/rate Fargo")
    ann.press("8", scores), ann.press("8", scores)
    ann.say("Jaws 1975 5")
    settled(served)
    served.telegram.repeat(ann.post("/undo"))
    settled(served)
    assert exported(ann) == {"Heat (1995)": 7, "Fargo (1996)": 8}
    ann.say("/undo")
    assert exported(ann) == {"Heat (1995)": 7}


def confirms_nothing(bot, trouble):
    settled(bot)
    ann, said = bot.telegram.user("Ann"), len(bot.output)
    with trouble(bot):
        ann.post("Fargo 8")
        eventually(lambda: "Telegram keeps the updates" in bot.output[said:], "a warning")
        assert (bot.telegram.pending, ann.history) == (1, [])
    assert "8/10" in ann.next().text


@contextmanager
def locked_database(bot):
    with closing(sqlite3.connect(bot.home / "tastebud.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full_disk(bot):
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux, to limit another process's files")
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        yield
    finally:
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize("trouble", [locked_database, full_disk])
def test_what_cannot_be_stored_is_not_confirmed(served, trouble):
    confirms_nothing(served, trouble)


def test_it_backs_itself_up_in_a_folder_for_its_owner_alone(served):
    backup = eventually(lambda: next(served.home.glob("backups/*-daily.db"), None), "the day's backup")
    assert rows(f"sqlite:///{backup}", "PRAGMA integrity_check") == [("ok",)]
    assert [stat.S_IMODE(path.stat().st_mode) for path in (served.home, backup)] == [0o700, 0o600]
