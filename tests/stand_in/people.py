"""The people and groups that a test plays."""

import re

from tests.stand_in.records import File
from tests.stand_in.rules import units
from tests.stand_in.world import BOT

ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
COMMAND = re.compile(r"/\w{1,64}(?:@(\w+))?", re.ASCII)


class Reader:
    """What the bot has shown in one chat. Everyone in a group shares one reading position."""

    def __init__(self, world, chat):
        self._world, self._chat = world, chat

    @property
    def chat_id(self):
        return self._chat.id

    @property
    def history(self):
        """Every message that the bot sent or edited here, in order."""
        return list(self._chat.shown)

    @property
    def messages(self):
        """The bot's messages as they stand now."""
        with self._world.changed:
            return [message for message in self._chat.messages.values() if message and message.raw["from"] == BOT]

    @property
    def last(self):
        return self._chat.shown[-1]

    def next(self, containing="", *, timeout=None):
        """Wait for the next unread message or edit that contains this text, and read up to it."""
        __tracebackhide__ = True
        chat = self._chat

        def read_on():
            while chat.read < len(chat.shown):
                chat.read += 1
                if containing in chat.shown[chat.read - 1].text:
                    return chat.shown[chat.read - 1]
            return None

        return self._world.wait(read_on, f"a message with {containing!r} in chat {chat.id}", timeout)

    def delete(self, message):
        with self._world.changed:
            self._chat.messages[message.id] = None

    def _catch_up(self):
        with self._world.changed:
            self._chat.read = len(self._chat.shown)


class Person(Reader):
    """Someone in one chat: their private chat with the bot, or a group by way of `within`."""

    def __init__(self, world, chat, user, thread=None, anonymous=False):
        super().__init__(world, chat)
        self.user, self.id, self.name = user, user["id"], user["first_name"]
        self._thread, self._anonymous = thread, anonymous

    def within(self, group, *, topic=None, anonymous=False):
        return Person(self._world, group._chat, self.user, topic, anonymous)

    def say(self, text, *, reply_to=None):
        """Send a text and return what the bot next sends or edits."""
        return self._exchange(_text(text), reply_to)

    def send_sticker(self):
        shape = {"type": "regular", "width": 512, "height": 512, "is_animated": False, "is_video": False}
        return self._exchange({"sticker": self._world.keep(File("sticker.webp", b"RIFF")) | shape})

    def send_file(self, name, content, *, caption=None, reply_to=None):
        return self._exchange(self._document(name, content, caption), reply_to)

    def post(self, text, *, reply_to=None):
        """Send a text without waiting. Returns the update, or None if the bot may not see it."""
        return self.post_raw(_text(text), reply_to=reply_to)

    def post_file(self, name, content, *, caption=None, reply_to=None):
        return self.post_raw(self._document(name, content, caption), reply_to=reply_to)

    def post_raw(self, content, *, reply_to=None):
        """Send a message with any fields, such as {"location": ...}, without waiting."""
        sender, signature = (ANONYMOUS_ADMIN, {"sender_chat": self._chat.raw}) if self._anonymous else (self.user, {})
        with self._world.changed:
            if self.chat_id == self.id:
                self._chat.barrier = None
            # In a forum topic, a message that answers nothing arrives as a reply to the topic's first message.
            parent = reply_to or self._chat.messages.get(self._thread)
            return self._deliver("message", self._chat.add(sender, content | signature, self._thread, parent))

    def edit(self, text, update=None):
        """Edit the message of an update from `post`, or else this person's latest, without waiting."""
        with self._world.changed:
            own = [message for message in self._chat.messages.values() if message and message.raw["from"] == self.user]
            message = self._chat.messages[update["message"]["message_id"]] if update else own[-1]
            return self._deliver("edited_message", self._chat.rewrite(message, _text(text)))

    def tap(self, label=None, on=None, *, data=None):
        """Press a button and wait for the callback answer; `next` then gives what the press brought about."""
        __tracebackhide__ = True
        self._catch_up()
        return self._answered(self.press(label, on, data=data))

    def choose(self, label=None, on=None, *, data=None):
        """Tap, and return what the bot next sends or edits."""
        __tracebackhide__ = True
        self.tap(label, on, data=data)
        return self.next()

    def press(self, label=None, on=None, *, data=None):
        """Press by label, or with any payload, without waiting. An old `on` presses the button that it had then."""
        with self._world.changed:
            on = on or self._latest_keyboard()
            payload = on.button(label).data if data is None else data
            assert payload is not None, f"{label!r} is a link, which sends the bot nothing"
            current = self._chat.messages[on.id]
            message = current.raw if current else {"chat": self._chat.raw, "message_id": on.id, "date": 0}
            content = {"from": self.user, "chat_instance": str(self.chat_id), "message": message, "data": payload}
            return self._world.ask("callback_query", content)

    def inline(self, text, *, offset="", wait=True):
        query = self._world.ask("inline_query", {"from": self.user, "query": text, "offset": offset})
        return self._answered(query) if wait else query

    def block(self, *, notify=True):
        with self._world.changed:
            self._chat.bar(403, "bot was blocked by the user")
            if notify:
                self._world.change_membership(self._chat, self.user, "member", "kicked")

    def unblock(self):
        with self._world.changed:
            self._chat.barrier = None
            self._world.change_membership(self._chat, self.user, "kicked", "member")

    def _exchange(self, content, reply_to=None):
        __tracebackhide__ = True
        self._catch_up()
        assert self.post_raw(content, reply_to=reply_to), "The bot cannot see this: it is absent, or in privacy mode"
        return self.next()

    def _answered(self, query):
        __tracebackhide__ = True
        self._world.wait(lambda: query.answer is not None, f"the answer to {query.update}")
        return query

    def _latest_keyboard(self):
        assert self._chat.shown, "The bot has sent nothing here to press"
        current = (self._chat.messages[message.id] for message in reversed(self._chat.shown))
        return next((message for message in current if message and message.buttons), self.last)

    def _document(self, name, content, caption):
        document = {"document": self._world.keep(File(name, content)) | {"file_name": name}}
        return document | _text(caption, "caption", "caption_entities") if caption else document

    def _deliver(self, kind, message):
        if self._chat.barrier or (self._chat.privacy and not self._meant_for_bot(message)):
            return None
        return self._world.updates.push({kind: message.raw})

    def _meant_for_bot(self, message):
        if message.raw.get("reply_to_message", {}).get("from") == BOT:
            return True
        if command := COMMAND.match(message.text):
            # A bare command goes to the bot that posted last.
            return command[1].lower() == BOT["username"] if command[1] else bool(self._chat.shown)
        return False


