"""Stored messages on their way: each chat's in order, and different chats' side by side."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from bot.conversation.replies import MESSAGE, Message, Reply
from bot.errors import Refusal
from bot.frontends.telegram.lanes import Lanes
from bot.frontends.telegram.pacing import Pacer
from bot.frontends.telegram.runtime import Runtime
from bot.frontends.telegram.sender import Sender
from storage import queues
from storage.database import Transaction
from storage.errors import StorageError
from storage.queues import Queued

DIGESTS_IN_FLIGHT = 16
SHORTEST_WAIT, LONGEST_WAIT = 0.01, 0.5  # seconds between looks at whether another worker has sent its message
log = logging.getLogger(__name__)


class Stored(NamedTuple):
    reply: Reply
    queued: Queued | None  # None for what is of no use after a restart


class Outbox:
    def __init__(self, runtime: Runtime, sender: Sender, pacer: Pacer) -> None:
        self._runtime, self._sender, self._pacer = runtime, sender, pacer
        self._chats = Lanes(runtime, self._drain)
        self._first: dict[int, Queued] = {}  # of a chat that was idle, which spares reading it back
        self._digest_places = threading.Semaphore(DIGESTS_IN_FLIGHT)
        self.wake = self._chats.wake

    def store(self, db: Transaction, replies: Sequence[Reply], account: int | None = None) -> list[Stored]:
        """Pass the result to `release` once the transaction has committed."""

        def queued(reply: Reply) -> Queued | None:
            if not isinstance(reply, Message):
                return None
            return queues.enqueue(db, reply.chat, MESSAGE.dump_json(reply).decode(), self._runtime.worker, account)

        return [Stored(reply, queued(reply)) for reply in replies]

    def release(self, stored: Sequence[Stored]) -> None:
        for reply, queued in stored:
            if not isinstance(reply, Message):
                self._runtime.spawn(self._sender.act(reply))
            elif queued:
                if reply.chat not in self._chats and not self._runtime.app.database.shared:
                    self._first[reply.chat] = queued
                self.wake(reply.chat)

    async def _drain(self, chat: int) -> None:
        """Each worker sends the messages that it made, after any older ones that others hold."""
        worker, wait = self._runtime.worker, SHORTEST_WAIT

        async def advance(sent: int | None = None) -> list[Queued]:
            return await self._runtime.write(partial(queues.advance, chat=chat, sent=sent), redoable=True)

        line = [self._first.pop(chat)] if chat in self._first else await advance()
        while any(queued.worker == worker for queued in line):
            if line[0].worker == worker:
                await self._send(*line)
                line, wait = await advance(line[0].id), SHORTEST_WAIT
            else:
                await asyncio.sleep(wait)
                line, wait = await advance(), min(2 * wait, LONGEST_WAIT)

    async def _send(self, queued: Queued, *later: Queued) -> None:
        """An edit that a later one would overwrite is skipped. So is a message whose person is erased meanwhile."""
        still_ours = partial(queues.holds, row=queued.id, worker=self._runtime.worker)
        try:
            message = MESSAGE.validate_json(queued.message)
            if not message.replaces or all(
                MESSAGE.validate_json(other.message).replaces != message.replaces for other in later
            ):
                await self._sender.send(message, partial(self._runtime.write, still_ours))
        except Refusal, StorageError:
            raise
        except Exception:
            log.exception("A message could not be sent")

    def post(self, write: Callable[[Transaction], list[Message]]) -> None:
        with self._runtime.app.database.write() as db:
            stored = self.store(db, [message for message in write(db) if message.chat])
        self._runtime.loop.call_soon_threadsafe(self.release, stored)

    def broadcast(self, take: Callable[[], list[Message] | None]) -> bool:
        """A digest is made only when its place has come, so none waits ahead of a reply, and a kill loses few."""
        if self._pacer.digests_wait() > 1 or not self._digest_places.acquire(timeout=1):
            return False
        messages = None
        try:
            time.sleep(self._pacer.digest())
            messages = take()
        finally:
            self._runtime.loop.call_soon_threadsafe(self._runtime.spawn, self._send_once(messages or []))
        return messages is not None

    async def _send_once(self, messages: list[Message]) -> None:
        try:
            for message in messages:
                await self._sender.send(message, at_most_once=True)
        finally:
            self._digest_places.release()
