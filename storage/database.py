"""Opens the database, and hands out transactions."""

import threading
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DatabaseError, InterfaceError, OperationalError
from sqlmodel import Session, SQLModel, create_engine

from storage.errors import StorageError, Unavailable

Transaction = Session
Value = TypeVar("Value")
BATCH = 5000
SQLITE_PRAGMAS = "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"


class Database:
    def __init__(self, url: str) -> None:
        try:
            address = make_url(url.replace("postgres://", "postgresql://", 1))
            if address.drivername == "postgresql":
                address = address.set(drivername="postgresql+psycopg")
            self.engine = create_engine(address, pool_size=8, hide_parameters=True)
        except ArgumentError as error:
            raise StorageError("its address is not a SQLite or PostgreSQL URL") from error
        except ImportError as error:
            raise StorageError('PostgreSQL needs the extra that `pip install ".[postgres]"` installs') from error
        self.file = Path(address.database or "") if self.engine.name == "sqlite" else None
        # SQLite has one writer, and waits for its own lock by sleeping. Ours wakes the next thread at once.
        self._writer: AbstractContextManager[Any] = threading.Lock() if self.file else nullcontext()
        if self.file:
            event.listen(self.engine, "connect", _prepare_sqlite)

    @property
    def shared(self) -> bool:
        """Whether several serving processes can use it."""
        return self.file is None

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (OperationalError, InterfaceError) as error:
            raise Unavailable(str(error.orig).strip().splitlines()[0]) from error
        except DatabaseError as error:
            if type(error) is DatabaseError:  # Its subclasses are faults of ours.
                raise StorageError(f"it is damaged ({error.orig})") from error
            raise

    @contextmanager
    def _transaction(self, sqlite_begin: str) -> Iterator[Transaction]:
        with self.connection() as connection, connection.begin():
            if self.file:
                connection.exec_driver_sql(sqlite_begin)
            with Session(connection) as session:
                yield session
                session.flush()

    def read(self) -> AbstractContextManager[Transaction]:
        return self._transaction("BEGIN")

    @contextmanager
    def write(self) -> Iterator[Transaction]:
        """Commits at the end, or stores nothing."""
        with self._writer, self._transaction("BEGIN IMMEDIATE") as transaction:
            yield transaction

    def scrub(self) -> None:
        """Empties SQLite's log, which still holds copies of deleted rows."""
        if self.file:
            with self._writer, self.connection() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()


def is_outage(error: Exception) -> bool:
    """For errors caught inside a transaction, which have not become `Unavailable` yet."""
    return isinstance(error, OperationalError | InterfaceError)


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # We say BEGIN ourselves, which also makes schema changes atomic.
    for pragma in SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def insert_into(db: Transaction, table: type[SQLModel]) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what to do on a conflict."""
    return sqlite.insert(table) if db.get_bind().dialect.name == "sqlite" else postgresql.insert(table)


def batches(values: Collection[Value]) -> Iterator[list[Value]]:
    """In parts that fit one query."""
    every = list(values)
    return (every[start : start + BATCH] for start in range(0, len(every), BATCH))


def added(db: Transaction, row: SQLModel) -> None:
    """Stores a new row at once, so that it has its id."""
    db.add(row)
    db.flush()
