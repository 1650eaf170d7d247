"""Delivers one message, through whatever goes wrong on the way."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError, TimedOut

from bot.conversation.events import Migrated, Notice, Origin
from bot.conversation.replies import Leave, Message, Results, Toast
from bot.frontends.picture import draw
from bot.frontends.telegram.api import Api, NotConnected, pause_for, pauses
from bot.frontends.telegram.pacing import Pacer
from bot.frontends.telegram.rendering import call_for, inline_answer

Report = Callable[[Notice | Migrated], Awaitable[None]]
LONGEST_HOLD = 5.0  # seconds for which one chat's trouble holds back other digests
DIGEST_TRIES = 8
log = logging.getLogger(__name__)


async def _always() -> bool:
    return True


class Sender:
    def __init__(self, api: Api, pacer: Pacer, report: Report) -> None:
        self._api, self._pacer, self._report = api, pacer, report

    async def send(
        self, message: Message, still_wanted: Callable[[], Awaitable[bool]] = _always, *, at_most_once: bool = False
    ) -> int | None:
        """Returns the id that Telegram gave it, if it arrived. A reply is tried until Telegram takes or refuses it."""
        picture = await asyncio.to_thread(draw, message.chart) if message.chart else None
        delays, failures, waited = pauses(), 0, False
        if not at_most_once:
            self._pacer.digest()
        while not at_most_once or failures < DIGEST_TRIES:
            waited |= await self._take_turn(message.chat)
            if waited and not await still_wanted():
                return None
            method, parameters = call_for(message, picture if message.chart else None)
            try:
                return int((await self._api.call(method, **parameters))["message_id"])
            except (BadRequest, Forbidden, ChatMigrated) as error:
                if (other := await self._refused(message, error)) is None:
                    return None
                message = other
            except TelegramError as error:
                if at_most_once and isinstance(error, TimedOut):  # It may have arrived.
                    return None
                seconds, waited = pause_for(error, delays), True
                if isinstance(error, RetryAfter | NotConnected):
                    self._pacer.hold_digests(min(seconds, LONGEST_HOLD))
                else:
                    failures += 1
                log.warning("A message waits %.1f s: %s", seconds, type(error).__name__)
                await asyncio.sleep(seconds)
        return None

    async def _take_turn(self, chat: int) -> bool:
        """Whether that meant waiting."""
        if for_chat := self._pacer.chat(chat):
            await asyncio.sleep(for_chat)
        if for_all := self._pacer.overall():
            await asyncio.sleep(for_all)
        return bool(for_chat or for_all)

    async def _refused(self, message: Message, error: TelegramError) -> Message | None:
        """What to send in its place, if anything."""
        cause, origin = error.message.lower(), Origin(message.chat, None, thread=message.thread)
        if isinstance(error, ChatMigrated):
            await self._report(Migrated(origin, error.new_chat_id))
            return replace(message, chat=error.new_chat_id, replaces=None)
        if isinstance(error, Forbidden) or "chat not found" in cause:
            await self._report(Notice(origin, "unreachable"))
        elif "thread not found" in cause:
            await self._report(Notice(origin, "topic gone"))
        elif message.replaces and ("to edit" in cause or "be edited" in cause):
            return replace(message, replaces=None)
        elif "not modified" not in cause:
            log.error("Telegram refused a message: %s", error.message)
            if message.preview or message.chart:  # The words matter more than the picture.
                return replace(message, preview="", chart=None)
        return None

    async def act(self, reply: Toast | Results | Leave) -> None:
        """These are of no use later, so they are tried once."""
        try:
            if isinstance(reply, Toast):
                await self._api.call("answerCallbackQuery", callback_query_id=reply.query, text=reply.text or None)
            elif isinstance(reply, Results):
                await self._api.call("answerInlineQuery", **inline_answer(reply))
            else:
                await self.send(Message(reply.chat, reply.goodbye), at_most_once=True)
                await self._api.call("leaveChat", chat_id=reply.chat)
        except TelegramError as error:
            log.info("A passing answer was not delivered: %s", type(error).__name__)
