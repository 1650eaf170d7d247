"""The inbox, the outbox, and the workers that share them."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam
from sqlmodel import col, delete, func, insert, select, update

from storage.database import Transaction, insert_into
from storage.tables import Incoming, Outgoing, Worker


class Waiting(NamedTuple):
    id: int
    event: str
    attempts: int


class Queued(NamedTuple):
    id: int
    chat: int
    message: str


_NEXT = select(Incoming.id, Incoming.event, Incoming.attempts).where(Incoming.lane == bindparam("whose"))
_NEXT = _NEXT.order_by(col(Incoming.id)).limit(1).with_for_update()
_THIS_UPDATE = update(Incoming).where(col(Incoming.id) == bindparam("row"))
_DONE = _THIS_UPDATE.values(lane=None, event=None)
_ENQUEUE = insert(Outgoing).returning(col(Outgoing.id))
_DEQUEUE = delete(Outgoing).where(col(Outgoing.id) == bindparam("row"))


def receive(db: Transaction, updates: list[tuple[int, int, str]], now: datetime) -> None:
    """Each is an update id, a lane and an event. One that came before is ignored."""
    rows = [
        {"update_id": id_, "lane": lane, "event": event, "attempts": 0, "received_at": now}
        for id_, lane, event in updates
    ]
    db.connection().execute(insert_into(db, Incoming).on_conflict_do_nothing(), rows)


def next_waiting(db: Transaction, lane: int) -> Waiting | None:
    """The lane's oldest update. Another worker that asks waits for this transaction, which keeps the order."""
    row = db.connection().execute(_NEXT, {"whose": lane}).first()
    return Waiting(*row) if row else None


def finish(db: Transaction, row: int) -> None:
    db.connection().execute(_DONE, {"row": row})


def count_attempt(db: Transaction, row: int) -> None:
    db.connection().execute(_THIS_UPDATE.values(attempts=Incoming.attempts + 1), {"row": row})


def waiting_lanes(db: Transaction, before: datetime) -> list[int]:
    query = select(Incoming.lane).where(col(Incoming.lane).is_not(None), Incoming.received_at <= before).distinct()
    return [lane for lane in db.exec(query) if lane is not None]


def enqueue(db: Transaction, chat: int, message: str, worker: str, member_id: int | None, *, bulk: bool) -> int:
    db.flush()
    row = {"chat": chat, "message": message, "worker": worker, "member_id": member_id, "bulk": bulk}
    return int(db.connection().execute(_ENQUEUE, row).scalar_one())


def dequeue(db: Transaction, row: int) -> bool:
    """False if it had gone already."""
    return bool(db.connection().execute(_DEQUEUE, {"row": row}).rowcount)


def first_reply(db: Transaction, chat: int, others_of: str, row: int) -> int | None:
    """The oldest of this row and the replies that other workers hold for the chat. None if there are none."""
    others = (col(Outgoing.worker) != others_of) & ~col(Outgoing.bulk)
    return db.exec(select(func.min(Outgoing.id)).where(Outgoing.chat == chat, others | (col(Outgoing.id) == row))).one()


def heartbeat(db: Transaction, worker: str, now: datetime, dead_before: datetime) -> int:
    """Returns how many workers are alive."""
    db.exec(delete(Worker).where(col(Worker.seen_at) < dead_before, col(Worker.name) != worker))
    db.merge(Worker(name=worker, seen_at=now))
    return db.exec(select(func.count()).select_from(Worker)).one()


def retire(db: Transaction, worker: str) -> None:
    db.exec(delete(Worker).where(col(Worker.name) == worker))


def adopt(db: Transaction, worker: str) -> Sequence[Queued]:
    """Takes over the messages of workers that have died."""
    orphans = update(Outgoing).where(col(Outgoing.worker).not_in(select(Worker.name))).values(worker=worker)
    rows = db.connection().execute(orphans.returning(col(Outgoing.id), col(Outgoing.chat), col(Outgoing.message)))
    return sorted(Queued(*row) for row in rows)


def backlog(db: Transaction) -> tuple[int, int]:
    """How many updates wait to be handled, and how many messages to be sent."""
    waiting = db.exec(select(func.count()).where(col(Incoming.lane).is_not(None))).one()
    return waiting, db.exec(select(func.count()).select_from(Outgoing)).one()
