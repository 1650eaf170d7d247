"""Fetches a person's file, and shows how the work on it is going."""

import asyncio
import time

from telegram.error import BadRequest, Forbidden, InvalidToken, TelegramError

from bot.conversation.events import Origin, Upload
from bot.conversation.replies import Message
from bot.errors import Refusal
from bot.frontends.telegram.api import Api, pause_for, pauses
from bot.frontends.telegram.runtime import Runtime
from bot.frontends.telegram.sender import Sender
from bot.wording import say

FETCH_TRIES = 7
PROGRESS_EVERY = 2.0  # seconds


class TelegramCourier:
    """Called from the thread that does the work."""

    def __init__(self, runtime: Runtime, api: Api, sender: Sender, origin: Origin) -> None:
        self._runtime, self._api, self._sender, self._origin = runtime, api, sender, origin
        self._shown: int | None = None
        self._next_at = 0.0

    def fetch(self, upload: Upload) -> bytes:
        return self._runtime.wait_for(self._download(upload))

    async def _download(self, upload: Upload) -> bytes:
        delays = pauses()
        for _ in range(FETCH_TRIES):
            try:
                return await self._api.download(upload.reference)
            except (BadRequest, Forbidden, InvalidToken) as error:  # The last is any 404.
                raise Refusal(say("files.too_big" if "too big" in error.message else "files.not_fetched")) from None
            except TelegramError as error:
                await asyncio.sleep(pause_for(error, delays))
        raise Refusal(say("files.not_fetched"))

    def progress(self, text: str) -> None:
        if time.monotonic() >= self._next_at:
            message = Message(self._origin.chat, text, thread=self._origin.thread, replaces=self._shown)
            self._shown = self._runtime.wait_for(self._sender.send(message, at_most_once=True))
            self._next_at = time.monotonic() + PROGRESS_EVERY
