import os
import select
import subprocess

import pytest

from tests.serving.process import TASTEBUD

pty = pytest.importorskip("pty")


def test_a_person_at_a_keyboard_rates_by_pressing_keys_and_quits(home):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TASTEBUD_HOME": str(home)}
    process = subprocess.Popen(
        [TASTEBUD, "start"], stdin=theirs, stdout=theirs, stderr=theirs, env=environment, cwd=home
    )

    def screen(typed=""):
        os.write(ours, typed.encode())
        shown = b""
        while not shown.endswith(b"> "):
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 65536)
        return shown.decode()

    try:
        assert "BotFather" in screen()
        assert "[10]" in screen("/rate fargo\n")
        assert "Fargo (1996): 8/10" in screen("8\n")
        assert "[b] What should I watch?" in screen("Done\n")
        os.write(ours, b"quit\n")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
