"""Plain words that stand for a command, or that correct the last score."""

import re

from bot.language.scores import Score, read_score
from bot.language.tokens import BREAK, plain, tokenise

_POLITE = r"(?:(?:please|pls|oops|no|ok|sorry|wait|actually|can you|could you) )*{}(?: please| pls| thanks)?"
_DIGESTS = r"(?: sending)?(?: me| us)?(?: all)?(?: the| my| our| these| those)?(?: daily| weekly| monthly)? digests?"
_ORDERS = {
    ("undo", ""): r"(?:undo(?: that| it| this| the last(?: one)?)?|take that back|scratch that)",
    ("digest", "stop"): rf"(?:(?:stop|cancel|turn off|switch off|no more|unsubscribe from){_DIGESTS}|digests? off)",
    ("digest", "pause"): rf"pause{_DIGESTS}",
    ("digest", "resume"): rf"(?:resume|restart|unpause){_DIGESTS}",
}
_COMMANDS = {command: re.compile(_POLITE.format(words)) for command, words in _ORDERS.items()}
_CORRECTION = re.compile(
    _POLITE.format(
        r"(?:(?:i )?meant?|make (?:that|it)|change (?:that|it) to|(?:that |it )?should (?:be|have been)|actually|sorry)"
        r" (?P<score>.+?)"
    )
)


def _said(text: str) -> str:
    return plain([token for token in tokenise(text) if token.text != BREAK])


def read_command(text: str) -> tuple[str, str] | None:
    """Its name, and the words that follow it."""
    said = _said(text)
    return next((command for command, pattern in _COMMANDS.items() if pattern.fullmatch(said)), None)


def read_correction(text: str) -> Score | None:
    """As in "no I meant 9" and "make that a 7"."""
    match = _CORRECTION.fullmatch(_said(text))
    return read_score(re.sub(r"\*$", " stars", match["score"])) if match else None
