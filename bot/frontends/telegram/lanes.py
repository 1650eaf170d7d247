"""Work that is done in order within a lane, and side by side across lanes."""

from collections.abc import Awaitable, Callable

from bot.frontends.telegram.runtime import Runtime


class Lanes:
    """The work itself is in the database. `drain` does all that it finds there for one lane."""

    def __init__(self, runtime: Runtime, drain: Callable[[int], Awaitable[None]]) -> None:
        self._runtime, self._drain = runtime, drain
        self._woken: dict[int, bool] = {}  # the lanes at work, and whether more has come since each began

    def __contains__(self, lane: int) -> bool:
        return lane in self._woken

    def wake(self, lane: int) -> None:
        if lane not in self._woken:
            self._runtime.spawn(self._work(lane))
        self._woken[lane] = True

    async def _work(self, lane: int) -> None:
        try:
            while self._woken[lane]:
                self._woken[lane] = False
                await self._drain(lane)
        finally:
            del self._woken[lane]
