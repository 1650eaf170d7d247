"""Stored updates being handled: each person's in order, and each in one transaction with its replies."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.conversation.events import EVENT, Event, Origin, Press, Search
from bot.conversation.replies import Message, Reply, Toast
from bot.conversation.steps import respond
from bot.conversation.turn import Courier, Slow
from bot.frontends.telegram.outbox import Outbox, Stored
from bot.frontends.telegram.pacing import Pacer
from bot.frontends.telegram.runtime import Runtime
from bot.frontends.telegram.updates import Json, read_update
from bot.wording import say
from storage import queues
from storage.database import Transaction
from storage.errors import StorageError

SLOW_TRIES = 3  # A file that brings the process down each time is set aside after so many.
log = logging.getLogger(__name__)


@dataclass
class _Attempt:
    """How far one update has come."""

    row: int | None = None
    origin: Origin | None = None
    done: Future[Any] | None = None
    failures: int = 0


class Inbox:
    def __init__(self, runtime: Runtime, outbox: Outbox, pacer: Pacer, courier: Callable[[Origin], Courier]) -> None:
        self._runtime, self._outbox, self._pacer, self._courier = runtime, outbox, pacer, courier
        self._woken: dict[int, bool] = {}  # the lanes at work, and whether more has come since each last looked
        self._slow_work = ThreadPoolExecutor(2, "slow")

    async def receive(self, updates: Sequence[Json]) -> None:
        """When this returns they are stored, and Telegram may be told so."""
        app = self._runtime.app
        rows = [(update["update_id"], *read) for update in updates if (read := read_update(update, app.username))]
        if rows:
            await self._runtime.once(partial(queues.receive, updates=rows, now=app.clock()))
        for _, lane, _ in rows:
            self.wake(lane)

    def wake(self, lane: int) -> None:
        if lane not in self._woken:
            self._runtime.spawn(self._drain(lane))
        self._woken[lane] = True

    async def _drain(self, lane: int) -> None:
        try:
            while self._woken[lane] and not self._runtime.ended.done():
                if seconds := self._pacer.person(lane):
                    await asyncio.sleep(seconds)
                self._woken[lane] = False
                stored, more = await self._handle_next(lane)
                self._outbox.release(stored)
                self._woken[lane] |= more
        finally:
            del self._woken[lane]

    async def _handle_next(self, lane: int) -> tuple[list[Stored], bool]:
        attempt = _Attempt()
        while True:
            try:
                return await self._runtime.write(partial(self._step, lane, attempt))
            except Slow as slow:
                await self._runtime.write(partial(queues.count_attempt, row=attempt.row or 0))
                courier = self._courier(attempt.origin or Origin(lane, lane))
                attempt.done = await self._runtime.loop.run_in_executor(self._slow_work, slow.run, courier)
            except StorageError:
                raise
            except Exception:
                attempt.failures += 1
                log.exception("An update could not be handled")
                if attempt.failures > 2:
                    raise

    def _step(self, lane: int, attempt: _Attempt, db: Transaction) -> tuple[list[Stored], bool]:
        """A second failure sets the update aside. The first may have been a race with another worker."""
        if not (oldest := queues.next_waiting(db, lane)):
            return [], False
        waiting, *others = oldest
        event = EVENT.validate_json(waiting.event)
        if attempt.row != waiting.id:
            attempt.row, attempt.origin, attempt.done, attempt.failures = waiting.id, event.origin, None, 0
        hopeless = attempt.failures >= 2 or (waiting.attempts >= SLOW_TRIES and attempt.done is None)
        queues.finish(db, waiting.id)
        replies = _apology(event) if hopeless else respond(self._runtime.app, db, event, attempt.done)
        return self._outbox.store(db, replies, event.origin.account), bool(others)


def _apology(event: Event) -> list[Reply]:
    if isinstance(event, Search):
        return []
    message = Message(event.origin.chat, say("chat.crashed"), thread=event.origin.thread)
    return [message, Toast(event.query)] if isinstance(event, Press) else [message]
