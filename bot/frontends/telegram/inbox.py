"""Stored updates being handled: each person's in order, and each in one transaction with its replies."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.conversation.events import EVENT, TERMINAL, Event, File, Origin, Press, Text
from bot.conversation.replies import Message, Reply, Toast
from bot.conversation.steps import respond
from bot.conversation.turn import Courier, Slow
from bot.frontends.telegram.lanes import Lanes
from bot.frontends.telegram.outbox import Outbox, Stored
from bot.frontends.telegram.pacing import Pacer
from bot.frontends.telegram.runtime import Runtime, patiently
from bot.frontends.telegram.updates import Json, read_update
from bot.wording import say
from storage import queues
from storage.database import Transaction
from storage.errors import StorageError, Unavailable

SLOW_TRIES = 3  # A file that brings the process down each time is set aside after so many.
TRIES = 2  # The first failure may have been a race with another worker.
log = logging.getLogger(__name__)


@dataclass
class _Attempt:
    """How far one update has come."""

    row: int = 0
    origin: Origin = TERMINAL
    done: Future[Any] | None = None
    failures: int = 0


class Inbox:
    def __init__(self, runtime: Runtime, outbox: Outbox, pacer: Pacer, courier: Callable[[Origin], Courier]) -> None:
        self._runtime, self._outbox, self._pacer, self._courier = runtime, outbox, pacer, courier
        self._slow_work = ThreadPoolExecutor(2, "slow")
        self.wake = Lanes(runtime, self._drain).wake

    async def receive(self, updates: Sequence[Json]) -> None:
        """When this returns they are stored, and Telegram may be told so."""
        app = self._runtime.app
        rows = [(update["update_id"], *read) for update in updates if (read := read_update(update, app.username))]
        if rows:
            await self._runtime.once(partial(queues.receive, updates=rows, now=app.clock()))
        for _, lane, _ in rows:
            self.wake(lane)

    async def _drain(self, lane: int) -> None:
        more = True
        while more and not self._runtime.ended.done():
            if seconds := self._pacer.person(lane):
                await asyncio.wait([self._runtime.ended], timeout=seconds)
            stored, more = await self._handle_next(lane)
            self._outbox.release(stored)

    async def _handle_next(self, lane: int) -> tuple[list[Stored], bool]:
        """Returns the replies, and whether more updates wait. The update itself is on the disk already."""
        runtime, attempt = self._runtime, _Attempt()
        while True:
            try:
                return await runtime.write(partial(self._step, lane, attempt), redoable=True)
            except Slow as slow:
                if await runtime.write(partial(queues.begin_slow_work, row=attempt.row, worker=runtime.worker)):
                    attempt.done = await patiently(partial(self._work_on, slow, attempt.origin))
            except StorageError:
                raise
            except Exception:
                log.exception("An update could not be handled")
                attempt.failures += 1
                if attempt.failures > TRIES + 1:
                    raise

    async def _work_on(self, slow: Slow, origin: Origin) -> Future[Any]:
        done = await self._runtime.loop.run_in_executor(self._slow_work, slow.run, self._courier(origin))
        if isinstance(outage := done.exception(), Unavailable):
            raise outage
        return done

    def _step(self, lane: int, attempt: _Attempt, db: Transaction) -> tuple[list[Stored], bool]:
        """An update that keeps failing is set aside with an apology, or without one if that fails too."""
        if not (oldest := queues.next_waiting(db, lane)):
            return [], False
        waiting, *others = oldest
        if waiting.worker and waiting.worker != self._runtime.worker and queues.is_alive(db, waiting.worker):
            return [], False  # It goes on with this lane when its slow work is done.
        if attempt.row != waiting.id:
            attempt.row, attempt.done, attempt.failures = waiting.id, None, 0
        queues.finish(db, waiting.id)
        if attempt.failures > TRIES:
            return [], bool(others)
        event = EVENT.validate_json(waiting.event)
        attempt.origin = event.origin
        hopeless = attempt.failures == TRIES or (waiting.attempts >= SLOW_TRIES and attempt.done is None)
        replies = _apology(event) if hopeless else respond(self._runtime.app, db, event, attempt.done)
        return self._outbox.store(db, replies, event.origin.account), bool(others)


def _apology(event: Event) -> list[Reply]:
    if not isinstance(event, Text | Press | File):  # Nobody is waiting in the chat.
        return []
    message = Message(event.origin.chat, say("chat.crashed"), thread=event.origin.thread)
    return [message, Toast(event.query)] if isinstance(event, Press) else [message]
