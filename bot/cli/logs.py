"""Logs that hold no secret and nobody's words."""

import logging
import sys
import traceback
from collections.abc import Callable
from typing import Any


class Discreet(logging.Formatter):
    def __init__(self, redacted: Callable[[str], str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._redacted = redacted

    def formatException(self, ei: Any) -> str:  # noqa: N802
        """Where it happened and of what kind it is. Its own text may quote a message."""
        return "".join(traceback.format_tb(ei[2])) + str(ei[0].__name__)

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None
        return self._redacted(super().format(record))


def start_logging(redacted: Callable[[str], str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(redacted))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    sys.excepthook = lambda *error: print(redacted("".join(traceback.format_exception(*error))), file=sys.stderr)
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.getLogger("apscheduler").setLevel(logging.ERROR)  # It warns whenever a long job skips a tick.
    logging.getLogger("telegram").setLevel(logging.CRITICAL)  # It quotes answers that it cannot parse.
