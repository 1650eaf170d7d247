import asyncio
import ssl

import pytest
from telegram import Bot
from telegram.request import HTTPXRequest

from tests.stand_in import Telegram


class BlockingBot:
    """python-telegram-bot's Bot on a loop of its own, with each call waited for."""

    def __init__(self, runner, telegram, token):
        # An empty TLS context spares loading the certificate store, which plain HTTP never reads.
        options = {"verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), "trust_env": False}
        self.requests = [HTTPXRequest(httpx_kwargs=options) for _ in range(2)]
        self.run = runner.run
        self.real = Bot(token, f"{telegram.url}/bot", f"{telegram.url}/file/bot", *self.requests)

    def __getattr__(self, method):
        return lambda *arguments, **options: self.run(getattr(self.real, method)(*arguments, **options))


@pytest.fixture
def telegram():
    with Telegram(timeout=5) as telegram:
        yield telegram


@pytest.fixture
def connect():
    bots = []

    def connect(telegram, token=Telegram.token):
        bots.append(BlockingBot(runner, telegram, token))
        return bots[-1]

    with asyncio.Runner() as runner:
        yield connect
        for request in (request for bot in bots for request in bot.requests):
            runner.run(request.shutdown())


@pytest.fixture
def bot(telegram, connect):
    return connect(telegram)


@pytest.fixture
def ann(telegram):
    return telegram.user("Ann", started=True)
