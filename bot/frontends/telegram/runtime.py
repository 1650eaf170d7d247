"""What the parts of a serving process share: its tasks, and its way to the database."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from bot.errors import Refusal
from bot.frontends.telegram.api import pauses
from bot.services.app import App
from bot.wording import say
from storage.database import Transaction
from storage.errors import StorageError, Unavailable

THREADS = 6
log = logging.getLogger(__name__)


async def patiently[Value](call: Callable[[], Awaitable[Value]]) -> Value:
    """Waits out a database that is locked, full or away."""
    delays = pauses()
    while True:
        try:
            return await call()
        except Unavailable as error:
            log.warning(say("serving.work_waits", cause=error))
            await asyncio.sleep(next(delays))


class Runtime:
    def __init__(self, app: App) -> None:
        self.app, self.worker, self.loop = app, secrets.token_hex(8), asyncio.get_running_loop()
        self.ended: asyncio.Future[None] = self.loop.create_future()
        self.tasks: set[asyncio.Task[Any]] = set()
        # SQLite has one writer at a time, and one thread serves everybody in turn.
        self._threads = ThreadPoolExecutor(THREADS if app.database.shared else 1, "database")

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
        task = self.loop.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self.tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, Refusal | StorageError):
            self.end(error)
        elif error:
            log.error("A task failed", exc_info=error)

    def end(self, error: BaseException | None = None) -> None:
        if not self.ended.done():
            self.ended.set_exception(error) if error else self.ended.set_result(None)

    async def once[Value](self, work: Callable[[Transaction], Value], *, redoable: bool = False) -> Value:
        """In one transaction, which has committed when this returns."""

        def transact() -> Value:
            with self.app.database.write(redoable=redoable) as db:
                return work(db)

        return await self.loop.run_in_executor(self._threads, transact)

    async def write[Value](self, work: Callable[[Transaction], Value], *, redoable: bool = False) -> Value:
        return await patiently(lambda: self.once(work, redoable=redoable))

    def wait_for[Value](self, work: Coroutine[Any, Any, Value]) -> Value:
        """From another thread."""
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()
