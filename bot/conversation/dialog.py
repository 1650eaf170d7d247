"""Where one person is in one chat. It is stored with every step, so a restart changes nothing."""

import zlib

from pydantic import BaseModel

MOST_NOTES = 60


def number_of(text: str) -> int:
    """Stands for the text on a button, where the text itself might not fit."""
    return zlib.crc32(text.encode()) >> 1


class Awaited(BaseModel):
    """A question that the person's next message may answer."""

    action: str
    numbers: list[int]


class OpenRating(BaseModel):
    item: int
    offers: list[int]  # drawn once, so that the buttons stay put
    given: list[int] = []  # the features scored here, which are all that a group is shown
    unsure: dict[str, float | None] = {}  # typed features that wait for a confirming tap


class Dialog(BaseModel):
    awaited: Awaited | None = None
    notes: dict[int, str] = {}  # texts that buttons refer to
    rating: OpenRating | None = None
    listing: int | None = None  # the latest
    listed_revision: int = 0  # of the person's ratings at that time
    children_at: float = 0.0  # when the latest list for children was shown
    own_age: int | None = None  # of somebody who said that they are not grown up
    last_press: tuple[str, float] = ("", 0.0)

    def keep(self, text: str) -> int:
        number = number_of(text)
        others = [note for note in self.notes.items() if note[0] != number]
        if text:
            self.notes = dict([*others, (number, text)][-MOST_NOTES:])
        return number
