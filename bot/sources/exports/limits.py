"""How much one import may hold."""

MEGABYTE = 1024 * 1024
MAX_BYTES = 20 * MEGABYTE  # the most that Telegram lets a bot download
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ROWS = 100_000
