"""Looking at what a running bot holds, and bringing its digests forward."""

import csv
import io
from contextlib import closing
from datetime import UTC, datetime

from sqlalchemy import text

from storage.database import Database
from tests.serving.process import eventually
from tests.stand_in.world import BOT

_OF_CHAT = (
    "member_id IN (SELECT id FROM member WHERE account = :chat)"
    " OR group_id IN (SELECT id FROM group_chat WHERE chat = :chat)"
)


def rows(url, query, **values):
    """Runs a statement behind the bot's back."""
    with closing(Database(url)) as database, database.read() if query.startswith("SELECT") else database.write() as db:
        result = db.connection().execute(text(query), values)
        return result.all() if result.returns_rows else None


def exported(person):
    """The scores in their /export, by title and year."""
    read = len(person.history)
    person.post("/export")
    file = eventually(lambda: next((m.document for m in person.history[read:] if m.document), None), "the export")
    table = csv.DictReader(io.StringIO(file.content.decode("utf-8-sig")))
    return {f"{row['title']} ({row['year']})": float(row["overall"]) for row in table if row["overall"]}


def settled(bot):
    """Waits until it has handled every update and sent every reply."""
    waiting = "SELECT id FROM inbox WHERE lane IS NOT NULL UNION ALL SELECT id FROM outbox"
    bot.telegram.wait_until_confirmed()
    eventually(lambda: not rows(bot.database, waiting), "empty queues")


def subscribe(person):
    """To a digest whose time of day has just passed."""
    assert "is set" in person.say(f"/digest@{BOT['username']} daily {datetime.now(UTC):%H:%M} UTC").text


def make_due(url, person):
    """The digests of the chat that they are in."""
    rows(url, f"UPDATE digest SET due_at = '2000-01-01 00:00:00' WHERE {_OF_CHAT}", chat=person.chat_id)


def next_digest(url, person):
    """None while it is paused."""
    return rows(url, f"SELECT due_at FROM digest WHERE {_OF_CHAT}", chat=person.chat_id)[0][0]
