"""The data folder and the database in it."""

import stat
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from datetime import UTC, datetime, timedelta

from filelock import FileLock, Timeout

from bot.errors import Refusal
from bot.services.backups import back_up
from bot.settings import Settings
from bot.wording import say
from storage import queues
from storage.database import Database
from storage.schema import migrate, revision

DEAD_AFTER = timedelta(seconds=6)  # without a heartbeat from a worker


def system_clock() -> datetime:
    return datetime.now(UTC)


def prepare_home(settings: Settings) -> None:
    """Writable, and closed to everybody but its owner."""
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.home).close()
        if (mode := settings.home.stat().st_mode) & stat.S_ISVTX:  # such as /tmp, which others must keep using
            raise Refusal(say("host.shared_home", home=settings.home))
        if mode & 0o077:
            settings.home.chmod(mode & 0o7700)
    except OSError as error:
        raise Refusal(say("host.bad_home", home=settings.home, cause=error.strerror)) from error


def open_database(settings: Settings) -> Database:
    prepare_home(settings)
    database = Database(settings.database)
    migrate(database, lambda: back_up(database, settings, system_clock(), kind="before-upgrade"))
    return database


@contextmanager
def sole_server(settings: Settings) -> Iterator[None]:
    """Only one process may serve from a SQLite file."""
    prepare_home(settings)
    try:
        lock = (
            FileLock(settings.home / "serve.lock").acquire(blocking=False)
            if settings.database.startswith("sqlite")
            else nullcontext()
        )
    except Timeout:
        raise Refusal(say("serving.already")) from None
    with lock:
        yield


@contextmanager
def no_server(settings: Settings) -> Iterator[None]:
    """For work that a running bot would undo or miss."""
    with sole_server(settings), closing(Database(settings.database)) as database:
        if database.shared and revision(database):
            with database.read() as db:
                last = queues.last_heartbeat(db)
            if last and system_clock() - last < DEAD_AFTER:
                raise Refusal(say("serving.already"))
        yield
