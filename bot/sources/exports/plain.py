"""A spreadsheet that somebody keeps by hand: a title and a score, under any usual heading or none."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from bot.sources.exports.cells import imdb_key, isbn_key, read_year, title_and_year
from bot.sources.exports.drafts import Cells, Draft, Layout
from bot.sources.exports.limits import MAX_TITLE
from bot.sources.exports.records import Kind
from bot.sources.exports.scores import STAR_TOPS, Scale, read_mark
from bot.sources.exports.services import kind_in_name
from bot.sources.movielens import parse_title
from bot.sources.tables import HEADER_WITHIN, Row, Table
from bot.text import squashed
from bot.wording import say, topic

_STATED_TOP = re.compile(r"(?:out of|/|\b(?:[01]|0[.,]5) ?(?:-|–|to)|^rating|^score)[ _(]*(4|5|6|10|20|100)\b")
_REMARK = re.compile(r"\([^()]*\)$|\[[^\[\]]*\]$|(out of|/|[01] to)?[\d.–-]* ?\d{1,3}$")


def plain_layout(name: str, columns: list[str]) -> Layout | None:
    found = {role: _column(columns, synonyms) for role, synonyms in topic("exports")["headings"].items()}
    unscored = kind_in_name(name)
    is_list = unscored and not any(re.search("[,;|]", column) for column in columns)  # or the separator is wrong
    if not found["title"] or not (found["score"] or is_list):
        return None
    roles = {role: squashed(column) if column else "absent" for role, column in found.items()}
    return Layout(say("exports.plain"), partial(_draft, roles, unscored), _scale(found["score"]))


def _column(columns: list[str], synonyms: list[str]) -> str:
    """Earlier synonyms are surer: "my rating" beside "rating", "title" beside "name"."""
    by_heading = {squashed(_REMARK.sub("", column[:60])): column for column in reversed(columns)}
    return next((by_heading[heading] for heading in map(squashed, synonyms) if heading in by_heading), "")


def _scale(heading: str) -> Scale:
    if stated := _STATED_TOP.search(heading):
        return Scale((int(stated[1]),))
    if "%" in heading:
        return Scale((100,))
    return Scale(STAR_TOPS if "star" in heading else ())


def _draft(roles: dict[str, str], unscored: Kind | None, cells: Cells) -> Draft:
    title, year = title_and_year(cells[roles["title"]], cells[roles["year"]])
    is_total = not year and title.lower().rstrip(":") in topic("exports")["totals"]
    return Draft(
        title,
        year,
        cells[roles["score"]],
        cells[roles["date"]],
        imdb_key(cells[roles["imdb"]] if len(cells[roles["imdb"]]) > 4 else "") + isbn_key(cells[roles["isbn"]]),
        cells[roles["original_title"]] or _as_said(title),
        cells[roles["type"]],
        unscored,
        fault=say("exports.total") if is_total else "",
    )


def _as_said(title: str) -> str:
    """Another name for one that is written as in an index: "Matrix, The"."""
    said = parse_title(title)[0] if "," in title and len(title) <= MAX_TITLE else title
    return "" if said == title else said


def headerless(name: str, rows: Iterator[Row]) -> Table | None:
    """Rows of a title and a score, perhaps with a year, under the header that they would have had."""
    sample = list(islice(rows, HEADER_WITHIN))
    shapes = [_shape(cells) for _, cells in sample if any(cells[1:])]
    # A first row of another shape is a header that is not understood, and its numbers may not be scores at all.
    if not shapes or not shapes[0] or 2 * shapes.count(shapes[0]) < len(shapes) or 2 * len(shapes) < len(sample):
        return None
    return Table(name, shapes[0], chain(sample, rows))


def _shape(cells: list[str]) -> list[str]:
    roles = ["title", *(_role(cell) for cell in cells[1:] if cell)]
    fits = sorted(roles) in (["score", "title"], ["score", "title", "year"])
    return roles if fits and all(cells[: len(roles)]) else []


def _role(cell: str) -> str:
    if (read_year(cell) or 0) > 1000:
        return "year"
    return "score" if read_mark(cell) else ""
