"""How much one import may hold."""

from bot.errors import Refusal
from bot.wording import say

MEGABYTE = 1024 * 1024
MAX_BYTES = 20 * MEGABYTE  # the most that Telegram lets a bot download
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_MEMBERS = 5_000  # of a zip
MAX_ROWS = 100_000
MAX_LINES = 1_100_000  # blank ones too: a spreadsheet may save all of its 1,048,576
MAX_COLUMNS = 100
MAX_TITLE = 500  # characters


class TooManyRows(Refusal):
    """Refuses the whole file, even where only one of its tables is too long."""


def check_size(name: str, size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(say("exports.too_big", name=name, limit=MAX_BYTES // MEGABYTE))


def check_rows(name: str, count: int, limit: int = MAX_ROWS) -> None:
    if count > limit:
        raise TooManyRows(say("exports.too_many_rows", name=name, limit=MAX_ROWS))
