"""One record an item, where a file speaks of it several times."""

from collections.abc import Iterable
from datetime import UTC, datetime

from bot.sources.exports.records import Record

_UNDATED = datetime.min.replace(tzinfo=UTC)


def merged(records: Iterable[Record], diaries: Iterable[str] = ()) -> list[Record]:
    """A score beats none, a current score beats one from the sources in `diaries`, and then the latest wins.

    A place on the watchlist stands beside these, as people list what they want to see again.
    """
    past = set(diaries)

    def rank(record: Record) -> tuple[bool, bool, datetime]:
        scored = record.score is not None
        return scored, scored and record.source not in past, record.date or _UNDATED

    best: dict[object, Record] = {}
    for record in records:
        name = next((key for key in record.keys if ":" in key), (record.title.casefold(), record.year))
        item = name, record.kind == "watchlist"
        if item not in best or rank(record) >= rank(best[item]):
            best[item] = record
    return list(best.values())
