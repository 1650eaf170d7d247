"""What the bot can do in answer. All text is plain: emphasis travels beside it, so nothing needs escaping."""

from dataclasses import dataclass, field

from pydantic import ConfigDict, TypeAdapter

from bot.services.taste import Taste

LONGEST_TEXT, LONGEST_CAPTION, LONGEST_TOAST = 4096, 1024, 200  # in UTF-16 units


@dataclass(frozen=True)
class Button:
    label: str
    data: str = ""
    url: str = ""


Keyboard = list[list[Button]]


@dataclass(frozen=True)
class Attachment:
    name: str
    content: bytes


@dataclass(frozen=True)
class Chart:
    title: str
    taste: Taste


@dataclass(frozen=True)
class Message:
    __pydantic_config__ = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    chat: int
    text: str
    buttons: Keyboard = field(default_factory=list)
    bold: list[str] = field(default_factory=list)  # parts of the text, in order
    thread: int | None = None
    replaces: int | None = None  # the message to edit
    preview: str = ""  # a page whose picture is shown
    file: Attachment | None = None
    chart: Chart | None = None


@dataclass(frozen=True)
class Toast:
    """Seen only by whoever pressed the button."""

    query: str
    text: str = ""


@dataclass(frozen=True)
class Results:
    query: str
    cards: list[Message]


@dataclass(frozen=True)
class Leave:
    chat: int
    goodbye: str


Reply = Message | Toast | Results | Leave
MESSAGE = TypeAdapter(Message)


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def fitted(text: str, longest: int) -> str:
    if units(text) <= longest:
        return text
    return text.encode("utf-16-le")[: 2 * (longest - 1)].decode("utf-16-le", errors="ignore") + "…"


def in_rows(buttons: list[Button], width: int) -> Keyboard:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]
