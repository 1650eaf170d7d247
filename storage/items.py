"""The catalogue, and people's own entries in it."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import Row, exists
from sqlalchemy.orm import aliased
from sqlmodel import col, delete, func, insert, select, update

from storage.database import Transaction, batches, insert_into
from storage.tables import Item, ItemKey, Lookup

_LIVE = select(Item).where(col(Item.merged_into).is_(None)).order_by(col(Item.id))


def get(db: Transaction, item_id: int) -> Item | None:
    """Follows merges."""
    item = db.get(Item, item_id)
    return get(db, item.merged_into) if item and item.merged_into else item


def successors(db: Transaction, ids: Collection[int]) -> dict[int, int]:
    """What has become of those that were merged away."""
    merged = select(Item.id).where(col(Item.merged_into).is_not(None))
    gone = [item for part in batches(ids) for item in db.exec(merged.where(col(Item.id).in_(part)))]
    return {item: now.id for item in gone if (now := get(db, item))}


def last_id(db: Transaction) -> int:
    return db.exec(select(func.max(Item.id))).one() or 0


def rows(db: Transaction, below: int) -> Iterator[Row[Any]]:
    """Every item that was not merged away, as light rows with the table's columns."""
    return iter(db.connection().execute(_LIVE.where(Item.id < below)))


def by_ids(db: Transaction, ids: Collection[int]) -> dict[int, Row[Any]]:
    return {
        row.id: row for part in batches(ids) for row in db.connection().execute(_LIVE.where(col(Item.id).in_(part)))
    }


def by_name_keys(db: Transaction, name_keys: Collection[str]) -> dict[str, list[Row[Any]]]:
    found: dict[str, list[Row[Any]]] = {}
    for part in batches(name_keys):
        for row in db.connection().execute(_LIVE.where(col(Item.name_key).in_(part))):
            found.setdefault(row.name_key, []).append(row)
    return found


def ids_by_key(db: Transaction, keys: Collection[str]) -> dict[str, int]:
    query = select(ItemKey.key, ItemKey.item_id)
    return {key: item for part in batches(keys) for key, item in db.exec(query.where(col(ItemKey.key).in_(part)))}


def keys_by_id(db: Transaction, ids: Collection[int]) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    for part in batches(ids):
        for key, item in db.exec(
            select(ItemKey.key, ItemKey.item_id).where(col(ItemKey.item_id).in_(part)).order_by(ItemKey.key)
        ):
            found.setdefault(item, []).append(key)
    return found


def known_only_to_the_pack(db: Transaction) -> list[Row[Any]]:
    """The items that no other source has given an id yet."""
    in_pack, other = col(ItemKey.key).startswith("pack:"), aliased(ItemKey)
    elsewhere = exists().where(col(other.item_id) == ItemKey.item_id, ~col(other.key).startswith("pack:"))
    return list(by_ids(db, set(db.exec(select(ItemKey.item_id).where(in_pack, ~elsewhere)))).values())


def insert_many(db: Transaction, fields: list[dict[str, Any]]) -> list[int]:
    """Returns the new ids, in order."""
    if not fields:
        return []
    # Ids rise in the order of insertion. Asking for the rows in that order would send them one at a time.
    return sorted(db.connection().execute(insert(Item).returning(col(Item.id)), fields).scalars())


def update_many(db: Transaction, fields: list[dict[str, Any]]) -> None:
    """Each mapping holds an id."""
    if fields:
        db.exec(update(Item), params=fields)


def put_keys(db: Transaction, item_ids: dict[str, int]) -> None:
    statement = insert_into(db, ItemKey)
    statement = statement.on_conflict_do_update(index_elements=["key"], set_={"item_id": statement.excluded.item_id})
    if item_ids:
        db.connection().execute(statement, [{"key": key, "item_id": item} for key, item in item_ids.items()])


def confirm(db: Transaction, ids: Collection[int], second_person: int) -> bool:
    """Opens to everybody those of the items that are somebody else's own entries. False if there were none."""
    others = update(Item).where(col(Item.member_id) != second_person).values(member_id=None)
    return sum(db.exec(others.where(col(Item.id).in_(part))).rowcount for part in batches(ids)) > 0


def redirect(db: Transaction, old: int, new: int) -> None:
    db.exec(update(Item).where(col(Item.id) == old).values(merged_into=new))
    db.exec(update(ItemKey).where(col(ItemKey.item_id) == old).values(item_id=new))


def count(db: Transaction) -> int:
    return db.exec(select(func.count()).where(col(Item.merged_into).is_(None), col(Item.member_id).is_(None))).one()


def clear(db: Transaction) -> None:
    db.exec(delete(Item))


def due_lookup(db: Transaction, now: datetime) -> Lookup | None:
    return db.exec(select(Lookup).where(Lookup.due_at <= now).limit(1).with_for_update(skip_locked=True)).first()


def any_lookup_due(db: Transaction, now: datetime) -> bool:
    return db.exec(select(Lookup.item_id).where(Lookup.due_at <= now).limit(1)).first() is not None
