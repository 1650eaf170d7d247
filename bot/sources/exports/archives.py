"""Zip files, and the xlsx workbooks that are zips too."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice

lazy import openpyxl

from bot.errors import Refusal
from bot.sources.exports.limits import (
    MAX_COLUMNS,
    MAX_LINES,
    MAX_MEMBERS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    check_rows,
)
from bot.sources.tables import Row, filled
from bot.wording import say

ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_WORKBOOK = "xl/workbook.xml"
_WANTED = re.compile(r"\.(csv|tsv|txt)$|(rating|watched|history|watchlist)[^/]*\.json$", re.IGNORECASE)
_UNWANTED = re.compile(
    r"(^|/)(deleted/|orphaned/|__macosx/|\.[^/]*$|(lists/.*|likes/(reviews|lists)|profile|comments)\.csv$)",
    re.IGNORECASE,
)

# openpyxl warns of styles and extensions that it drops, none of which hold values.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # zipfile and openpyxl meet damage with errors of a dozen kinds
        raise Refusal(say("exports.damaged", name=name)) from error


def open_zip(name: str, data: bytes) -> zipfile.ZipFile:
    with _refusing_damage(name):
        archive = zipfile.ZipFile(io.BytesIO(data))
    entries = archive.infolist()
    if len(entries) > MAX_MEMBERS or sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise Refusal(say("exports.too_big_unpacked", name=name, limit=limit, members=MAX_MEMBERS))
    if any(entry.flag_bits & 1 for entry in entries):
        raise Refusal(say("exports.locked", name=name))
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in entries):
        raise Refusal(say("exports.odd_packing", name=name))  # the others cannot be unpacked a bounded piece at a time
    return archive


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return _WORKBOOK in archive.namelist()


def members(name: str, archive: zipfile.ZipFile) -> Iterator[tuple[str, bytes]]:
    """The files that may hold a person's current ratings."""
    for entry in archive.infolist():
        path = entry.filename.replace("\\", "/")
        if _WANTED.search(path) and not _UNWANTED.search(path):
            with _refusing_damage(name), archive.open(entry) as member:
                data = member.read(entry.file_size)
            yield path, data


def worksheets(name: str, data: bytes) -> list[tuple[str, list[Row]]]:
    """The title and rows of each visible sheet that has any."""
    sheets, count = [], 0
    with _refusing_damage(name), closing(openpyxl.load_workbook(io.BytesIO(data), True, data_only=True)) as book:
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # some programs state them wrongly
            values = islice(sheet.iter_rows(values_only=True), MAX_LINES)
            texts = ([_text(value) for value in row[:MAX_COLUMNS]] for row in values)
            rows = list(islice(filled(enumerate(texts, 1)), MAX_ROWS + 2))
            count += len(rows[1:])
            check_rows(name, count)
            sheets.append((sheet.title, rows))
    return [(title, rows) for title, rows in sheets if rows]


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)
