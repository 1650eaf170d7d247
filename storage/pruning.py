"""Deletes what is no longer needed."""

from datetime import datetime, timedelta

from sqlmodel import col, delete, func, select, update

from storage.database import Transaction
from storage.tables import Change, Dialog, Doubt, Incoming, Invite, Listing

UPDATE_IDS_FOR = timedelta(days=2)  # Telegram repeats an update for a day at most.
MOST_UPDATE_IDS = 20_000
UNDO_AND_BUTTONS_FOR = timedelta(days=60)


def prune(db: Transaction, now: datetime) -> None:
    newest, old = db.exec(select(func.max(Incoming.id))).one() or 0, now - UNDO_AND_BUTTONS_FOR
    stale = (col(Incoming.received_at) < now - UPDATE_IDS_FOR) | (col(Incoming.id) <= newest - MOST_UPDATE_IDS)
    db.exec(delete(Incoming).where(col(Incoming.lane).is_(None), stale))
    db.exec(delete(Invite).where(col(Invite.expires_at) < now))
    db.exec(delete(Listing).where(col(Listing.made_at) < old))
    db.exec(delete(Dialog).where(col(Dialog.updated_at) < old))
    # A doubtful row outlives the chance to undo its import.
    db.exec(
        update(Doubt)
        .where(col(Doubt.change_id).in_(select(Change.id).where(Change.made_at < old)))
        .values(change_id=None)
    )
    db.exec(delete(Change).where(col(Change.made_at) < old))
