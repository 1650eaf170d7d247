"""From the bytes of a file to its records. The contents tell the format."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.errors import Refusal
from bot.sources.exports.archives import ZIP_STARTS, is_workbook, members, open_zip, worksheets
from bot.sources.exports.drafts import Layout, Sheet, drafted, interpret
from bot.sources.exports.limits import MAX_COLUMNS, MAX_LINES, TooManyRows, check_rows, check_size
from bot.sources.exports.merging import merged
from bot.sources.exports.native import NATIVE, TELLING_COLUMNS
from bot.sources.exports.plain import headerless, plain_layout
from bot.sources.exports.records import Export
from bot.sources.exports.services import service_layout
from bot.sources.exports.trakt import JSON_START, read_trakt
from bot.sources.tables import SEPARATORS, Row, Table, below_header, decode, find_table, split_rows
from bot.text import squashed
from bot.wording import listed, say

_OLD_EXCEL_START = b"\xd0\xcf\x11\xe0"


def read_export(name: str, data: bytes, top_score: float | None = None) -> Export:
    """`top_score` answers an earlier AmbiguousScale. A file whose format or header states its scale ignores it."""
    check_size(name, len(data))
    sheets, refusals, count = [], [], 0
    for read in _parts(name, data):
        try:
            sheets.append(sheet := read())
        except TooManyRows:
            raise
        except Refusal as refusal:
            refusals.append(str(refusal))
        else:
            check_rows(name, count := count + len(sheet.drafts))
    if not count:
        raise Refusal(refusals[0] if refusals else say("exports.empty" if sheets else "exports.no_tables", name=name))
    return _combined(sheets, [interpret(sheet, top_score) for sheet in sheets], refusals)


def _combined(sheets: list[Sheet], exports: list[Export], refusals: list[str]) -> Export:
    records = [record for export in exports for record in export.records]
    is_exact = all(sheet.is_exact for sheet in sheets)
    kept = records if is_exact else merged(records, (sheet.name for sheet in sheets if sheet.is_diary))
    return Export(
        listed(dict.fromkeys(export.format for export in exports)),
        kept,
        [row for export in exports for row in export.skipped],
        len(records) - len(kept),
        refusals + [note for export in exports for note in export.notes],
    )


def _parts(name: str, data: bytes) -> Iterator[Callable[[], Sheet]]:
    """A reader for each table in the file, so that one which fails need not stop the others."""
    if data.startswith(_OLD_EXCEL_START):
        raise Refusal(say("exports.old_excel", name=name))
    if not data.startswith(ZIP_STARTS):
        yield partial(_text_sheet, name, data)
    elif is_workbook(archive := open_zip(name, data)):
        tabs = worksheets(name, data)
        yield from (partial(_worksheet, f"{name}/{title}" if tabs[1:] else name, rows) for title, rows in tabs)
    else:
        yield from (partial(_text_sheet, path, content) for path, content in members(name, archive))


def _text_sheet(name: str, data: bytes) -> Sheet:
    check_rows(name, max(data.count(b"\n"), data.count(b"\r")), MAX_LINES)
    text = decode(name, data)
    if not text.strip():
        raise Refusal(say("exports.empty", name=name))
    if JSON_START.match(text):
        return read_trakt(name, text)
    # The comma goes last, or "Fargo;8,5" would be a title and a 5.
    guesses = (headerless(name, split_rows(name, text, separator)) for separator in reversed(SEPARATORS))
    return _sheet(name, find_table(name, text, partial(_is_header, name)) or next(filter(None, guesses), None))


def _worksheet(name: str, rows: list[Row]) -> Sheet:
    return _sheet(name, below_header(name, iter(rows), partial(_is_header, name)) or headerless(name, iter(rows)))


def _sheet(name: str, table: Table | None) -> Sheet:
    if table is None or (layout := _layout(name, table.columns)) is None:
        raise Refusal(say("exports.unknown", name=name))
    return drafted(table, layout)


def _is_header(name: str, columns: list[str]) -> bool:
    return len(columns) <= MAX_COLUMNS and _layout(name, columns) is not None


def _layout(name: str, columns: list[str]) -> Layout | None:
    names = set(map(squashed, columns))
    return NATIVE if names >= TELLING_COLUMNS else service_layout(name, names) or plain_layout(name, columns)
