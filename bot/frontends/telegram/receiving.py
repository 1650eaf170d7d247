"""The two ways in: long polling, and a webhook. Neither confirms an update before it is stored."""

import asyncio
import hmac
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web
from telegram.error import BadRequest, Conflict, TelegramError

from bot.errors import Refusal
from bot.frontends.telegram.api import Api, pause_for, pauses
from bot.frontends.telegram.inbox import Inbox
from bot.frontends.telegram.updates import KINDS
from bot.services.health import Pulse
from bot.settings import Settings
from bot.wording import say
from storage.errors import Unavailable

Rival = Callable[[float], None]  # is told for how many seconds to assume that another copy of the bot is running
LONG_POLL = 25  # seconds
CHECK_WEBHOOK_EVERY = 30
log = logging.getLogger(__name__)


async def persistently[Value](call: Callable[[], Awaitable[Value]], rival: Rival = lambda _: None) -> Value:
    """Until it works, or Telegram refuses it for good."""
    delays = pauses()
    while True:
        try:
            return await call()
        except BadRequest as error:
            raise Refusal(say("serving.refused", cause=error.message)) from error
        except Conflict:
            rival(3 * (pause := next(delays)) + 1)  # until both have tried again
            log.warning(say("serving.conflict"))
        except (TelegramError, Unavailable) as error:
            pause, whose = pause_for(error, delays), "database" if isinstance(error, Unavailable) else "telegram"
            log.warning(say(f"serving.no_{whose}", cause=error))
        await asyncio.sleep(pause)


def _is_update(update: Any) -> bool:
    return isinstance(update, dict) and type(update.get("update_id")) is int and 0 <= update["update_id"] < 2**63


async def poll(api: Api, inbox: Inbox, pulse: Pulse, rival: Rival) -> None:
    """A webhook that is set is left alone: it may be a production bot's."""
    offset = None

    async def fetch() -> None:
        nonlocal offset
        batch = await api.call("getUpdates", offset=offset, timeout=LONG_POLL, allowed_updates=KINDS)
        if updates := list(filter(_is_update, batch)):
            await inbox.receive(updates)
            offset = max(update["update_id"] for update in updates) + 1
        else:
            offset = None  # All is confirmed, and after a quiet week the next id may be lower.
        pulse.beat()

    while True:
        await persistently(fetch, rival)


async def listen(api: Api, inbox: Inbox, pulse: Pulse, rival: Rival, settings: Settings) -> None:
    async def take(request: web.Request) -> web.Response:
        secret = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(secret.encode(errors="replace"), settings.secret.encode()):
            raise web.HTTPForbidden
        try:
            await inbox.receive(list(filter(_is_update, [await request.json()])))
        except ValueError, RecursionError:
            raise web.HTTPBadRequest from None
        except Unavailable as error:
            log.warning(say("serving.no_database", cause=error))
            raise web.HTTPServiceUnavailable from None
        return web.Response()

    async def health(_: web.Request) -> web.Response:
        return web.Response(status=200 if pulse.is_recent() else 503)

    site = web.Application()
    site.add_routes([web.get("/health", health), web.post("/{path:.*}", take)])
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, settings.webhook_host, settings.webhook_port).start()
        except OSError as error:
            raise Refusal(
                say("serving.no_port", host=settings.webhook_host, port=settings.webhook_port, cause=error.strerror)
            ) from None
        await persistently(
            lambda: api.call(
                "setWebhook", url=settings.webhook_url, secret_token=settings.secret, allowed_updates=KINDS
            )
        )
        await _watch(api, pulse, rival, settings)
    finally:
        await runner.cleanup()


async def _watch(api: Api, pulse: Pulse, rival: Rival, settings: Settings) -> None:
    """A quiet webhook and a broken one look alike from here, so Telegram is asked which it is."""
    while True:
        info = await persistently(lambda: api.call("getWebhookInfo"))
        failing = (
            info["pending_update_count"] and time.time() - info.get("last_error_date", 0) < 2 * CHECK_WEBHOOK_EVERY
        )
        if info["url"] != settings.webhook_url:
            rival(2 * CHECK_WEBHOOK_EVERY)
            log.warning(say("serving.webhook_failing", cause=say("serving.webhook_moved")))
        elif failing:
            log.warning(say("serving.webhook_failing", cause=info.get("last_error_message")))
        else:
            pulse.beat()
        await asyncio.sleep(CHECK_WEBHOOK_EVERY)
