"""Single named values, and named files."""

import secrets

from sqlalchemy import bindparam
from sqlmodel import col, select, update

from storage.database import Transaction, insert_into
from storage.tables import Blob, Meta

_ALL = select(Meta.key, Meta.value)
_ONE = select(Meta.value).where(Meta.key == bindparam("name"))


def value(db: Transaction, key: str) -> str:
    return db.connection().execute(_ONE, {"name": key}).scalar() or ""


def values(db: Transaction) -> dict[str, str]:
    return dict(db.exec(_ALL).all())


def put(db: Transaction, key: str, value: str) -> None:
    db.exec(
        insert_into(db, Meta)
        .values(key=key, value=value)
        .on_conflict_do_update(index_elements=["key"], set_={"value": value})
    )


def touch(db: Transaction, *keys: str) -> None:
    """Tells every process that these have changed. A random value, unlike a count, is never reused after a rollback."""
    for key in keys:
        put(db, key, secrets.token_hex(8))


def lock(db: Transaction, key: str) -> None:
    """Waits until no other transaction holds this key, and holds it to the end of this one."""
    put(db, f"lock:{key}", "")


def claim(db: Transaction, key: str, now: float, until: float) -> bool:
    """Takes a lease on a job that one process at a time should do."""
    db.exec(insert_into(db, Meta).values(key=key, value="").on_conflict_do_nothing())
    free = update(Meta).where(col(Meta.key) == key, col(Meta.value) <= f"{now:020.3f}")
    return bool(db.exec(free.values(value=f"{until:020.3f}")).rowcount)


def blob(db: Transaction, name: str) -> bytes | None:
    return db.exec(select(Blob.data).where(Blob.name == name)).first()


def put_blob(db: Transaction, name: str, data: bytes) -> None:
    db.merge(Blob(name=name, data=data))
    touch(db, name)
