"""Every table. Whatever belongs to a person points at `member` and goes when that row does."""

from datetime import date, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, BigInteger, CheckConstraint, Index, Integer, LargeBinary, String, UniqueConstraint, text
from sqlmodel import Field, SQLModel

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_name)s",
    "ck": "ck_%(table_name)s_%(constraint_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}
NEVER_REUSE_IDS = {"sqlite_autoincrement": True}  # Old buttons carry ids.


def _id() -> Any:
    return Field(default=None, primary_key=True)


def _long_id() -> Any:
    return Field(default=None, primary_key=True, sa_type=BigInteger().with_variant(Integer, "sqlite"))


def _part_of(table: str, *, key: bool = False, optional: bool = False) -> Any:
    default: dict[str, Any] = {"default": None} if optional else {}
    return Field(foreign_key=f"{table}.id", ondelete="CASCADE", primary_key=key, index=True, **default)


def _telegram_id(**options: Any) -> Any:
    return Field(sa_type=BigInteger, **options)


def _json(empty: type) -> Any:
    return Field(default_factory=empty, sa_type=JSON)


def dated(title: str, year: int | None) -> str:
    return f"{title} ({year})" if year else title


class Role(StrEnum):
    OWNER = "owner"
    MEMBER = "member"
    GUEST = "guest"  # met in a member's group, and served only there
    REMOVED = "removed"


class MarkKind(StrEnum):
    SEEN = "seen"
    WATCHLIST = "watchlist"
    DISMISSED = "dismissed"
    NOT_FOR_KIDS = "not_for_kids"


class FeatureKind(StrEnum):
    CRITERION = "criterion"  # applies to every item
    GENRE = "genre"
    LABEL = "label"  # from the catalogue
    OWN = "own"  # typed by a member


class Meta(SQLModel, table=True):
    key: str = Field(primary_key=True)
    value: str


class Blob(SQLModel, table=True):
    name: str = Field(primary_key=True)
    data: bytes = Field(sa_type=LargeBinary)


class Member(SQLModel, table=True):
    __table_args__ = NEVER_REUSE_IDS
    id: int = _id()
    account: int | None = _telegram_id(default=None, unique=True)  # None: the owner, so far only in the terminal
    name: str = ""
    role: Role = Field(sa_type=String)
    zone: str = ""
    child_age: int | None = None
    revision: int = 0  # changes whenever their ratings or marks do
    joined_at: datetime


class Invite(SQLModel, table=True):
    fingerprint: str = Field(primary_key=True)  # of the code, which is not stored
    role: Role = Field(sa_type=String)
    expires_at: datetime


class Item(SQLModel, table=True):
    __table_args__ = NEVER_REUSE_IDS
    id: int = _id()
    title: str
    name_key: str = Field(index=True)
    year: int | None = None
    age: int | None = None
    minutes: int | None = None
    seen: int | None = None
    liked: int | None = None
    aliases: list[str] = _json(list)
    genres: list[int] = _json(list)  # feature ids
    labels: dict[str, float] = _json(dict)  # feature id to strength
    facts: dict[str, list[str]] = _json(dict)
    member_id: int | None = _part_of("member", optional=True)  # whose own entry it is, until it is confirmed
    merged_into: int | None = _part_of("item", optional=True)

    @property
    def name(self) -> str:
        return dated(self.title, self.year)


class ItemKey(SQLModel, table=True):
    key: str = Field(primary_key=True)
    item_id: int = _part_of("item")


class Feature(SQLModel, table=True):
    __table_args__ = NEVER_REUSE_IDS
    id: int = _id()
    name: str
    key: str = Field(unique=True)
    kind: FeatureKind = Field(sa_type=String)
    hidden: bool = False
    member_id: int | None = _part_of("member", optional=True)  # who typed it, until a second person uses it
    merged_into: int | None = _part_of("feature", optional=True)  # a synonym; its scores stay as they were given


class Rating(SQLModel, table=True):
    __table_args__ = (
        UniqueConstraint("member_id", "item_id", "context"),
        CheckConstraint("overall BETWEEN 1 AND 10", name="scale"),
    )
    id: int = _id()
    member_id: int = _part_of("member")
    item_id: int = _part_of("item")
    context: str = ""
    overall: float
    features: dict[str, float] = _json(dict)  # feature id to score
    rated_at: datetime


