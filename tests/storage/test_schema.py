import shutil
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.services.backups import backups_in
from bot.services.home import open_database
from storage import schema
from storage.database import Database
from storage.errors import StorageError
from storage.schema import MIGRATIONS, known_revisions, migrate, revision
from storage.tables import Meta
from tests.chat import Bot, Person, settings_for
from tests.storage.contents import contents

LATEST = known_revisions()[-1]
NEXT = f"""
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{LATEST}"

def upgrade():
    op.create_table("novelty", sa.Column("id", sa.Integer))
    with op.batch_alter_table("member") as member:
        member.alter_column("child_age", type_=sa.BigInteger)
"""


@pytest.fixture
def next_release(tmp_path):
    """Its migration makes SQLite rebuild the table that most others point at."""

    def next_release(last_step=""):
        folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations", dirs_exist_ok=True)
        (folder / "versions" / "9999_next.py").write_text(f"{NEXT}    {last_step}\n")
        return folder

    return next_release


def differences(database):
    with database.connection() as connection:
        return compare_metadata(MigrationContext.configure(connection), Meta.metadata)


def test_the_migrations_make_the_tables(empty):
    assert differences(empty) == []


def test_a_migration_is_all_or_nothing_and_an_older_release_refuses_its_result(filled, next_release):
    before = contents(filled)
    with pytest.raises(ZeroDivisionError):
        migrate(filled, lambda: None, next_release("op.execute('DELETE FROM rating'); 1 / 0"))
    assert (revision(filled), differences(filled), contents(filled)) == (LATEST, [], before)

    migrate(filled, lambda: None, migrations := next_release())
    assert (revision(filled, migrations), contents(filled)) == ("9999", before)
    with pytest.raises(StorageError, match="newer Tastebud"):
        migrate(filled, pytest.fail)


def test_a_backup_is_taken_before_a_migration(filled, url, next_release, tmp_path, monkeypatch):
    settings = settings_for(tmp_path / "home", database_url=url)
    open_database(settings).close()
    assert backups_in(settings) == []

    monkeypatch.setattr(schema.migrate, "__defaults__", (next_release(), None))
    open_database(settings).close()
    [path] = backups_in(settings, "before-upgrade")
    with closing(Database(f"sqlite:///{path}")) as backup:
        assert (revision(backup), contents(backup)) == (LATEST, contents(filled))


@pytest.mark.parametrize("released", known_revisions())
def test_every_released_schema_opens_whole(written_by, released):
    home = written_by(released)
    with closing(open_database(settings_for(home))) as database:
        assert differences(database) == []
        assert [name for name, rows in contents(database).items() if not rows] == []
    with closing(Bot(home)) as bot:
        olga, ann = (Person(bot, "", account, account) for account in (5_000_000_000, 5_000_000_003))
        assert olga.ratings() == {"Frankenstein": 9, "Nowhere Much": 7}
        assert "gothic=3" in [row["features"] for row in olga.export()]
        assert "Emma" in olga.say("/watchlist").text
        assert "Every Friday at 18:30" in olga.say("/digest").text
        assert "Emma (1815): 6/10" in ann.say("6").text  # Her dialog was waiting for a score.
        assert "Undone" in olga.say("/undo").text
