import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as archive:
        yield archive


def test_the_starter_ships_small_and_with_its_terms(wheel):
    starter = [file for file in wheel.infolist() if "/starter/" in file.filename]
    assert 0 < sum(file.file_size for file in starter) <= 2_000_000
    assert b"GroupLens" in wheel.read("bot/packs/films/starter/TERMS.md")


def test_the_wheel_chats_outside_the_checkout(wheel, home, tmp_path):
    wheel.extractall(site := tmp_path / "site")
    program = "import bot.cli; print(bot.__file__); bot.cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "chat"],
        input="Fargo 8\nwhat should I watch\n",
        cwd=site,
        env=os.environ | {"TASTEBUD_HOME": str(home)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout.startswith(str(site))
    assert "Fargo (1996): 8/10" in done.stdout
    assert "\n5. " in done.stdout
