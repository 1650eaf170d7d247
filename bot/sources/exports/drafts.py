"""Rows with their cells named but not yet understood, and how they become records."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice

from bot.sources.exports.cells import is_other_medium, is_series, read_year
from bot.sources.exports.dates import read_dates
from bot.sources.exports.limits import MAX_ROWS, MAX_TITLE, check_rows
from bot.sources.exports.records import Export, Kind, Record, Skipped
from bot.sources.exports.scores import STAR_TOPS, Mark, Scale, out_of_ten, read_mark
from bot.sources.tables import Table, number
from bot.text import clean, shortened, squashed
from bot.wording import say

Cells = defaultdict[str, str]
"""A row by squashed column name. A column that the file lacks is blank."""


@dataclass(slots=True)
class Draft:
    title: str
    year: str = ""
    score: str = ""
    date: str = ""
    keys: tuple[str, ...] = ()
    original_title: str = ""
    title_type: str = ""
    unscored: Kind | None = "seen"  # what the row means without a score; None if nothing
    scored: Kind = "rating"
    context: str = ""
    features: dict[str, float] = field(default_factory=dict)
    fault: str = ""  # why it cannot be used
    line: int = 0


@dataclass(frozen=True)
class Layout:
    format: str
    draft: Callable[[Cells], Draft]
    scale: Scale
    is_diary: bool = False
    is_exact: bool = False


@dataclass(frozen=True)
class Sheet:
    name: str
    format: str
    scale: Scale
    drafts: list[Draft]
    is_diary: bool = False  # its scores are as they once were, so current ones outrank them
    is_exact: bool = False  # Tastebud wrote it, so nothing is tidied or merged


def drafted(table: Table, layout: Layout) -> Sheet:
    rows = list(islice(table.rows, MAX_ROWS + 1))
    check_rows(table.name, len(rows))
    columns, drafts = [squashed(column) for column in table.columns], []
    for line, cells in rows:
        draft = layout.draft(defaultdict(str, zip(columns, cells, strict=False)))
        draft.line = line
        if len(cells) > len(columns) and number(cells[len(columns)]) is not None:
            draft.fault = say("exports.split_cell")
        elif draft.title.lower() in table.columns and list(map(squashed, cells[: len(columns)])) == columns:
            draft.fault = say("exports.repeated_header")
        drafts.append(draft)
    return Sheet(table.name, layout.format, layout.scale, drafts, layout.is_diary, layout.is_exact)


def interpret(sheet: Sheet, top_score: float | None) -> Export:
    scores = _scores(sheet, top_score)
    dates = read_dates(draft.date for draft in sheet.drafts)
    rows = list(_rows(sheet, scores, dates))
    records = [row for row in rows if isinstance(row, Record)]
    skipped = [row for row in rows if isinstance(row, Skipped)]
    undated = [
        draft
        for draft, row in zip(sheet.drafts, rows, strict=True)
        if draft.date and isinstance(row, Record) and row.date is None
    ]
    notes = [
        say("exports.unclear_dates", name=sheet.name, count=len(undated), line=first.line, date=_quoted(first.date))
        for first in undated[:1]
    ]
    return Export(sheet.format, records, skipped, notes=notes)


def _scores(sheet: Sheet, top_score: float | None) -> dict[str, float | str | None]:
    """For each distinct cell: its score, None if it means unrated, or the reason why it is no score."""
    scale = sheet.scale
    if top_score and not scale.tops:
        scale = Scale((top_score,))
    cells = [draft.score for draft in sheet.drafts if not draft.fault]
    marks = {cell: read_mark(cell) for cell in set(cells)}
    bare = [mark for cell in cells if (mark := marks[cell]) and not mark.top]
    top = scale.top(mark for mark in bare if not mark.stars)
    star_top = Scale(STAR_TOPS).top(mark for mark in bare if mark.stars)
    return {cell: _score(cell, mark, star_top if mark and mark.stars else top, scale) for cell, mark in marks.items()}


def _score(cell: str, mark: Mark | None, usual_top: float, scale: Scale) -> float | str | None:
    if mark is None:
        return say("exports.bad_score", score=_quoted(cell)) if cell.strip("-–—") else None
    top = mark.top or usual_top
    if not 0 <= mark.value <= top:
        return say("exports.off_scale", score=_quoted(cell), top=top)
    return None if scale.zero_is_unrated and not mark.value else out_of_ten(mark.value, top)


def _rows(
    sheet: Sheet, scores: dict[str, float | str | None], dates: dict[str, datetime | None]
) -> Iterator[Record | Skipped]:
    tidy: Callable[[str], str] = str if sheet.is_exact else clean
    for draft in sheet.drafts:
        original = draft.original_title and tidy(draft.original_title)
        title, score = tidy(draft.title) or original, scores.get(draft.score)
        kind = draft.unscored if score is None else draft.scored
        fault = draft.fault or _unwanted(title, draft.title_type, sheet.is_exact)
        if fault or isinstance(score, str) or kind is None:
            reason = fault or str(score or say("exports.no_score"))
            yield Skipped(sheet.name, draft.line, shortened(title, MAX_TITLE), reason, is_series(draft.title_type))
        else:
            yield Record(
                source=sheet.name,
                line=draft.line,
                title=title,
                year=read_year(draft.year),
                original_title=original,
                keys=draft.keys,
                kind=kind,
                score=score,
                date=dates.get(draft.date),
                context=draft.context,
                features=draft.features,
            )


def _unwanted(title: str, title_type: str, is_exact: bool) -> str:
    if is_series(title_type):
        return say("exports.series")
    if is_other_medium(title_type):
        return say("exports.other_medium", type=_quoted(title_type))
    if not title:
        return say("exports.no_title")
    return say("exports.long_title", limit=MAX_TITLE) if len(title) > MAX_TITLE and not is_exact else ""


def _quoted(cell: str) -> str:
    return f"“{shortened(clean(cell), 30)}”"