class Group(Reader):
    def __init__(self, world, chat, creator):
        super().__init__(world, chat)
        self._creator = creator

    @property
    def id(self):
        return self.chat_id

    @property
    def has_bot(self):
        return self._chat.barrier is None

    def add_bot(self, by=None):
        user = (by or self._creator).user
        with self._world.changed:
            self._chat.barrier = None
            self._world.change_membership(self._chat, user, "left", "member")
            self._announce(user, new_chat_members=[BOT])

    def remove_bot(self, by=None, *, notify=True):
        with self._world.changed:
            self._chat.bar(403, f"bot was kicked from the {self._chat.raw['type']} chat")
            if notify:
                self._world.change_membership(self._chat, (by or self._creator).user, "member", "kicked")

    def join(self, person):
        self._announce(person.user, new_chat_members=[person.user])

    def leave(self, person):
        self._announce(person.user, left_chat_member=person.user)

    def topic(self, name):
        """Open a forum topic and return its thread id."""
        assert self._chat.raw.get("is_forum"), "Only a forum has topics"
        with self._world.changed:
            thread = len(self._chat.messages) + 1
            self._chat.topics[thread] = True
            self._announce(self._creator.user, thread, forum_topic_created={"name": name, "icon_color": 0x6FB9F0})
            return thread

    def delete_topic(self, thread):
        self._chat.topics[thread] = False

    def migrate(self, by=None, *, notify=True):
        """Become a supergroup, which is returned. This group keeps the old id, to which the bot can no longer send."""
        old, user = self._chat, (by or self._creator).user
        with self._world.changed:
            raw = old.raw | {"id": -(10**12) - next(self._world.ids), "type": "supergroup"}
            successor = Group(self._world, self._world.open_chat(raw, old.barrier), self._creator)
            successor._chat.privacy = old.privacy
            if notify:
                if by:  # The hardest order: the bot first hears that this person has added it to an unknown chat.
                    self._world.change_membership(successor._chat, user, "left", "member")
                self._announce(user, migrate_to_chat_id=successor.id)
                successor._announce(user, migrate_from_chat_id=old.id)
            old.bar(400, "group chat was upgraded to a supergroup chat", migrate_to_chat_id=successor.id)
            return successor

    def _announce(self, user, thread=None, **content):
        with self._world.changed:
            message = self._chat.add(user, content, thread)
            if self.has_bot:
                self._world.updates.push({"message": message.raw})


def _text(text, field="text", entities_field="entities"):
    if command := COMMAND.match(text):
        return {field: text, entities_field: [{"type": "bot_command", "offset": 0, "length": units(command[0])}]}
    return {field: text}
