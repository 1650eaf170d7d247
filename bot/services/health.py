"""Whether updates are arriving. The serving process touches a file each time it finds that they can."""

import time
from contextlib import suppress

from bot.settings import Settings

STALE_AFTER = 90  # seconds: three long polls
TOUCH_EVERY = 5


class Pulse:
    def __init__(self, settings: Settings) -> None:
        self._path, self._next_at = settings.home / "pulse", 0.0

    def beat(self) -> None:
        if time.monotonic() >= self._next_at:
            self._next_at = time.monotonic() + TOUCH_EVERY
            with suppress(OSError):  # A full disk then shows as ill health.
                self._path.touch()

    def stop(self) -> None:
        self._path.unlink(missing_ok=True)

    def is_recent(self) -> bool:
        return self._path.exists() and time.time() - self._path.stat().st_mtime < STALE_AFTER
