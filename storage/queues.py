"""The inbox, the outbox, and the workers that share them."""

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
    worker: str | None


class Queued(NamedTuple):
    id: int
    worker: str
    message: str


_NEXT = select(Incoming.id, Incoming.event, Incoming.attempts, Incoming.worker)
_NEXT = _NEXT.where(Incoming.lane == bindparam("whose")).order_by(col(Incoming.id)).limit(2).with_for_update()
_THIS_UPDATE = update(Incoming).where(col(Incoming.id) == bindparam("row"))
_DONE = _THIS_UPDATE.values(lane=None, event=None)
_ENQUEUE = insert(Outgoing).returning(col(Outgoing.id))
_LINE = select(Outgoing.id, Outgoing.worker, Outgoing.message).where(Outgoing.chat == bindparam("chat"))
_LINE = _LINE.order_by(col(Outgoing.id)).limit(20)
_DEQUEUE = delete(Outgoing).where(col(Outgoing.id) == bindparam("row"))


def receive(db: Transaction, updates: list[tuple[int, int, str]], now: datetime) -> None:
    """Each is an update id, a lane and an event. One that came before is ignored."""
    rows = [
        {"update_id": id_, "lane": lane, "event": event, "attempts": 0, "received_at": now}
        for id_, lane, event in updates
    ]
    db.connection().execute(insert_into(db, Incoming).on_conflict_do_nothing(), rows)


def next_waiting(db: Transaction, lane: int) -> list[Waiting]:
    """The lane's oldest two. Another worker that asks waits for this transaction, which keeps the order."""
    return [Waiting(*row) for row in db.connection().execute(_NEXT, {"whose": lane})]


def finish(db: Transaction, row: int) -> None:
    db.connection().execute(_DONE, {"row": row})


def begin_slow_work(db: Transaction, row: int, worker: str) -> bool:
    """False if another worker that is alive has begun it."""
    others = select(Worker.name).where(Worker.name != worker)
    free = _THIS_UPDATE.where(func.coalesce(Incoming.worker, "").not_in(others))
    begun = free.values(attempts=Incoming.attempts + 1, worker=worker)
    return bool(db.connection().execute(begun, {"row": row}).rowcount)


def waiting_lanes(db: Transaction, before: datetime | None) -> list[int]:
    """In the order of their oldest updates."""
    query = select(Incoming.lane).where(col(Incoming.lane).is_not(None)).group_by(col(Incoming.lane))
    query = query.having(func.min(Incoming.received_at) <= before) if before else query
    return [lane for lane in db.exec(query.order_by(func.min(Incoming.id))) if lane is not None]


def enqueue(db: Transaction, chat: int, message: str, worker: str, account: int | None) -> Queued:
    row = {"chat": chat, "message": message, "worker": worker, "account": account}
    return Queued(db.connection().execute(_ENQUEUE, row).scalar_one(), worker, message)


def advance(db: Transaction, chat: int, sent: int | None) -> list[Queued]:
    """Deletes the message that has been sent, if any, and returns the chat's oldest."""
    if sent:
        db.connection().execute(_DEQUEUE, {"row": sent})
    return [Queued(*row) for row in db.connection().execute(_LINE, {"chat": chat})]


def holds(db: Transaction, row: int, worker: str) -> bool:
    """False if the message has been erased, or taken over."""
    return db.exec(select(Outgoing.worker).where(Outgoing.id == row)).first() == worker


def drop_messages(db: Transaction) -> None:
    db.exec(delete(Outgoing))


def heartbeat(db: Transaction, worker: str, now: datetime, dead_before: datetime | None) -> int:
    """Returns how many workers are alive. Without `dead_before`, no other is."""
    others = delete(Worker).where(col(Worker.name) != worker)
    db.exec(others.where(col(Worker.seen_at) < dead_before) if dead_before else others)
    db.merge(Worker(name=worker, seen_at=now))
    return db.exec(select(func.count()).select_from(Worker)).one()


def last_heartbeat(db: Transaction) -> datetime | None:
    return db.exec(select(Worker.seen_at).order_by(col(Worker.seen_at).desc())).first()


def retire(db: Transaction, worker: str) -> None:
    db.exec(delete(Worker).where(col(Worker.name) == worker))


def is_alive(db: Transaction, worker: str) -> bool:
    return db.get(Worker, worker) is not None


def adopt(db: Transaction, worker: str) -> list[int]:
    """Takes over the messages of workers that have died. Returns every chat that this one has a message for."""
    db.exec(update(Outgoing).where(col(Outgoing.worker).not_in(select(Worker.name))).values(worker=worker))
    return list(db.exec(select(Outgoing.chat).where(Outgoing.worker == worker).distinct()))


def backlog(db: Transaction) -> tuple[int, int]:
    """How many updates wait to be handled, and how many messages to be sent."""
    waiting = db.exec(select(func.count()).where(col(Incoming.lane).is_not(None))).one()
    return waiting, db.exec(select(func.count()).select_from(Outgoing)).one()
