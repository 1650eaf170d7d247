"""What a test reads back: messages, answers and the log of calls."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Button(NamedTuple):
    label: str
    data: str | None
    url: str | None


@dataclass(frozen=True)
class File:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True, repr=False)
class Message:
    """A message as it stood at one moment. `raw` is its Bot API form and `at` is on time.monotonic's scale."""

    raw: dict
    at: float
    document: File | None = None
    photo: File | None = None

    @property
    def id(self):
        return self.raw["message_id"]

    @property
    def text(self):
        return self.raw.get("text", self.raw.get("caption", ""))

    @property
    def entities(self):
        return self.raw.get("entities", self.raw.get("caption_entities", []))

    @property
    def thread(self):
        return self.raw.get("message_thread_id")

    @property
    def edited(self):
        return "edit_date" in self.raw

    @property
    def reply_to(self):
        return self.raw.get("reply_to_message", {}).get("message_id")

    @property
    def keyboard(self):
        rows = self.raw.get("reply_markup", {}).get("inline_keyboard", [])
        return [[Button(key["text"], key.get("callback_data"), key.get("url")) for key in row] for row in rows]

    @property
    def buttons(self):
        """The labels, in reading order."""
        return [button.label for row in self.keyboard for button in row]

    def button(self, label):
        """The button with this label, or else the only one whose label contains it."""
        buttons = [button for row in self.keyboard for button in row]
        found = [b for b in buttons if b.label == label] or [b for b in buttons if label in b.label]
        assert len(found) == 1, f"{len(found)} buttons match {label!r} on {self}"
        return found[0]

    def __repr__(self):
        return f"Message({self.id}, {self.text!r}, buttons={self.buttons})"


@dataclass
class Query:
    """A button press or an inline query. `answer` holds the parameters that the bot answered with."""

    id: str
    kind: str
    update: dict = field(default_factory=dict, repr=False)
    answer: dict | None = None
    expired: bool = False
    repeated: bool = False

    @property
    def text(self):
        return self.answer.get("text", "")

    @property
    def alert(self):
        return self.answer.get("show_alert", False)

    @property
    def results(self):
        return self.answer["results"]


@dataclass
class Call:
    """One request, logged on arrival. `status` stays None while it is open, and when it got no answer."""

    method: str
    parameters: dict
    at: float
    status: int | None = None
    error: str | None = None
