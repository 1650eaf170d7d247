"""Opens the database, and hands out transactions."""

import threading
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DatabaseError, DBAPIError, InterfaceError, OperationalError
from sqlmodel import Session, SQLModel, create_engine

from storage.errors import StorageError, Unavailable

Transaction = Session
BATCH = 5000
READ_ONLY = "25006"  # PostgreSQL's code, as during a failover
SQLITE_PRAGMAS = "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"
# Without these, a server that vanishes is waited for during hours.
POSTGRES_DEFAULTS = {"connect_timeout": "10", "keepalives_idle": "30", "keepalives_interval": "10"}


def _engine(url: str) -> Engine:
    try:
        address = make_url(url)
        if address.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
            address = address.set(drivername="postgresql+psycopg", query={**POSTGRES_DEFAULTS, **address.query})
        elif address.drivername != "sqlite" or address.database in (None, "", ":memory:"):
            raise ValueError
        return create_engine(address, pool_size=8, hide_parameters=True)
    except ArgumentError, ValueError:
        raise StorageError("its address is not the URL of a SQLite file or a PostgreSQL database") from None
    except ImportError as error:
        raise StorageError('PostgreSQL needs the extra that `pip install ".[postgres]"` installs') from error


class Database:
    def __init__(self, url: str) -> None:
        self.engine = _engine(url)
        self.file = Path(self.engine.url.database or "") if self.engine.name == "sqlite" else None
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
        except DBAPIError as error:
            if is_outage(error):
                raise Unavailable(str(error.orig).strip().partition("\n")[0]) from error
            if type(error) is DatabaseError:  # Its subclasses are faults of ours.
                raise StorageError(f"it is damaged ({error.orig})") from error
            raise

    @contextmanager
    def _transaction(self, *opening: str) -> Iterator[Transaction]:
        with self.connection() as connection, connection.begin():
            for statement in opening:
                connection.exec_driver_sql(statement)
            with Session(connection) as session:
                yield session
                session.flush()

    def read(self) -> AbstractContextManager[Transaction]:
        return self._transaction("BEGIN") if self.file else self._transaction()

    @contextmanager
    def write(self, *, redoable: bool = False) -> Iterator[Transaction]:
        """Commits at the end, or stores nothing.

        A `redoable` one does not wait for the disk. It survives a kill, but a power cut can take back the latest few,
        so it is for work that would then be found undone and done again.
        """
        if self.file:
            opening = [f"PRAGMA synchronous={'NORMAL' if redoable else 'FULL'}", "BEGIN IMMEDIATE"]
        else:
            opening = ["SET LOCAL synchronous_commit=off"] * redoable
        with self._writer, self._transaction(*opening) as transaction:
            yield transaction

    def scrub(self) -> None:
        """Empties SQLite's log, which still holds copies of deleted rows. It gives way to a long reader."""
        if self.file:
            with self._writer, self.connection() as connection:
                connection.exec_driver_sql("PRAGMA busy_timeout=50")
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
                connection.invalidate()  # The next one is patient again.

    def close(self) -> None:
        self.engine.dispose()


def is_outage(error: Exception) -> bool:
    """Whether waiting can help. Both drivers also call a statement that can never work an operational error."""
    if not isinstance(error, DBAPIError):
        return False
    code = getattr(error.orig, "sqlstate", None) or getattr(error.orig, "sqlite_errorname", None) or ""
    beyond_limits = code == "SQLITE_ERROR" or code.startswith("54")
    return code == READ_ONLY or (isinstance(error, OperationalError | InterfaceError) and not beyond_limits)


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # We say BEGIN ourselves, which also makes schema changes atomic.
    for pragma in SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def insert_into(db: Transaction, table: type[SQLModel]) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say what to do on a conflict."""
    return sqlite.insert(table) if db.get_bind().dialect.name == "sqlite" else postgresql.insert(table)


def batches[Value](values: Collection[Value]) -> Iterator[list[Value]]:
    """In parts that fit one query."""
    every = list(values)
    return (every[start : start + BATCH] for start in range(0, len(every), BATCH))


def added(db: Transaction, row: SQLModel) -> None:
    """Stores a new row at once, so that it has its id."""
    db.add(row)
    db.flush()
