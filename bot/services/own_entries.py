"""Titles that the catalogue lacks. Each starts as one person's own entry."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from bot.language.titles import name_key
from bot.services.stocking import fields_of
from bot.sources.entries import Entry
from bot.text import clean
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


def ensure_entries(db: Transaction, member: Member, entries: Sequence[Entry]) -> list[int]:
    """Each one's item: the entry that anybody has already made under this title and year, or a new one."""
    named = items.by_name_keys(db, {_key(entry) for entry in entries})
    ids = {(key, row.year): row.id for key, rows in named.items() for row in rows if row.member_id}
    fresh = {name: entry for entry in entries if (name := (_key(entry), entry.year)) not in ids}
    fields = [fields_of(entry, {}) | {"name_key": key, "member_id": member.id} for (key, _), entry in fresh.items()]
    ids |= zip(fresh, items.insert_many(db, fields), strict=True)
    keys = {key: ids[name] for name, entry in fresh.items() for key in entry.keys}
    taken = items.ids_by_key(db, keys)
    items.put_keys(db, {key: item for key, item in keys.items() if key not in taken})
    return [ids[_key(entry), entry.year] for entry in entries]


def add_own_entry(db: Transaction, member: Member, entry: Entry, look_up_at: datetime | None) -> int:
    """A second person who types the same title confirms it."""
    earlier = typed_before(db, entry)
    item = earlier[0].id if len(earlier) == 1 else ensure_entries(db, member, [entry])[0]
    if items.confirm(db, [item], member.id):
        meta.touch(db, "catalog")
    elif look_up_at and not earlier:
        db.add(Lookup(item_id=item, member_id=member.id, due_at=look_up_at))
    return int(item)
