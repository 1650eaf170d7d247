"""Looks people's own entries up on Wikidata, in the background. Only the title is sent."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.domain import Domain
from bot.errors import Refusal
from bot.services.stocking import merge_items, stock
from bot.sources.entries import Entry
from bot.sources.wikidata import Wikidata
from storage import items, meta
from storage.database import Database, Transaction
from storage.tables import Item, Lookup, Member

RETRIES = [timedelta(minutes=1), timedelta(hours=1), timedelta(days=1), timedelta(days=7)]
MOST_OFFERED = 4


@dataclass(frozen=True)
class Resolved:
    member: Member
    own: int
    typed: str
    found: list[int]
    merged: bool


def ask_wikidata(database: Database, wikidata: Wikidata, now: datetime) -> tuple[int, list[Entry]] | None:
    """The entry that is longest due, with what was found. The next try is booked first, in case this one fails."""
    with database.read() as db:
        if not items.any_lookup_due(db, now):
            return None
    with database.write() as db:
        if (lookup := items.due_lookup(db, now)) is None:
            return None
        item = db.get_one(Item, lookup.item_id)
        own, title, year = item.id, item.title, item.year
        if lookup.attempts < len(RETRIES):
            lookup.due_at, lookup.attempts = now + RETRIES[lookup.attempts], lookup.attempts + 1
        else:
            db.delete(lookup)
            return None
    try:
        entries = wikidata.find(title)
    except Refusal:
        return None
    near = [entry for entry in entries if not year or abs((entry.year or year) - year) <= 1]
    return own, ([entry for entry in near if entry.year == year] or near)[:MOST_OFFERED]


def resolve(db: Transaction, domain: Domain, own: int, entries: list[Entry]) -> Resolved | None:
    """One match takes over the entry and its ratings. Of several, the person has to choose."""
    if (lookup := db.get(Lookup, own)) is None:
        return None
    member, typed = db.get_one(Member, lookup.member_id), db.get_one(Item, own)
    name, unsettled = typed.name, typed.merged_into is None
    db.delete(lookup)
    if not entries or not unsettled:
        return None
    meta.lock(db, "catalog")
    found = stock(db, domain, entries)
    db.expire_all()
    settled = items.get(db, own)
    if len(found) == 1 and settled and settled.id != found[0]:
        merge_items(db, settled.id, found[0])
    merged = len(found) == 1 or (settled is not None and settled.id in found)
    return Resolved(member, own, name, [settled.id] if settled and settled.id in found else found, merged)
