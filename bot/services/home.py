"""The data folder and the database in it."""

import tempfile
from datetime import UTC, datetime

from bot.errors import Refusal
from bot.services.backups import back_up
from bot.settings import Settings
from bot.wording import say
from storage.database import Database
from storage.schema import migrate


def system_clock() -> datetime:
    return datetime.now(UTC)


def prepare_home(settings: Settings) -> None:
    """Writable, and closed to everybody but its owner."""
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.home).close()
        if (mode := settings.home.stat().st_mode) & 0o077:
            settings.home.chmod(mode & 0o7700)
    except OSError as error:
        raise Refusal(say("host.bad_home", home=settings.home, cause=error.strerror)) from error


def open_database(settings: Settings) -> Database:
    prepare_home(settings)
    database = Database(settings.database)
    migrate(database, lambda: back_up(database, settings, system_clock(), kind="before-upgrade"))
    return database
