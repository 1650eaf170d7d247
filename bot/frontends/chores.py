"""The work that runs beside the conversation, on APScheduler's threads."""

import logging
import time
from collections.abc import Callable
from datetime import UTC, timedelta
from functools import wraps
from typing import Protocol

from apscheduler.schedulers.background import BackgroundScheduler

from bot.conversation import scheduled
from bot.conversation.replies import Message
from bot.errors import Refusal
from bot.services import lookups
from bot.services.app import App
from bot.services.backups import keep_backups
from bot.services.home import system_clock
from bot.services.training import Trainer
from bot.sources.wikidata import Wikidata
from storage.database import Transaction
from storage.errors import StorageError
from storage.pruning import prune

REFRESH_SHARE = 0.05  # of the time, at most
log = logging.getLogger(__name__)


class Channel(Protocol):
    """How a front end says things unasked."""

    def post(self, write: Callable[[Transaction], list[Message]]) -> None:
        """Runs `write` in a transaction, and sends what it returns."""

    def broadcast(self, take: Callable[[], list[Message] | None]) -> bool:
        """Waits for room, and sends what `take` returns at most once. False if that is None, or there is no room."""


class Chores:
    def __init__(self, app: App, channel: Channel, *, terminal: bool = False) -> None:
        """A terminal leaves training, and everybody else's messages, to the serving process."""
        self._app, self._channel, self._terminal = app, channel, terminal
        self._wikidata, self._trainer = Wikidata(app.settings.wikidata_url), Trainer(app.database, app.settings)
        self._rested_at, self._stopping = 0.0, False
        self._scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True})
        self.every(1, self.send_digests)
        self.every(1, self.refresh)
        self.every(60, self.tidy, first_in=10)
        self.every(3600, self.back_up, first_in=10)
        if app.settings.wikidata_url:
            self.every(0.5, self.look_up)
        if not terminal:
            self.every(10, self.follow_up)
            self.every(5, self.retrain, first_in=5)

    def every(self, seconds: float, job: Callable[[], object], first_in: float = 0.5) -> None:
        @wraps(job)
        def guarded() -> None:
            try:
                job()
            except (StorageError, Refusal) as error:
                log.warning("%s has to wait: %s", job.__name__, error)

        first = system_clock() + timedelta(seconds=first_in)
        self._scheduler.add_job(guarded, "interval", seconds=seconds, next_run_time=first)

    def start(self) -> None:
        self._scheduler.start()

    def stop(self) -> None:
        self._stopping = True
        self._trainer.stop()
        if self._scheduler.running:
            self._scheduler.shutdown()

    def send_digests(self) -> None:
        def take() -> list[Message] | None:
            with self._app.database.write() as db:
                return scheduled.next_digest(self._app, db, terminal=self._terminal)

        while not self._stopping and self._channel.broadcast(take):
            pass

    def follow_up(self) -> None:
        self._channel.post(lambda db: scheduled.follow_ups(self._app, db))

    def look_up(self) -> bool:
        """Whether a title was looked up."""
        app = self._app
        if answer := lookups.ask_wikidata(app.database, self._wikidata, app.clock()):
            self._channel.post(lambda db: scheduled.looked_up(app, db, *answer))
        return answer is not None

    def refresh(self) -> None:
        if (started := time.monotonic()) >= self._rested_at:
            self._app.library.refresh()
            self._rested_at = started + (time.monotonic() - started) / REFRESH_SHARE

    def retrain(self) -> None:
        self._trainer.keep_fresh(self._app.library.current.shelf.model, self._app.clock())

    def tidy(self) -> None:
        with self._app.database.write() as db:
            prune(db, self._app.clock())
        self._app.database.scrub()

    def back_up(self) -> None:
        keep_backups(self._app.database, self._app.settings, self._app.clock())
