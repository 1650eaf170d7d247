"""The conversation in a terminal. Whoever sits at it is the owner."""

import logging
import string
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count, product
from pathlib import Path
from typing import TextIO

from bot.conversation.events import TERMINAL, Event, File, Press, Text, Upload
from bot.conversation.replies import Attachment, Button, Message, Reply, Toast
from bot.conversation.steps import respond_in_full
from bot.errors import Refusal
from bot.frontends.chores import Chores
from bot.frontends.picture import draw
from bot.services.app import App
from bot.sources.tables import read_bytes
from bot.text import squashed
from bot.wording import say
from storage import members
from storage.database import Transaction
from storage.errors import Unavailable

FILE_ENDINGS = ".csv", ".tsv", ".txt", ".zip", ".xlsx", ".xls", ".json", ".xml"
log = logging.getLogger(__name__)


def _letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(string.ascii_lowercase, repeat=length))


class Terminal:
    def __init__(self, app: App, out: TextIO) -> None:
        self._app, self._out = app, out
        self._keys: dict[str, Button] = {}  # of the latest keyboard, by what is typed to press each
        self._printing = threading.Lock()

    def converse(self) -> None:
        """With a person at the keyboard, and digests and lookups in the background."""
        with suppress(ImportError):
            import readline  # noqa: F401  (it gives `input` editing and a history)
        chores = Chores(self._app, self, terminal=True)
        with self._app.database.read() as db:
            new = members.owner(db) is None
        print(say("terminal.how"), end="\n\n", file=self._out)
        self.hear("/start" if new else "hello")
        chores.start()
        try:
            with suppress(EOFError, KeyboardInterrupt):
                while (line := input("> ")).strip() not in ("/quit", "quit", "exit"):
                    self.hear(line)
        finally:
            chores.stop()

    def follow(self, lines: Iterable[str]) -> None:
        """A script. What the background would do comes before and after it, so that the output has one order."""
        chores = Chores(self._app, self, terminal=True)
        chores.send_digests()
        for line in lines:
            self.hear(line.removeprefix("\ufeff"))
            self._app.library.refresh(only_catalog=True)
        while self._app.settings.wikidata_url and chores.look_up():
            pass

    def hear(self, line: str) -> None:
        if not line.strip():
            return
        try:
            replies = respond_in_full(self._app, self._event(line.strip()), self)
        except Refusal as refusal:
            replies = [Message(0, str(refusal))]
        except Unavailable as error:
            replies = [Message(0, say("terminal.not_saved", cause=error))]
        except Exception:
            log.exception("A message could not be handled")
            replies = [Message(0, say("chat.crashed"))]
        for reply in replies:
            self._print(reply)

    def _event(self, line: str) -> Event:
        name = line.removeprefix("/import ").strip().strip("'\"").replace("\\ ", " ")
        with suppress(OSError, ValueError, RuntimeError):
            if ("." in name or "/" in name) and (path := Path(name).expanduser()).is_file():
                return File(TERMINAL, Upload(path.name, path.stat().st_size, str(path.absolute())))
        if name.lower().endswith(FILE_ENDINGS):
            raise Refusal(say("terminal.no_such_file", name=name))
        named = [button for button in self._keys.values() if squashed(button.label) == squashed(line) != ""]
        by_label = named[0] if len(named) == 1 and line[0].isalnum() and not line[0].isdigit() else None
        button = self._keys.get(line) or by_label
        return Press(TERMINAL, button.data) if button else Text(TERMINAL, line)

    def fetch(self, upload: Upload) -> bytes:
        return read_bytes(Path(upload.reference))

    def progress(self, text: str) -> None:
        print(text, file=sys.stderr)

    def post(self, write: Callable[[Transaction], list[Message]]) -> None:
        with self._app.database.write() as db:
            messages, owner = write(db), members.owner(db)
            chats = (0, owner and owner.account)
        for message in messages:
            if message.chat in chats:
                self._print(message, keep_keys=len(message.buttons) == 1)

    def broadcast(self, take: Callable[[], list[Message] | None]) -> bool:
        messages = take()
        for message in messages or ():
            self._print(message)
        return messages is not None

    def _print(self, reply: Reply, *, keep_keys: bool = False) -> None:
        """With `keep_keys`, a passing remark leaves the buttons that the person is about to press."""
        with self._printing:
            if isinstance(reply, Message):
                file = Attachment("taste.png", draw(reply.chart)) if reply.chart else reply.file
                lines = [
                    reply.text,
                    *([self._saved(file)] if file else []),
                    *([] if keep_keys else self._keyboard(reply)),
                ]
                print("\n".join(lines), end="\n\n", file=self._out, flush=True)
            elif isinstance(reply, Toast) and reply.text:
                print(reply.text, end="\n\n", file=self._out, flush=True)

    def _keyboard(self, message: Message) -> list[str]:
        letters, keys = _letters(), dict[str, Button]()

        def shown(button: Button) -> str:
            if button.url:
                return f"{button.label}: {button.url}"
            key = button.label if button.label.isdecimal() else next(letters)
            keys[key] = button
            return f"[{key}]" if key == button.label else f"[{key}] {button.label}"

        lines = ["  " + "  ".join(map(shown, row)) for row in message.buttons]
        self._keys = keys
        return lines

    def _saved(self, file: Attachment) -> str:
        """Under a name of its own, since an earlier export may be the only copy of something."""
        folder, name = self._app.settings.home / "exports", Path(file.name)
        names = (folder / (f"{name.stem}-{number}{name.suffix}" if number > 1 else name) for number in count(1))
        path = next(path for path in names if not path.exists())
        try:
            folder.mkdir(exist_ok=True)
            path.write_bytes(file.content)
        except OSError as error:
            return say("host.cannot_write", name=path, cause=error.strerror)
        return say("terminal.saved", path=path)
