"""Everything that Telegram knows, shared by the server's thread and the test's under one lock."""

import threading
import time
from itertools import count

from tests.stand_in.errors import ApiError, require
from tests.stand_in.records import Message, Query
from tests.stand_in.updates import Updates

BOT = {"id": 7_000_000_001, "is_bot": True, "first_name": "Tastebud", "username": "tastebud_test_bot"}
TOKEN = f"{BOT['id']}:stand-in-token-for-tests-0123456789"


class Chat:
    """One chat's messages, and whether the bot may write there."""

    def __init__(self, raw, barrier):
        self.raw = raw
        self.barrier = barrier  # makes the error that the bot gets here; None when it may write
        self.privacy = raw["type"] != "private"
        self.messages = {}  # as they stand now; a deleted one is None
        self.topics = {}  # thread id: whether it still exists
        self.shown = []  # every message that the bot sent or edited, in order
        self.read = 0

    @property
    def id(self):
        return self.raw["id"]

    def bar(self, status, reason, **parameters):
        self.barrier = lambda: ApiError(status, reason, **parameters)

    def add(self, sender, content, thread=None, reply_to=None, **files):
        raw = {"message_id": len(self.messages) + 1, "date": int(time.time()), "chat": self.raw, "from": sender}
        if thread:
            raw |= {"message_thread_id": thread, "is_topic_message": True}
        if reply_to:
            raw["reply_to_message"] = {key: value for key, value in reply_to.raw.items() if key != "reply_to_message"}
        return self._store(raw | content, **files)

    def rewrite(self, message, content):
        kept = {key: value for key, value in message.raw.items() if key not in {"entities", "reply_markup"}}
        return self._store(kept | content | {"edit_date": int(time.time())})

    def find(self, message_id, purpose):
        if message := self.messages.get(message_id):
            return message
        raise ApiError(400, f"message to {purpose} not found", violation=message_id not in self.messages)

    def check_thread(self, thread):
        if thread is not None and not self.topics.get(thread):
            raise ApiError(400, "message thread not found", violation=thread not in self.topics)

    def _store(self, raw, **files):
        message = self.messages[raw["message_id"]] = Message(raw, time.monotonic(), **files)
        return message


class World:
    def __init__(self, loop, timeout, first_update_id):
        self.changed = threading.Condition()
        self.timeout = timeout
        self.updates = Updates(loop, self.changed, first_update_id)
        self.token = TOKEN
        self.ids = count(5_000_000_001)  # past 32 bits, as real ids are
        self.chats, self.queries, self.files, self.commands = {}, {}, {}, {}
        self.calls, self.violations = [], []

    def open_chat(self, raw, barrier=None):
        chat = self.chats[raw["id"]] = Chat(raw, barrier)
        return chat

    def writable_chat(self, chat_id):
        require(chat_id in self.chats, "chat not found")
        chat = self.chats[chat_id]
        if chat.barrier:
            raise chat.barrier()
        return chat

    def keep(self, file):
        """Store a file and give its Bot API description."""
        file_id = f"file-{next(self.ids)}"
        self.files[file_id] = file
        return {"file_id": file_id, "file_unique_id": f"unique-{file_id}", "file_size": len(file.content)}

    def ask(self, kind, content):
        with self.changed:
            query = Query(str(next(self.ids)), kind)
            self.queries[query.id] = query
            query.update = self.updates.push({kind: {"id": query.id} | content})
            return query

    def change_membership(self, chat, user, old, new):
        def member(status):
            return {"user": BOT, "status": status} | ({"until_date": 0} if status == "kicked" else {})

        change = {"old_chat_member": member(old), "new_chat_member": member(new)}
        self.updates.push({"my_chat_member": {"chat": chat.raw, "from": user, "date": int(time.time())} | change})

    def wait(self, condition, what, timeout=None):
        """Return the condition's first true value, or fail the test with what the bot did instead."""
        __tracebackhide__ = True
        with self.changed:
            if found := self.changed.wait_for(condition, self.timeout if timeout is None else timeout):
                return found
            raise AssertionError(
                f"Timed out waiting for {what}.\nViolations: {self.violations}\nLast calls: {self.calls[-5:]}"
            )