class Mark(SQLModel, table=True):
    member_id: int = _part_of("member", key=True)
    item_id: int = _part_of("item", key=True)
    kind: MarkKind = Field(sa_type=String, primary_key=True)
    marked_at: datetime


class Change(SQLModel, table=True):
    """What a person's ratings and marks of some items were before a change, for undo."""

    __table_args__ = NEVER_REUSE_IDS
    id: int = _id()
    member_id: int = _part_of("member")
    source: str = ""  # the message that made it, so that editing the message can correct it
    before: dict[str, Any] = _json(dict)
    made_at: datetime


class Doubt(SQLModel, table=True):
    """An imported row that waits for a tap."""

    __table_args__ = NEVER_REUSE_IDS
    id: int = _id()
    member_id: int = _part_of("member")
    change_id: int | None = _part_of("change", optional=True)
    record: str
    candidates: list[int] = _json(list)


class Lookup(SQLModel, table=True):
    """A typed title that waits to be looked up."""

    item_id: int = _part_of("item", key=True)
    member_id: int = _part_of("member")
    due_at: datetime
    attempts: int = 0


class Dialog(SQLModel, table=True):
    member_id: int = _part_of("member", key=True)
    chat: int = _telegram_id(primary_key=True)
    state: str
    updated_at: datetime


class Group(SQLModel, table=True):
    __tablename__ = "group_chat"
    id: int = _id()
    chat: int = _telegram_id(unique=True)
    zone: str = ""


class Presence(SQLModel, table=True):
    group_id: int = _part_of("group_chat", key=True)
    member_id: int = _part_of("member", key=True)
    losses: float = 0  # how far they have lost out on past nights


class Digest(SQLModel, table=True):
    __table_args__ = NEVER_REUSE_IDS
    id: int = _id()
    member_id: int | None = _part_of("member", optional=True)
    group_id: int | None = _part_of("group_chat", optional=True)
    thread: int | None = _telegram_id(default=None)
    period: str
    day: int  # of the week, Monday being 0, or of the month
    minute: int  # of the local day
    request: str = ""
    due_at: datetime | None = Field(default=None, index=True)  # None while paused
    sent_on: date | None = None
    unanswered: int = 0
    recent: list[int] = _json(list)  # items, newest first


class Listing(SQLModel, table=True):
    """One list of suggestions, which its buttons refer to. A group's list is a movie night."""

    __table_args__ = NEVER_REUSE_IDS
    id: int = _id()
    member_id: int | None = _part_of("member", optional=True)
    group_id: int | None = _part_of("group_chat", optional=True)
    thread: int | None = _telegram_id(default=None)
    digest_id: int | None = None
    request: str
    items: list[int] = _json(list)
    passed: list[int] = _json(list)  # shown before, or turned down
    winner: int | None = None
    follow_up_at: datetime | None = Field(default=None, index=True)
    made_at: datetime


class Attendance(SQLModel, table=True):
    listing_id: int = _part_of("listing", key=True)
    member_id: int = _part_of("member", key=True)
    vote: int | None = None


class MatchOffer(SQLModel, table=True):
    """One person's consent to compare tastes with whoever accepts in this group."""

    __table_args__ = NEVER_REUSE_IDS
    id: int = _id()
    member_id: int = _part_of("member")
    group_id: int = _part_of("group_chat")


class Incoming(SQLModel, table=True):
    __tablename__ = "inbox"
    __table_args__ = (
        Index(
            "ix_inbox_lane",
            "lane",
            "id",
            sqlite_where=text("lane IS NOT NULL"),
            postgresql_where=text("lane IS NOT NULL"),
        ),
    )
    id: int = _long_id()
    update_id: int = _telegram_id(unique=True)
    lane: int | None = _telegram_id(default=None)  # whose it is; None once handled, when only the update id is kept
    event: str | None = None
    attempts: int = 0  # at its slow work
    worker: str | None = None  # that began the latest of them
    received_at: datetime = Field(index=True)


class Outgoing(SQLModel, table=True):
    __tablename__ = "outbox"
    __table_args__ = NEVER_REUSE_IDS
    id: int = _long_id()
    chat: int = _telegram_id(index=True)
    account: int | None = _telegram_id(default=None)  # whom it answers, in whichever chat
    worker: str
    message: str


class Worker(SQLModel, table=True):
    name: str = Field(primary_key=True)
    seen_at: datetime
