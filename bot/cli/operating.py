"""Looking after a bot's data and health."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument

from bot.cli.running import settings_with_logging
from bot.errors import Refusal
from bot.wording import say
lazy from bot.cli.diagnosis import CHECKS
lazy from bot.services import backups
lazy from bot.services.backups import back_up
lazy from bot.services.health import Pulse
lazy from bot.services.home import no_server, open_database, system_clock
lazy from storage.errors import StorageError


def backup(
    to: Annotated[Path | None, Argument(show_default="the data folder's backups", help="A file to write.")] = None,
) -> None:
    """Write a consistent copy of the database, also while the bot runs."""
    settings = settings_with_logging()
    with closing(open_database(settings)) as database:
        print(say("operating.backed_up", path=back_up(database, settings, system_clock(), to=to)))


def restore(file: Annotated[Path | None, Argument(help="A backup. Without one, they are listed.")] = None) -> None:
    """Replace the database with a backup. What it held is backed up first."""
    settings = settings_with_logging()
    if file is None:
        found = backups.backups_in(settings)
        raise Refusal("\n".join([say("operating.which_backup" if found else "operating.no_backups"), *map(str, found)]))
    with no_server(settings):
        kept = backups.restore(file, settings, system_clock())
    print(say("operating.restored", name=file), *[say("operating.kept", path=kept)] * bool(kept))


def move(
    url: Annotated[str, Argument(help="An empty PostgreSQL database: postgresql://user:password@host/name")],
) -> None:
    """Copy the whole bot to another database."""
    settings = settings_with_logging()
    with no_server(settings), closing(open_database(settings)) as database:
        print(say("operating.moved", count=backups.move(database, url, settings)), say("operating.after_move"))


def health() -> None:
    """Exit with 0 if updates are reaching the bot, and with 1 if they have stopped."""
    if not Pulse(settings_with_logging()).is_recent():
        raise Refusal(say("operating.no_pulse"))
    print(say("operating.pulse"))


def doctor() -> None:
    """Check the settings, the data folder, the database, the model, the backups and the token."""
    settings, healthy = settings_with_logging(), True
    for name, check in CHECKS.items():
        try:
            mark, finding = "ok  ", check(settings)
        except (Refusal, StorageError) as error:
            mark, finding, healthy = "FAIL", str(error), False
        print(f"{mark} {say(f'operating.check_{name}')}: {settings.redacted(finding)}")
    sys.exit(not healthy)
