"""Brings a database up to this release's schema, all or nothing."""

from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection, inspect
lazy from alembic import command, config

from storage.database import Database
from storage.errors import StorageError

MIGRATIONS = Path(__file__).parent / "migrations"


def known_revisions(migrations: Path = MIGRATIONS) -> list[str]:
    """From the file names, so that an ordinary start need not import Alembic."""
    return sorted(path.name.partition("_")[0] for path in migrations.glob("versions/[0-9]*.py"))


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def revision(database: Database, migrations: Path = MIGRATIONS) -> str | None:
    """None for an empty database. A schema that this release does not know is refused."""
    with database.connection() as connection:
        found = _revision(connection)
    if found and found not in known_revisions(migrations):
        raise StorageError(f"a newer Tastebud wrote it (schema {found}); upgrade this one")
    return found


def migrate(
    database: Database, back_up: Callable[[], object], migrations: Path = MIGRATIONS, up_to: str | None = None
) -> None:
    found = revision(database, migrations)
    if found == known_revisions(migrations)[-1]:
        return
    if found:
        back_up()

    with database.connection() as connection:
        # With foreign keys on, rebuilding a SQLite table would delete the rows that point at it.
        opening = (
            ("PRAGMA foreign_keys=OFF", "BEGIN IMMEDIATE") if database.file else ("SELECT pg_advisory_xact_lock(1)",)
        )
        try:
            for statement in opening:
                connection.exec_driver_sql(statement)
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(migrations).replace("%", "%%"))
            command.upgrade(settings, up_to or "head")
            connection.commit()
        finally:
            connection.invalidate()  # The next connection has foreign keys on again.
