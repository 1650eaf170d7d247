"""What a button carries: `version:action:member:numbers`. It comes back from a device, so it is untrusted."""

import re
from dataclasses import dataclass
from typing import Self

VERSION = 1
ANYBODY = 0
_FORM = re.compile(rf"{VERSION}:(\+?)([a-z]+)((?::[0-9]{{1,10}})+)")


@dataclass(frozen=True)
class Payload:
    action: str
    member: int  # who may press it
    numbers: tuple[int, ...]
    anew: bool = False  # the answer is a new message, and the one with the button stays

    def __str__(self) -> str:
        return ":".join(map(str, (VERSION, "+" * self.anew + self.action, self.member, *self.numbers)))

    @classmethod
    def parse(cls, data: str) -> Self | None:
        if not (match := _FORM.fullmatch(data)):
            return None
        member, *numbers = map(int, match[3][1:].split(":"))
        return cls(match[2], member, tuple(numbers), bool(match[1])) if max([member, *numbers]) < 2**31 else None
