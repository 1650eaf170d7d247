"""What can happen in a chat."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

Id = Annotated[int, Field(gt=-(2**63), lt=2**63)]


@dataclass(frozen=True)
class Origin:
    chat: Id  # below 0 for a group
    account: Id | None  # None for somebody who posts in the group's name
    name: str = ""
    thread: Id | None = None  # a forum's topic
    message: Id | None = None

    @property
    def in_group(self) -> bool:
        return self.chat < 0


TERMINAL = Origin(0, 0)


@dataclass(frozen=True)
class Text:
    origin: Origin
    text: str
    edited: bool = False
    kind: Literal["text"] = "text"


@dataclass(frozen=True)
class Press:
    origin: Origin
    data: str
    query: str = ""
    kind: Literal["press"] = "press"


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    reference: str  # by which the front end fetches it


@dataclass(frozen=True)
class File:
    origin: Origin
    upload: Upload
    kind: Literal["file"] = "file"


@dataclass(frozen=True)
class Search:
    """Typed after the bot's name, in any chat."""

    origin: Origin
    text: str
    query: str
    kind: Literal["search"] = "search"


@dataclass(frozen=True)
class Notice:
    """The bot was added, can no longer write there or in that topic, somebody left, or a sticker or the like came."""

    origin: Origin
    kind: Literal["added", "unreachable", "topic gone", "left", "unsupported"]


@dataclass(frozen=True)
class Migrated:
    origin: Origin
    to: Id
    kind: Literal["migrated"] = "migrated"


Event = Text | Press | File | Search | Notice | Migrated
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])
