"""Stored messages on their way: each chat's in order, and different chats' side by side."""

import asyncio
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from bot.conversation.replies import MESSAGE, Message, Reply
from bot.errors import Refusal
from bot.frontends.telegram.pacing import Pacer
from bot.frontends.telegram.runtime import Runtime
from bot.frontends.telegram.sender import Sender
from storage import queues
from storage.database import Transaction
from storage.errors import StorageError

DIGESTS_IN_FLIGHT = 16
CLEAR_AFTER = 0.05  # seconds, in which sent messages gather to be deleted together
OTHERS_TURN = 0.02
log = logging.getLogger(__name__)


class Stored(NamedTuple):
    row: int | None  # None for what is of no use after a restart
    reply: Reply


class Outbox:
    def __init__(self, runtime: Runtime, sender: Sender, pacer: Pacer) -> None:
        self._runtime, self._sender, self._pacer = runtime, sender, pacer
        self._chats: dict[int, deque[tuple[int, Message]]] = {}
        self._sent: list[int] = []
        self._digest_places = threading.Semaphore(DIGESTS_IN_FLIGHT)

    def store(self, db: Transaction, replies: Sequence[Reply], account: int | None = None) -> list[Stored]:
        """Pass the result to `release` once the transaction has committed."""

        def row(reply: Reply) -> int | None:
            if not isinstance(reply, Message):
                return None
            return queues.enqueue(db, reply.chat, MESSAGE.dump_json(reply).decode(), self._runtime.worker, account)

        return [Stored(row(reply), reply) for reply in replies]

    def release(self, stored: Sequence[Stored]) -> None:
        for row, reply in stored:
            if not isinstance(reply, Message):
                self._runtime.spawn(self._sender.act(reply))
            elif row is not None:
                if reply.chat not in self._chats:
                    self._runtime.spawn(self._drain(reply.chat))
                self._chats.setdefault(reply.chat, deque()).append((row, reply))

    def adopt(self, db: Transaction) -> list[Stored]:
        return [
            Stored(row, MESSAGE.validate_json(message)) for row, _, message in queues.adopt(db, self._runtime.worker)
        ]

    async def _drain(self, chat: int) -> None:
        queue, fresh = self._chats[chat], not self._runtime.app.database.shared
        try:
            while queue:
                row, message = queue.popleft()
                outdated = message.replaces and any(later.replaces == message.replaces for _, later in queue)
                try:
                    if not outdated and (fresh or await self._still_ours(row, chat)):
                        await self._sender.send(message, partial(self._still_ours, row, chat))
                except (Refusal, StorageError):
                    raise
                except Exception:
                    log.exception("A message could not be sent")
                fresh = False
                self._clear(row)
        finally:
            del self._chats[chat]

    async def _still_ours(self, row: int, chat: int) -> bool:
        """Its person may have been erased since. It also waits for older messages that other workers hold."""
        while ahead := await self._runtime.write(
            partial(queues.place_in_line, row=row, chat=chat, worker=self._runtime.worker)
        ):
            await asyncio.sleep(OTHERS_TURN)
        return ahead is not None

    def _clear(self, row: int) -> None:
        async def soon() -> None:
            await asyncio.sleep(CLEAR_AFTER)
            rows, self._sent = self._sent, []
            await self._runtime.write(partial(queues.dequeue, rows=rows))

        if not self._sent:
            self._runtime.spawn(soon())
        self._sent.append(row)

    def post(self, write: Callable[[Transaction], list[Message]]) -> None:
        with self._runtime.app.database.write() as db:
            stored = self.store(db, [message for message in write(db) if message.chat])
        self._runtime.loop.call_soon_threadsafe(self.release, stored)

    def broadcast(self, take: Callable[[], list[Message] | None]) -> bool:
        """A digest is made only when its place has come, so none waits ahead of a reply, and a kill loses few."""
        if not self._digest_places.acquire(timeout=1):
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
