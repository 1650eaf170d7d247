"""The one reader of CSV files, as people and spreadsheets really save them."""

import csv
import io
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

lazy from charset_normalizer import from_bytes

from bot.errors import Refusal
from bot.wording import listed, say

ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # Almost any bytes pass for the last.
SEPARATORS = ",;\t|"
HEADER_WITHIN = 30  # lines

Row = tuple[int, list[str]]
"""A line number, and the cells that start on that line."""


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]  # trimmed and in lower case
    rows: Iterator[Row]  # those that are not blank, trimmed, and at least as long as `columns`

    def refusal(self, line: int, cause: str) -> Refusal:
        return Refusal(say("tables.at_line", name=self.name, line=line, cause=cause))

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row by column name. A row with cells beyond the header is refused."""
        for line, cells in self.rows:
            if any(cells[len(self.columns) :]):
                raise self.refusal(line, say("tables.too_many_cells", found=len(cells), expected=len(self.columns)))
            yield line, dict(zip(self.columns, cells, strict=False))


def decode(name: str, data: bytes) -> str:
    # With no threshold, text is not turned down for being rich in accents or symbols.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    text = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    if text is None:
        raise Refusal(say("tables.not_text", name=name))
    return str(text)


def number(cell: str) -> float | None:
    """With a decimal point or a decimal comma. None if the cell holds anything else."""
    try:
        value = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) and "_" not in cell else None


def _split(name: str, text: str, separator: str) -> Iterator[Row]:
    lines = io.StringIO(text, newline="").readlines()
    parse = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader = parse(lines, strict=True)
    while (done := reader.line_num) < len(lines):
        try:
            yield done + 1, next(reader)
        except csv.Error:  # A stray quote must not swallow the rows below it, so these lines are read one by one.
            for line in range(done + 1, reader.line_num + 1):
                try:
                    yield line, next(parse([lines[line - 1]]))
                except csv.Error as error:
                    raise Refusal(say("tables.at_line", name=name, line=line, cause=error)) from error


def filled(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that are not blank, trimmed."""
    for line, cells in rows:
        trimmed = [cell.strip() for cell in cells]
        if any(trimmed):
            yield line, trimmed


def split_rows(name: str, text: str, separator: str) -> Iterator[Row]:
    return filled(_split(name, text, separator))


def below_header(name: str, rows: Iterator[Row], is_header: Callable[[list[str]], bool]) -> Table | None:
    """The table under the first row that `is_header` accepts, which may have titles or notes above it."""
    for _, cells in islice(rows, HEADER_WITHIN):
        columns = [" ".join(cell.lower().split()) for cell in cells]
        while not columns[-1]:
            columns.pop()
        if is_header(columns):
            return Table(name, columns, ((line, row + [""] * (len(columns) - len(row))) for line, row in rows))
    return None


def find_table(name: str, text: str, is_header: Callable[[list[str]], bool]) -> Table | None:
    """The separator is whichever one gives a header."""
    tables = (below_header(name, split_rows(name, text, separator), is_header) for separator in SEPARATORS)
    return next(filter(None, tables), None)


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Refusal(say("tables.unreadable", name=path, cause=error.strerror)) from error


def read_table(name: str, data: bytes, *required: str) -> Table:
    table = find_table(name, decode(name, data), set(required).issubset)
    if table is None:
        raise Refusal(say("tables.no_header", name=name, columns=listed(required)))
    return table
