"""One step of a conversation: who is speaking, what the bot knows, and the replies so far."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, Protocol

from bot.conversation.dialog import Awaited, Dialog, number_of
from bot.conversation.events import Origin, Upload
from bot.conversation.payloads import ANYBODY, Payload
from bot.conversation.replies import LONGEST_TEXT, LONGEST_TOAST, Button, Keyboard, Message, Reply, Toast, fitted
from bot.domain import Domain
from bot.errors import Refusal
from bot.services.app import App
from bot.services.catalog import Catalog
from bot.services.knowledge import Knowledge, Words
from bot.services.person import Person
from bot.text import shortened
from storage import items, members
from storage.database import Transaction
from storage.tables import Group, Item, Member

LONGEST_LABEL = 60


class Courier(Protocol):
    """What slow work needs of the front end."""

    def fetch(self, upload: Upload) -> bytes: ...

    def progress(self, text: str) -> None: ...


class Slow(Exception):
    """The step needs work that must hold no lock. It is rolled back, and starts again when the work is done."""

    def __init__(self, work: Callable[[Courier], object]) -> None:
        self._work = work

    def run(self, courier: Courier) -> Future[Any]:
        done = Future[Any]()
        try:
            done.set_result(self._work(courier))
        except Exception as error:  # The step meets it when it starts again.
            done.set_exception(error)
        return done


@dataclass
class Turn:
    app: App
    db: Transaction
    origin: Origin
    known: Member | None  # None where nobody in particular is speaking
    group: Group | None = None
    query: str | None = None  # of the button that was pressed
    replaces: int | None = None  # the message that `show` edits
    source: str = ""  # the typed message, as the undo log names it
    done: Future[Any] | None = None
    replies: list[Reply] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.now: datetime = self.app.clock()
        self.knowledge: Knowledge = self.app.library.current
        self.catalog: Catalog = self.knowledge.shelf.catalog
        self.domain: Domain = self.catalog.domain
        self.say = self.domain.say

    @property
    def member(self) -> Member:
        if self.known is None:
            raise self.refusal("groups.anonymous")
        return self.known

    @property
    def party(self) -> Group:
        if self.group is None:
            raise self.refusal("groups.only_in_groups")
        return self.group

    @cached_property
    def words(self) -> Words:
        return self.app.library.words(self.db, self.knowledge.shelf)

    def person(self, member: Member | None = None) -> Person:
        return self.app.person(self.db, member or self.member, self.catalog, self.words.vocabulary)

    def refusal(self, key: str, **values: object) -> Refusal:
        return Refusal(self.say(key, **values))

    def outside[Value](self, work: Callable[[Courier], Value]) -> Value:
        if self.done is None:
            raise Slow(work)
        result: Value = self.done.result()
        return result

    def item(self, item_id: int) -> Item:
        """Somebody else's own entry does not exist for this person."""
        item = items.get(self.db, item_id)
        if item is None or item.member_id not in (None, self.known and self.known.id):
            raise self.refusal("chat.stale")
        return item

    def title(self, item_id: int) -> str:
        if item_id < self.catalog.blank and self.catalog.listed[item_id]:
            return self.catalog.name(item_id)
        return self.item(item_id).name

    @cached_property
    def _stored_dialog(self) -> str:
        return members.dialog(self.db, self.member.id, self.origin.chat) or "{}"

    @cached_property
    def dialog(self) -> Dialog:
        return Dialog.model_validate_json(self._stored_dialog)

    def save_dialog(self) -> None:
        used = self.known and "dialog" in vars(self)
        if used and (state := self.dialog.model_dump_json(exclude_defaults=True)) != self._stored_dialog:
            members.put_dialog(self.db, self.member.id, self.origin.chat, state, self.now)

    def expect(self, action: str, *numbers: int) -> None:
        self.dialog.awaited = Awaited(action=action, numbers=list(numbers))

    def kept(self, number: int) -> str:
        """The text or context that a button refers to."""
        if not number or number in self.dialog.notes:
            return self.dialog.notes.get(number, "")
        for name in self.person().contexts:
            if number_of(name) == number:
                return name
        raise self.refusal("chat.stale")

    def button(self, label: str, action: str, *numbers: int, anybody: bool = False) -> Button:
        """An action that starts with `+` answers in a new message."""
        member = ANYBODY if anybody or not self.known else self.known.id
        payload = Payload(action.removeprefix("+"), member, numbers, anew=action.startswith("+"))
        return Button(shortened(label, LONGEST_LABEL), str(payload))

    def key(self, label: str, action: str, *numbers: int, anybody: bool = False) -> Button:
        """A button with one of the fixed labels."""
        return self.button(self.say(f"buttons.{label}"), action, *numbers, anybody=anybody)

    def show(self, text: str, buttons: Keyboard | None = None, bold: Sequence[str] = (), **extras: Any) -> None:
        """In place of the message whose button was pressed, or else as a new one."""
        rows, chat, thread = list(filter(None, buttons or ())), self.origin.chat, self.origin.thread
        self.replies.append(
            Message(chat, fitted(text, LONGEST_TEXT), rows, list(bold), thread, self.replaces, **extras)
        )
        self.replaces = None

    def toast(self, text: str) -> None:
        """Passes by itself after a press. After typed text it is an ordinary message."""
        if self.query is None:
            self.show(text)
        else:
            self.replies.append(Toast(self.query, fitted(text, LONGEST_TOAST)))

    def in_private(self) -> Turn:
        """The same person in their own chat, adding to the same replies."""
        account = self.member.account or 0
        return replace(self, origin=Origin(account, account), group=None, replaces=None)
