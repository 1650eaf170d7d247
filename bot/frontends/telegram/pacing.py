"""Keeps to Telegram's rates, and slows whoever floods the bot."""

import threading
import time
from collections import deque
from collections.abc import Callable

SLACK = 1.05  # Calls that leave evenly can arrive closer together.
PRIVATE_CHAT, GROUP_CHAT, ONE_PERSON = (5, 5), (20, 60), (30, 10)  # so many in so many seconds
DIGEST_SHARE = 0.95  # of the overall rate; the rest is room for replies
IDLE_AFTER = 70  # seconds


class Window:
    def __init__(self) -> None:
        self.booked = deque[float]()

    def book(self, now: float, most: int, seconds: float) -> float:
        """Takes the next free place, and returns how long it is until then."""
        while len(self.booked) > most:
            self.booked.popleft()
        at = max(now, self.booked[0] + seconds * SLACK) if len(self.booked) == most else now
        self.booked.append(at)
        return at - now


class Pacer:
    """Each method books a place, and returns the seconds to wait for it. At a rate of 0 nobody waits."""

    def __init__(self, rate: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock, self._windows = rate, clock, dict[object, Window]()
        self.workers = 1  # that share the rate
        self._digests_from, self._digests = 0.0, threading.Lock()  # The scheduler's thread books them too.

    def _book(self, key: object, most: int, seconds: float) -> float:
        return self._windows.setdefault(key, Window()).book(self._clock(), most, seconds) if self._rate else 0

    def _book_share(self, key: object, most: float, seconds: float) -> float:
        """Within this worker's share of a limit that all of them count against."""
        share = most / self.workers
        return self._book(key, max(int(share), 1), seconds / min(share or 1, 1))

    def chat(self, chat: int) -> float:
        """A private chat's short burst is not shared out: that would delay every second reply."""
        return self._book_share(chat, *GROUP_CHAT) if chat < 0 else self._book(chat, *PRIVATE_CHAT)

    def person(self, lane: int) -> float:
        return self._book(("person", lane), *ONE_PERSON)

    def overall(self) -> float:
        return self._book_share("all", self._rate, 1)

    def digest(self) -> float:
        """Evenly spaced. A reply takes one of these places too, without waiting for it, so digests make way."""
        with self._digests:
            wait = self.digests_wait()
            interval = SLACK * self.workers / (DIGEST_SHARE * self._rate) if self._rate else 0
            self._digests_from = self._clock() + wait + interval
        return wait

    def digests_wait(self) -> float:
        """Books nothing."""
        return max(self._digests_from - self._clock(), 0)

    def hold_digests(self, seconds: float) -> None:
        with self._digests:
            self._digests_from = max(self._digests_from, self._clock() + seconds)

    def forget_idle(self) -> None:
        since = self._clock() - IDLE_AFTER
        self._windows = {key: window for key, window in self._windows.items() if window.booked[-1] > since}
