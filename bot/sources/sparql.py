"""The Wikidata Query Service's protocol and manners."""

import json
import math
from collections.abc import Callable
from email.utils import mktime_tz, parsedate_tz
from functools import cached_property
from importlib.metadata import version
from ssl import SSLContext

lazy import httpx

from bot.errors import Refusal
from bot.sources.download import cause_of, status_of
from bot.text import clean
from bot.wording import say

HEADERS = {
    "Accept": "application/sparql-results+json",
    # The service blocks clients that do not say what they are.
    "User-Agent": f"Tastebud/{version('tastebud')} (self-hosted film recommender bot)",
}
DEFAULT_PAUSE = 60  # seconds: the service's allowance of work is renewed each minute
LONGEST_PAUSE = 600
RETRY_PAUSE = 5

Binding = dict[str, str]


class _PassingFailure(Refusal):
    """Another attempt may succeed."""


def literal(text: str) -> str:
    """Backslashes are dropped, since SPARQL expands \\u escapes before it looks for the closing quote."""
    return json.dumps(clean(text.replace("\\", " ")), ensure_ascii=False)


class Endpoint:
    def __init__(self, url: str, sleep: Callable[[float], object], clock: Callable[[], float]) -> None:
        self._url, self._sleep, self._clock = url, sleep, clock
        self._quiet_until = 0.0  # the service bans clients that go on asking after a 429

    @cached_property
    def _tls(self) -> SSLContext:
        """Slow to make."""
        return httpx.create_ssl_context()

    def select_now(self, query: str, timeout: float) -> list[Binding]:
        """One attempt, which never waits for a pause to end."""
        if self._pause_left():
            raise self._busy()
        return self._attempt(query, timeout)

    def select(self, query: str, timeout: float, attempts: int = 4) -> list[Binding]:
        """Waits out the pauses that the service asks for, and retries passing failures."""
        for attempt in range(attempts - 1):
            try:
                return self._after_pause(query, timeout)
            except _PassingFailure:
                if not self._pause_left():
                    self._sleep(RETRY_PAUSE * 2**attempt)
        return self._after_pause(query, timeout)

    def _after_pause(self, query: str, timeout: float) -> list[Binding]:
        pause = self._pause_left()
        if pause > LONGEST_PAUSE:
            raise self._busy()
        if pause:
            self._sleep(pause)
        return self._attempt(query, timeout)

    def _attempt(self, query: str, timeout: float) -> list[Binding]:
        response = self._post(query, timeout)
        if response.status_code == httpx.codes.TOO_MANY_REQUESTS or (
            response.is_error and "Retry-After" in response.headers
        ):
            self._quiet_until = self._end_of_pause(response.headers.get("Retry-After", ""))
            raise self._busy()
        # A query that runs out of time ends in a stack trace, even after status 200 and half of the results.
        if "java.util.concurrent.TimeoutException" in response.text:
            raise _PassingFailure(say("sources.wikidata_slow"))
        if not response.is_success:
            failure = _PassingFailure if response.is_server_error else Refusal
            raise failure(say("sources.wikidata_status", status=status_of(response)))
        return _bindings(response)

    def _post(self, query: str, timeout: float) -> httpx.Response:
        try:
            return httpx.post(self._url, data={"query": query}, headers=HEADERS, timeout=timeout, verify=self._tls)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError) as error:
            raise Refusal(say("sources.bad_url", url=self._url, cause=cause_of(error))) from error
        except httpx.TimeoutException as error:
            raise _PassingFailure(say("sources.wikidata_slow")) from error
        except httpx.HTTPError as error:
            raise _PassingFailure(say("sources.wikidata_unreachable", cause=cause_of(error))) from error

    def _end_of_pause(self, retry_after: str) -> float:
        """The header holds seconds or a date."""
        if date := parsedate_tz(retry_after):
            return mktime_tz(date)
        return self._clock() + (int(retry_after) if retry_after.isdecimal() else DEFAULT_PAUSE)

    def _pause_left(self) -> int:
        return max(0, math.ceil(self._quiet_until - self._clock()))

    def _busy(self) -> Refusal:
        return _PassingFailure(say("sources.wikidata_busy", seconds=self._pause_left()))


def _bindings(response: httpx.Response) -> list[Binding]:
    try:
        rows = response.json()["results"]["bindings"]
        return [{name: clean(term["value"]) for name, term in row.items()} for row in rows]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise _PassingFailure(say("sources.wikidata_garbled")) from error
