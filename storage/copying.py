"""Copies one database into another, of either kind: backups, restores and moves."""

from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, DateTime, MetaData, Table, event, func, select, text
from sqlmodel.sql.sqltypes import UTCDateTime

from storage.database import BATCH, Database
from storage.errors import StorageError
from storage.schema import migrate, revision


def snapshot(database: Database, path: Path) -> None:
    """Writes a consistent SQLite file, while the database is in use and whatever its schema."""
    if database.file:
        with database.connection() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(path),))
        return
    with closing(Database(f"sqlite:///{path}")) as target:
        migrate(target, back_up=lambda: None, up_to=revision(database))
        copy(database, target)


def copy(source: Database, target: Database) -> None:
    """Replaces all that `target` holds, in one transaction. Both have the same schema."""
    with source.connection() as reading, target.write() as db:
        writing = db.connection()
        if source.file:
            reading.exec_driver_sql("BEGIN")
        else:
            reading.execution_options(isolation_level="REPEATABLE READ")
        originals, copies = _tables(reading), _tables(writing)
        for table in reversed(copies.values()):
            writing.execute(table.delete())
        for name, table in copies.items():
            _copy_rows(reading, originals[name], writing, table)
        last_ids = _last_ids(reading)
        for name, last in _last_ids(writing).items():
            last_ids[name] = max(last, last_ids.get(name, 0))
        for name, table in copies.items():
            if "id" in table.c:
                _resume_ids(writing, table, last_ids.get(name, 0))


def _tables(connection: Connection) -> dict[str, Table]:
    """Parents first, and as the database has them: before an upgrade they differ from this release's."""
    found = MetaData()

    @event.listens_for(found, "column_reflect")
    def in_utc(_inspector: object, _table: Table, column: dict[str, Any]) -> None:
        if isinstance(column["type"], DateTime):
            column["type"] = UTCDateTime()

    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    return {table.name: table for table in found.sorted_tables}


def _copy_rows(reading: Connection, original: Table, writing: Connection, table: Table) -> None:
    """A row can point at a later row of its own table, so such links are filled in last."""
    blank = {key.parent.name: None for key in table.foreign_keys if key.column.table is table}
    links = []
    for rows in reading.execute(original.select().execution_options(yield_per=BATCH)).mappings().partitions():
        links += [(row["id"], {name: row[name]}) for row in rows for name in blank if row[name]]
        writing.execute(table.insert(), [{**row, **blank} for row in rows])
    for row_id, link in links:
        writing.execute(table.update().where(table.c.id == row_id).values(link))


def _last_ids(connection: Connection) -> dict[str, int]:
    """By table, and counting rows that have been deleted, since old buttons may still carry their ids."""
    query = (
        "SELECT name, seq FROM sqlite_sequence"
        if connection.dialect.name == "sqlite"
        else "SELECT replace(sequencename, '_id_seq', ''), last_value FROM pg_sequences"
        " WHERE schemaname = current_schema()"
    )
    return {name: last or 0 for name, last in connection.execute(text(query))}


def _resume_ids(connection: Connection, table: Table, last: int) -> None:
    statements = (
        ("DELETE FROM sqlite_sequence WHERE name = :table", "INSERT INTO sqlite_sequence VALUES (:table, :last)")
        if connection.dialect.name == "sqlite"
        else ("SELECT setval(pg_get_serial_sequence(:table, 'id'), :last)",)
    )
    last = max(last, connection.scalar(select(func.max(table.c.id))) or 0)
    for statement in statements if last else ():
        connection.execute(text(statement), {"table": table.name, "last": last})


def verify(database: Database) -> None:
    """Reads every page of a SQLite file."""
    with database.connection() as connection:
        if database.file and (verdict := connection.exec_driver_sql("PRAGMA quick_check").scalar()) != "ok":
            raise StorageError(f"it is damaged ({verdict})")
