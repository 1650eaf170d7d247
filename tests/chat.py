"""Drives the conversation in this process, on a real database, with a clock that the test moves."""

import csv
import io
import re
from datetime import UTC, datetime, timedelta
from itertools import count

from bot.conversation import scheduled
from bot.conversation.events import File, Notice, Origin, Press, Search, Text, Upload
from bot.conversation.replies import Message, Toast
from bot.conversation.steps import respond_in_full
from bot.services import access
from bot.services.app import App
from bot.settings import Settings
from storage.tables import Role

START = datetime(2027, 1, 6, 12, tzinfo=UTC)  # a Wednesday
SUGGESTION = re.compile(r"^\d+\. (.+?(?: \(\d{4}\))?)(?: · .*)?$", re.MULTILINE)
_ids = count(5_000_000_000)


def settings_for(home, **settings):
    offline = {"token": "", "database_url": "", "wikidata_url": "", "api_url": "http://127.0.0.1:9"}
    return Settings(_env_file=None, home=home, **offline | settings)


class Clock:
    def __init__(self):
        self.reset()

    def __call__(self):
        return self.now

    def reset(self):
        self.now = START

    def advance(self, **delta):
        self.now += timedelta(**delta)


class Answer:
    """All that came of one event. Its text and buttons are those of the last message."""

    def __init__(self, replies):
        self.replies = replies
        self.messages = [reply for reply in replies if isinstance(reply, Message)]
        self.toast = "".join(reply.text for reply in replies if isinstance(reply, Toast))
        self.last = self.messages[-1] if self.messages else Message(0, "")
        self.id, self.text = self.last.replaces or next(_ids), self.last.text
        self.buttons = [button for row in self.last.buttons for button in row]
        self.labels = [button.label for button in self.buttons]
        self.titles = SUGGESTION.findall(self.text)

    def button(self, label, nth=0):
        """By its whole label, or else by a part of it."""
        found = [b for b in self.buttons if b.label == label] or [b for b in self.buttons if label in b.label]
        assert found, f"No {label!r} on {self}"
        return found[nth]

    def __repr__(self):
        return f"Answer({self.text!r}, {self.labels}, toast={self.toast!r})"


class Person:
    def __init__(self, bot, name, account, chat, thread=None):
        self.bot, self.name, self.account, self.chat, self.thread = bot, name, account, chat, thread
        self.shown = self.typed = None

    def within(self, group, thread=None, *, anonymous=False):
        return Person(self.bot, self.name, None if anonymous else self.account, group, thread)

    def origin(self, message=None):
        return Origin(self.chat, self.account, self.name, self.thread, message)

    def send(self, event):
        answer = self.bot.handle(event)
        self.shown = answer if answer.buttons else self.shown
        return answer

    def say(self, text):
        self.typed = next(_ids)
        return self.send(Text(self.origin(self.typed), text))

    def edit(self, text):
        return self.send(Text(self.origin(self.typed), text, edited=True))

    def tap(self, label, on=None, nth=0):
        on = on or self.shown
        return self.press(on.button(label, nth).data, on.id)

    def press(self, data, message=1):
        return self.send(Press(self.origin(message), data, "query"))

    def upload(self, name, content):
        self.bot.files[reference := str(next(_ids))] = content
        return self.send(File(self.origin(next(_ids)), Upload(name, len(content), reference)))

    def search(self, text):
        return self.send(Search(self.origin(), text, "query")).replies[0].cards

    def notice(self, kind):
        return self.send(Notice(self.origin(), kind))

    def export(self):
        """The rows of /export."""
        [file] = [message.file for message in self.bot.handle(Text(self.origin(), "/export")).messages if message.file]
        return list(csv.DictReader(io.StringIO(file.content.decode("utf-8-sig"))))

    def ratings(self):
        return {row["title"]: float(row["overall"]) for row in self.export() if row["kind"] == "rating"}


class Bot:
    def __init__(self, home, **settings):
        self.clock, self.files, self.progress_shown = Clock(), {}, []
        self.app = App.open(settings_for(home, **settings), self.clock, seed=0)
        self.app.username = "tastebud_bot"

    def close(self):
        self.app.database.close()

    def handle(self, event):
        self.clock.advance(seconds=2)
        return Answer(respond_in_full(self.app, event, self))

    def fetch(self, upload):
        return self.files[upload.reference]

    def progress(self, text):
        self.progress_shown.append(text)

    def stranger(self, name):
        account = next(_ids)
        return Person(self, name, account, account)

    def person(self, name, role=Role.MEMBER):
        """Let in by a link, unless the bot is open."""
        person = self.stranger(name)
        if self.app.settings.access != "open" or role == Role.OWNER:
            person.say(f"/start {self.code(role)}")
        return person

    def terminal(self):
        return Person(self, "", 0, 0)

    def code(self, role):
        with self.app.database.write() as db:
            return access.new_code(db, role, self.clock())

    def group(self, added_by):
        """Its chat id."""
        added_by.within(chat := -next(_ids)).notice("added")
        return chat

    def unasked(self):
        """The digests and follow-ups that are due, as one answer each."""
        with self.app.database.write() as db:
            digests = [message for sent in iter(lambda: scheduled.next_digest(self.app, db), None) for message in sent]
            return [Answer([message]) for message in (*digests, *scheduled.follow_ups(self.app, db))]

    def item(self, title):
        """The id of a suggestion."""
        return self.app.library.current.shelf.titles.find(title).items[0]
