"""Copies one database into another, of either kind: backups, restores and moves."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, MetaData, func, select, text

from storage.database import BATCH, Database
from storage.errors import StorageError
from storage.schema import migrate, revision
from storage.tables import Meta


def snapshot(database: Database, path: Path) -> None:
    """Writes a consistent SQLite file, while the database is in use and whatever its schema."""
    if database.file:
        try:
            with closing(sqlite3.connect(database.file)) as source:
                source.execute("VACUUM INTO ?", [str(path)])
        except sqlite3.Error as error:
            raise StorageError(str(error)) from error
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
        present = MetaData()
        present.reflect(reading)
        tables = [table for table in Meta.metadata.sorted_tables if table.name in present.tables]
        for table in reversed(tables):
            writing.execute(table.delete())
        for table in tables:
            columns = [column for column in table.columns if column.name in present.tables[table.name].columns]
            links = []  # A row can point at a later row of its own table.
            for rows in reading.execute(select(*columns).order_by(*table.primary_key)).mappings().partitions(BATCH):
                links += [(row["id"], row["merged_into"]) for row in rows if row.get("merged_into")]
                writing.execute(
                    table.insert(),
                    [{**row, "merged_into": None} if "merged_into" in row else dict(row) for row in rows],
                )
            for row_id, merged_into in links:
                writing.execute(table.update().where(table.c.id == row_id).values(merged_into=merged_into))
            if target.shared and table.autoincrement_column is not None:
                _resume_ids(writing, table.name, writing.scalar(select(func.max(table.c.id))) or 0)


def _resume_ids(connection: Connection, table: str, last: int) -> None:
    resume = text("SELECT setval(pg_get_serial_sequence(:table, 'id'), :next, false)")
    connection.execute(resume, {"table": table, "next": last + 1})


def verify(database: Database) -> None:
    """Reads every page of a SQLite file."""
    with database.connection() as connection:
        if database.file and (verdict := connection.exec_driver_sql("PRAGMA quick_check").scalar()) != "ok":
            raise StorageError(f"it is damaged ({verdict})")
