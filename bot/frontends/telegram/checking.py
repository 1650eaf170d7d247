"""Asks Telegram about the token, for `setup` and `doctor`."""

import asyncio
from dataclasses import dataclass

from telegram.error import TelegramError

from bot.domain import Domain
from bot.errors import Refusal
from bot.frontends.telegram.api import Api
from bot.frontends.telegram.server import register_menu
from bot.settings import Settings
from bot.wording import say


@dataclass(frozen=True)
class Account:
    username: str
    inline: bool
    webhook: str
    pending: int
    last_error: str


def check(settings: Settings, menu_of: Domain | None = None, *, drop_webhook: bool = False) -> Account:
    async def ask() -> Account:
        async with Api(settings) as api:
            me = await api.call("getMe")
            if menu_of:
                await register_menu(api, menu_of)
            if drop_webhook:
                await api.call("deleteWebhook")
            hook = await api.call("getWebhookInfo")
        return Account(
            me["username"],
            me.get("supports_inline_queries", False),
            hook["url"],
            hook["pending_update_count"],
            hook.get("last_error_message", ""),
        )

    try:
        return asyncio.run(ask())
    except TelegramError as error:
        raise Refusal(say("serving.unreachable", cause=error)) from None
