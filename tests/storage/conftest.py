import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from storage.copying import copy
from storage.database import Database
from storage.schema import migrate

SCHEMAS = Path(__file__).with_name("schemas")


@pytest.fixture
def written_by(tmp_path):
    """Makes a data folder as a released schema left it."""

    def written_by(revision):
        (home := tmp_path / revision).mkdir()
        with closing(sqlite3.connect(home / "tastebud.db")) as connection:
            connection.executescript((SCHEMAS / f"{revision}.sql").read_text("utf-8"))
        return home

    return written_by


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, tmp_path):
    return request.getfixturevalue("postgres") if request.param == "postgres" else f"sqlite:///{tmp_path}/new.db"


@pytest.fixture
def empty(url):
    with closing(Database(url)) as database:
        migrate(database, back_up=pytest.fail)
        yield database


@pytest.fixture
def sample(written_by):
    """On SQLite, with rows in every table."""
    with closing(Database(f"sqlite:///{written_by('0001')}/tastebud.db")) as database:
        migrate(database, back_up=lambda: None)
        yield database


@pytest.fixture
def filled(empty, sample):
    copy(sample, empty)
    return empty
