"""In a transcript, `>` is typed, `!` must not be in the answer, and other lines must be in it, in their order."""

import io
import re
from pathlib import Path

import pytest

from bot.conversation import router
from bot.frontends.terminal import Terminal

TRANSCRIPTS = sorted(Path(__file__).with_name("transcripts").glob("*.txt"))


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.stem)
def test_transcript(bot, path):
    terminal = Terminal(bot.app, out := io.StringIO())
    for exchange in re.split(r"^> ", path.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
        typed, *expected = exchange.splitlines()
        start = out.tell()
        terminal.hear(typed)
        rest = answer = out.getvalue()[start:]
        assert "went wrong" not in answer
        for line in expected:
            if line.startswith("! "):
                assert line[2:] not in answer
            else:
                assert line in rest, f"after {typed!r}"
                rest = rest.partition(line)[2]


def test_every_command_is_in_a_transcript(open_bot):
    typed = {name for path in TRANSCRIPTS for name in re.findall(r"^> /(\w+)", path.read_text("utf-8"), re.MULTILINE)}
    assert typed >= router.menu(open_bot.app.library.current.shelf.catalog.domain, owner=True).keys()
