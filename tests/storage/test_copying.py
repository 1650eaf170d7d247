from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy.exc import IntegrityError

from bot.errors import Refusal
from bot.services import access
from bot.services.backups import back_up, backups_in, keep_backups, move, restore
from storage import members, ratings
from storage.copying import copy
from storage.database import Database
from storage.tables import Role
from tests.chat import START, settings_for
from tests.storage.contents import contents


@pytest.fixture
def settings(tmp_path, url):
    return settings_for(tmp_path, database_url=url, backups=3)


def test_a_copy_is_whole_and_never_reuses_an_id(sample, empty):
    with sample.write() as db:
        members.erase(db, gone := access.join(db, 1, Role.MEMBER, START))
    copy(sample, empty)
    assert contents(empty) == contents(sample)
    with empty.write() as db:
        assert access.join(db, 2, Role.MEMBER, START).id > gone.id


def test_a_copy_that_fails_changes_nothing(sample, filled):
    before = contents(filled)
    with sample.connection() as connection:
        connection.exec_driver_sql("PRAGMA ignore_check_constraints=ON")
        connection.exec_driver_sql("UPDATE rating SET overall = 99")
    with pytest.raises(IntegrityError):
        copy(sample, filled)
    assert contents(filled) == before


def test_a_move_never_overwrites_a_bot(sample, filled, url, settings):
    with pytest.raises(Refusal, match="already holds"):
        move(sample, url, settings)


def test_a_backup_leaves_out_work_in_hand_and_restores_all_else(filled, settings):
    before = contents(filled)
    with filled.write() as db:
        members.erase(db, members.owner(db))
        path = back_up(filled, settings, START)
    erased, kept = contents(filled), restore(path, settings, START)

    restored = contents(filled)
    assert restored == before | {"outbox": [], "meta": restored["meta"]}
    with closing(Database(f"sqlite:///{kept}")) as replaced:
        assert contents(replaced) == erased != before


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: b"no database", lambda data: data[: len(data) // 2]])
def test_a_bad_backup_changes_nothing(sample, damage):
    settings, before = settings_for(sample.file.parent), contents(sample)
    path = back_up(sample, settings, START)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(Refusal, match="Nothing was changed"):
        restore(path, settings, START)
    assert contents(sample) == before


def test_a_damaged_database_is_set_aside_by_a_restore(sample):
    settings = settings_for(sample.file.parent)
    path, count = back_up(sample, settings, START), len(contents(sample)["rating"])
    sample.close()
    sample.file.write_bytes(b"damaged" * 1000)
    assert (restore(path, settings, START) / "tastebud.db").read_bytes().startswith(b"damaged")
    with sample.read() as db:
        assert ratings.count(db) == count


def test_there_is_a_backup_a_day_and_old_ones_go(sample):
    settings = settings_for(sample.file.parent, backups=3)
    back_up(sample, settings, START)
    for hours in range(0, 6 * 24, 12):
        keep_backups(sample, settings, START + timedelta(hours=hours))
    assert [path.name for path in backups_in(settings)] == [f"2027-01-{day:02}T120000-daily.db" for day in (9, 10, 11)]
