"""Titles that the catalogue lacks. Each starts as one person's own entry."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from bot.language.titles import name_key
from bot.services.stocking import Fields, fields_of
from bot.sources.entries import Entry
from bot.sources.exports import Record
from bot.text import clean, shortened
from storage import items, meta
from storage.database import Transaction
from storage.tables import Lookup, Member

LONGEST_TITLE = 150
AS_TYPED = "typed"  # among an exported item's ids: it is an own entry, and no slip for a title that resembles it


def differ_by_id(first: Collection[str], second: Collection[str]) -> bool:
    ours, theirs = ({key for key in keys if key.startswith("imdb:")} for keys in (first, second))
    return bool(ours and theirs) and ours.isdisjoint(theirs)


def _key(entry: Entry) -> str:
    return name_key(entry.title) or clean(entry.title)


def _fitting(rows: Sequence[Any], year: int | None) -> list[Any]:
    same = [row for row in rows if row.year == year]
    return same or [row for row in rows if not year or not row.year or abs(row.year - year) == 1]


def typed_before(db: Transaction, entry: Entry) -> list[Any]:
    """Items of exactly this name that the title index may not have: own entries, and the very newest."""
    return _fitting(items.by_name_keys(db, [_key(entry)]).get(_key(entry), []), entry.year)


def is_bare(row: Any) -> bool:
    """No more than a title and a year, as somebody gave them."""
    return not (row.genres or row.labels or row.facts)


def entry_of(record: Record) -> Entry:
    """A pack's ids are for its own items to have."""
    keys = [key for key in record.keys if key != AS_TYPED and not key.startswith("pack:")]
    return Entry(keys, shortened(clean(record.title), LONGEST_TITLE), record.year)


def made_by(db: Transaction, member: Member, entries: Sequence[Entry]) -> list[bool]:
    """Whether each is one of this person's own entries already."""
    named = items.by_name_keys(db, set(map(_key, entries)))
    own = {(key, row.year) for key, rows in named.items() for row in rows if row.member_id == member.id}
    return [(_key(entry), entry.year) in own for entry in entries]


def ensure_entries(db: Transaction, member: Member, entries: Sequence[Entry]) -> list[int]:
    """Each one's item: the entry that anybody has already made under this title and year, or a new one."""
    names = list(map(_key, entries))
    rows = [row for rows in items.by_name_keys(db, set(names)).values() for row in rows if is_bare(row)]
    held = items.keys_by_id(db, [row.id for row in rows])
    namesakes = defaultdict[tuple[str, int | None], dict[int, list[str]]](dict)
    for row in rows:
        namesakes[row.name_key, row.year][row.id] = held.get(row.id, [])
    ids, fresh = list[int](), dict[int, Fields]()  # Until it is stored, a new entry has a negative number.
    for name, entry in zip(names, entries, strict=True):
        known = namesakes[name, entry.year]
        item = next((item for item, keys in known.items() if not differ_by_id(keys, entry.keys)), None)
        if item is None:
            known[item := -1 - len(fresh)] = entry.keys
            fresh[item] = fields_of(entry, {}) | {"name_key": name, "member_id": member.id}
        ids.append(item)
    stored = dict(zip(fresh, items.insert_many(db, list(fresh.values())), strict=True))
    keys = {key: stored[item] for item, entry in zip(ids, entries, strict=True) if item < 0 for key in entry.keys}
    taken = items.ids_by_key(db, keys)
    items.put_keys(db, {key: item for key, item in keys.items() if key not in taken})
    return [stored.get(item, item) for item in ids]


def add_own_entry(db: Transaction, member: Member, entry: Entry, look_up_at: datetime | None) -> int:
    """A second person who types the same title confirms it."""
    earlier = typed_before(db, entry)
    item = earlier[0].id if len(earlier) == 1 else ensure_entries(db, member, [entry])[0]
    if items.confirm(db, [item], member.id):
        meta.touch(db, "catalog")
    elif look_up_at and not earlier:
        db.add(Lookup(item_id=item, member_id=member.id, due_at=look_up_at))
    return int(item)
