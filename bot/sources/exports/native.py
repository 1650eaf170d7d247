"""Tastebud's own CSV, which gives back exactly the records that were written."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import get_args
from urllib.parse import quote, unquote

from bot.sources.exports.drafts import Cells, Draft, Layout
from bot.sources.exports.records import Kind, Record
from bot.sources.exports.scores import Scale
from bot.sources.tables import number
from bot.text import squashed
from bot.wording import say

COLUMNS = ("title", "year", "overall", "features", "context", "kind", "date", "ids", "original_title")
TELLING_COLUMNS = {"title", "overall", "features"}
FORMULA_STARTS = ("=", "+", "-", "@")
_GUARDED_STARTS = (*FORMULA_STARTS, "'")
_KINDS: dict[str, Kind] = {squashed(kind): kind for kind in get_args(Kind)}
_LOST_IN_CSV = re.compile(r"^\s|\s\Z|[\x00-\x08\x0b-\x1f\ud800-\udfff]")
_LOST_IN_LIST = re.compile(r"^\s|\s\Z|[;=]|%(?=[0-9a-fA-F]{2})")


def guarded(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running the cell. Text that CSV would alter follows it as JSON."""
    if _LOST_IN_CSV.search(text):
        return f"'{json.dumps(text)}"
    return f"'{text}" if text.startswith(_GUARDED_STARTS) else text


def _unguarded(cell: str) -> str:
    if cell.startswith("'\""):
        with suppress(ValueError):
            return str(json.loads(cell[1:]))
    return cell[1:] if cell.startswith("'") and cell.startswith(_GUARDED_STARTS, 1) else cell


def _escaped(name: str) -> str:
    return _LOST_IN_LIST.sub(lambda found: quote(found[0]), name)


def _figure(score: float) -> str:
    return str(float(score)).removesuffix(".0")


def _joined(parts: Iterable[str]) -> str:
    return guarded("; ".join(parts))


def _parts(cell: str) -> list[str]:
    return [part for piece in _unguarded(cell).split(";") if (part := piece.strip())]


def native_row(record: Record) -> list[object]:
    return [
        guarded(record.title),
        record.year,
        "" if record.score is None else _figure(record.score),
        _joined(f"{_escaped(name)}={_figure(score)}" for name, score in record.features.items()),
        guarded(record.context),
        record.kind,
        record.date.isoformat() if record.date else "",
        _joined(map(_escaped, record.keys)),
        guarded(record.original_title),
    ]


def _features(cell: str) -> dict[str, float] | None:
    features = {}
    for part in _parts(cell):
        name, _, figure = part.rpartition("=")
        score = number(figure)
        if not name or score is None or not 0 <= score <= 10:
            return None
        features[unquote(name.strip())] = score
    return features


def _draft(cells: Cells) -> Draft:
    features, kind = _features(cells["features"]), _KINDS.get(squashed(cells["kind"]))
    bad_kind = say("exports.bad_kind") if cells["kind"] and not kind else ""
    return Draft(
        _unguarded(cells["title"]),
        cells["year"],
        cells["overall"],
        cells["date"],
        tuple(map(unquote, _parts(cells["ids"]))),
        _unguarded(cells["originaltitle"]),
        unscored=kind or "seen",
        scored=kind or "rating",
        context=_unguarded(cells["context"]),
        features=features or {},
        fault=say("exports.bad_features") if features is None else bad_kind,
    )


NATIVE = Layout("Tastebud", _draft, Scale((10,)), is_exact=True)
