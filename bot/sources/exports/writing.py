"""The files that a person takes away."""

import csv
import io
from collections.abc import Iterable

from bot.sources.exports.merging import merged
from bot.sources.exports.native import COLUMNS, FORMULA_STARTS, guarded, native_row
from bot.sources.exports.records import Record, Skipped
from bot.text import clean
from bot.wording import topic

LETTERBOXD_COLUMNS = ("Title", "Year", "imdbID", "tmdbID", "Rating10", "WatchedDate")


def write_export(records: Iterable[Record]) -> bytes:
    return _for_spreadsheets(_csv(COLUMNS, map(native_row, records)))


def write_letterboxd(records: Iterable[Record]) -> bytes:
    """What was rated or seen, once each: Letterboxd marks every row of an import as watched."""
    watched = merged(record for record in records if record.kind in ("rating", "seen"))
    return _csv(LETTERBOXD_COLUMNS, map(_letterboxd_row, watched)).encode()


def write_leftovers(skipped: Iterable[Skipped]) -> bytes:
    rows = ([guarded(row.source), row.line, guarded(row.title), guarded(row.reason)] for row in skipped)
    return _for_spreadsheets(_csv(topic("exports")["leftover_columns"], rows))


def _letterboxd_row(record: Record) -> list[object]:
    title, ids = clean(record.title), dict(key.partition(":")[::2] for key in record.keys)
    return [
        guarded(title) if title.startswith(FORMULA_STARTS) else title,
        record.year,
        guarded(ids.get("imdb", "")),
        guarded(ids.get("tmdb", "")),
        "" if record.score is None else int(record.score + 0.5),
        record.date.date() if record.date else "",
    ]


def _csv(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([columns, *rows])
    return text.getvalue()


def _for_spreadsheets(text: str) -> bytes:
    """Excel needs a byte order mark to see UTF-8. ASCII goes without, as the mark trips up simpler readers."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")
