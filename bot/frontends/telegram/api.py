"""The Bot API, through python-telegram-bot, with plain JSON in both directions."""

import warnings
from collections.abc import Iterator
from datetime import timedelta
from http import HTTPStatus
from itertools import count
from typing import Any, Self
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from telegram import Bot
from telegram.error import EndPointNotFound, InvalidToken, NetworkError, RetryAfter, TimedOut
from telegram.request import BaseRequest, RequestData
from telegram.warnings import PTBUserWarning

from bot.errors import Refusal
from bot.settings import Settings
from bot.wording import say

MEANINGFUL_REFUSALS = 401, 403, 404, 408, 409, 429

# Raw answers let one update that the library cannot parse pass without blocking its batch.
warnings.filterwarnings("ignore", "Please use 'Bot", PTBUserWarning)
warnings.filterwarnings("ignore", ".*attribute `retry_after`", PTBUserWarning)


class NotConnected(NetworkError):
    """Telegram has certainly not seen the call."""


class BadToken(Refusal):
    pass


def _form(data: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(data.json_parameters)
    for field, (name, content, kind) in data.multipart_data.items():
        form.add_field(field, content, filename=name, content_type=kind)
    return form


class _Transport(BaseRequest):
    """aiohttp, which takes a third of the CPU time that the library's own httpx does."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        # With `trust_env`, aiohttp would read the environment again, on a thread, for every call.
        address = urlsplit(settings.api_url)
        proxy = None if proxy_bypass(address.netloc) else getproxies().get(address.scheme)
        self.session = aiohttp.ClientSession(proxy=proxy)

    @property
    def read_timeout(self) -> float:
        return self._settings.api_timeout

    async def initialize(self) -> None: ...

    async def shutdown(self) -> None:
        await self.session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        *_: Any,
        **__: Any,
    ) -> tuple[int, bytes]:
        seconds = read_timeout if isinstance(read_timeout, float) else self.read_timeout
        try:
            async with self.session.request(
                method,
                url,
                data=request_data and _form(request_data),
                timeout=aiohttp.ClientTimeout(10 * seconds, sock_connect=self.read_timeout, sock_read=seconds),
            ) as response:
                status, body = response.status, await response.read()
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            raise NotConnected(type(error).__name__) from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise TimedOut(type(error).__name__) from None
        if status == HTTPStatus.GATEWAY_TIMEOUT:  # The call may have got through.
            raise TimedOut(HTTPStatus.GATEWAY_TIMEOUT.phrase)
        if status != HTTPStatus.OK:  # A proxy's error page can quote the address, and the library quotes the page.
            body = self._settings.redacted(body.decode(errors="replace")).encode()
        # The library would call any other refusal a network error, which is retried.
        return HTTPStatus.BAD_REQUEST if 400 <= status < 500 and status not in MEANINGFUL_REFUSALS else status, body


class Api:
    def __init__(self, settings: Settings) -> None:
        root, token = settings.api_url.rstrip("/"), settings.token.get_secret_value()
        if not token:
            raise BadToken(say("serving.bad_token"))
        self._transport, self._files = _Transport(settings), f"{root}/file/bot{token}"
        self._bot = Bot(token, f"{root}/bot", request=self._transport, get_updates_request=self._transport)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._transport.shutdown()

    async def call(self, method: str, **parameters: Any) -> Any:
        patience = self._transport.read_timeout + parameters.get("timeout", 0)  # A long poll is silent that long.
        try:
            return await self._bot.do_api_request(method, parameters, read_timeout=patience)
        except InvalidToken, EndPointNotFound:
            raise BadToken(say("serving.bad_token")) from None

    async def download(self, file_id: str) -> bytes:
        file = await self.call("getFile", file_id=file_id)
        return await self._transport.retrieve(f"{self._files}/{file['file_path']}")


def pauses() -> Iterator[float]:
    """Seconds between tries."""
    return (min(0.25 * 2 ** min(tries, 10), 15) for tries in count())


def pause_for(error: Exception, otherwise: Iterator[float]) -> float:
    if not isinstance(error, RetryAfter):
        return next(otherwise)
    return error.retry_after.total_seconds() if isinstance(error.retry_after, timedelta) else error.retry_after
