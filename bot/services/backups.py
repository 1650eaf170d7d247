"""Backups. Each is a SQLite file, whichever database it came from."""

import shutil
import tempfile
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from bot.errors import Refusal
from bot.services import model_store
from bot.settings import Settings
from bot.wording import say
from storage import copying, members, meta, queues, ratings
from storage.database import Database
from storage.errors import StorageError, Unavailable
from storage.schema import migrate, revision

EVERY = timedelta(days=1)
DRAFT = ".unfinished-"


def backups_in(settings: Settings, kind: str = "*") -> list[Path]:
    """Oldest first."""
    return sorted((settings.home / "backups").glob(f"????-??-??T??????-{kind}.db"))


def _taken_at(path: Path) -> datetime:
    return datetime.strptime(f"{path.name[:17]}Z", "%Y-%m-%dT%H%M%S%z")


def back_up(
    database: Database, settings: Settings, now: datetime, kind: str = "manual", to: Path | None = None
) -> Path:
    path = to or settings.home / "backups" / f"{now:%Y-%m-%dT%H%M%S}-{kind}.db"
    path = path / f"tastebud-{now:%Y-%m-%dT%H%M%S}.db" if path.is_dir() else path
    if database.file and path.resolve() == database.file.resolve():
        raise Refusal(say("host.backup_onto_itself"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=DRAFT, dir=path.parent) as folder:
            copying.snapshot(database, Path(folder, "backup"))
            Path(folder, "backup").replace(path)
    except OSError as error:
        raise Refusal(say("host.cannot_write", name=path, cause=error.strerror)) from error
    return path


def keep_backups(database: Database, settings: Settings, now: datetime) -> None:
    """Takes the day's backup if it is due, and deletes those of every kind that have had their time."""
    daily = backups_in(settings, "daily")
    if not daily or now - _taken_at(daily[-1]) >= EVERY:
        back_up(database, settings, now, "daily")
    kept = backups_in(settings, "daily")[-settings.backups :]
    for path in backups_in(settings):
        if path.name < kept[0].name and now - _taken_at(path) >= settings.backups * EVERY:
            path.unlink(missing_ok=True)
    for draft in (settings.home / "backups").glob(f"{DRAFT}*"):  # A kill leaves one, with people's data in it.
        if now.timestamp() - draft.stat().st_mtime > EVERY.total_seconds():
            shutil.rmtree(draft, ignore_errors=True)


def restore(path: Path, settings: Settings, now: datetime) -> Path | None:
    """Returns where the data that was replaced has been kept."""
    with (
        tempfile.TemporaryDirectory(dir=settings.home) as folder,
        closing(Database(f"sqlite:///{folder}/backup")) as backup,
    ):
        try:
            shutil.copyfile(path, f"{folder}/backup")
            if not revision(backup):
                raise Refusal(say("host.not_a_backup", name=path))
            migrate(backup, back_up=lambda: None)
            copying.verify(backup)
        except (OSError, StorageError) as error:
            raise Refusal(say("host.bad_backup", name=path, cause=getattr(error, "strerror", None) or error)) from error
        with backup.write() as db:
            meta.touch(db, "shelf")  # No model that was trained since fits these items.
            queues.drop_messages(db)  # They were sent long ago.
        with closing(Database(settings.database)) as database:
            kept = _set_aside(database, settings, now)
            migrate(database, back_up=lambda: None)
            copying.copy(backup, database)
    return kept


def move(database: Database, url: str, settings: Settings) -> int:
    """Returns how many ratings arrived."""
    with closing(Database(url)) as target:
        migrate(target, back_up=lambda: None)
        with target.read() as db:
            if members.everybody(db):
                raise Refusal(say("operating.not_empty"))
        copying.copy(database, target)
        with target.read() as db:
            versions = meta.values(db)
        if "shelf" in versions and (model := model_store.load(database, settings, versions)):
            model_store.save(model, target, settings)
        with target.read() as db:
            return ratings.count(db)


def _set_aside(database: Database, settings: Settings, now: datetime) -> Path | None:
    try:
        return back_up(database, settings, now, "before-restore") if revision(database) else None
    except StorageError as error:
        if isinstance(error, Unavailable) or not database.file:
            raise
    # A file that is damaged, or from a newer release, cannot be read, only moved.
    database.close()
    aside = settings.home / f"unreadable-{now:%Y-%m-%dT%H%M%S}"
    aside.mkdir()
    for part in database.file.parent.glob(f"{database.file.name}*"):
        shutil.move(part, aside)
    return aside
