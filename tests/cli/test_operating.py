"""The host's commands."""

import io
import logging
import os
import stat
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import pytest

from bot.cli import main
from bot.services.health import STALE_AFTER, Pulse
from bot.services.home import sole_server
from bot.settings import Settings
from storage import queues
from storage.database import Database
from tests.chat import Bot, settings_for
from tests.serving.probes import rows
from tests.stand_in import Telegram

pytestmark = pytest.mark.filterwarnings("ignore:Please use 'Bot")  # pytest undoes the bot's own filter


@pytest.fixture
def telegram():
    with Telegram() as telegram:
        yield telegram


@pytest.fixture
def tastebud(home, telegram, monkeypatch, capsys):
    """Runs a command in this process, and returns its exit code and all that it said."""

    def tastebud(*arguments, **settings):
        with monkeypatch.context() as patch:
            for name, value in ({"home": home, "token": telegram.token, "api_url": telegram.url} | settings).items():
                patch.setenv(f"TASTEBUD_{name.upper()}", str(value))
            patch.setattr(sys, "argv", ["tastebud", *map(str, arguments)])
            with pytest.raises(SystemExit) as ending:
                main()
        code, said = ending.value.code, "".join(capsys.readouterr())
        code, said = (1, said + code) if isinstance(code, str) else (int(code or 0), said)
        assert telegram.token.partition(":")[2] not in said
        return code, said

    monkeypatch.chdir(home.parent)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(logging.root, "handlers", [])
    umask = os.umask(0o022)
    yield tastebud
    os.umask(umask)


def test_setup_asks_for_the_token_checks_it_and_keeps_it(tastebud, telegram, home, monkeypatch):
    kept = home.parent / ".env"
    monkeypatch.setattr("sys.stdin", io.StringIO(f"1:mistyped\n {telegram.token} \n"))
    code, said = tastebud("setup", token="")
    assert (code, "@BotFather" in said.splitlines()[-1], kept.exists()) == (1, True, False)

    code, said = tastebud("setup", token="")
    assert (code, f"@{telegram.username} is ready" in said) == (0, True)
    assert (kept.read_text(), stat.S_IMODE(kept.stat().st_mode)) == (f"TASTEBUD_TOKEN={telegram.token}\n", 0o600)
    assert "recommend" in telegram.commands["default"]


def test_doctor_finds_a_stray_webhook_and_setup_drops_it(tastebud, telegram):
    httpx.post(f"{telegram.url}/bot{telegram.token}/setWebhook", data={"url": "http://127.0.0.1:9"}, trust_env=False)
    code, said = tastebud("doctor")
    assert (code, "FAIL Telegram: A webhook is set" in said) == (1, True)
    tastebud("setup", "--drop-webhook")
    code, said = tastebud("doctor")
    assert (code, [line[:2] for line in said.splitlines()]) == (0, ["ok"] * 5)


def test_doctor_names_each_fault(tastebud, telegram, home):
    (home / "tastebud.db").write_bytes(b"damaged" * 1000)
    telegram.fail("getMe", 502, reason=f"no route to /bot{telegram.token}/getMe")
    code, said = tastebud("doctor")
    assert code == 1
    assert "FAIL Database: it is damaged" in said
    assert "FAIL Telegram: Cannot reach Telegram" in said


def test_health_fails_when_updates_have_stopped(tastebud, home):
    assert tastebud("health")[0] == 1
    Pulse(settings_for(home)).beat()
    assert tastebud("health")[0] == 0
    os.utime(home / "pulse", (0, time.time() - STALE_AFTER))
    assert tastebud("health")[0] == 1


def test_backup_and_restore(tastebud, home):
    with closing(Bot(home)) as bot:
        bot.terminal().say("Fargo 8")
        path = tastebud("backup")[1].split()[-1]
        bot.terminal().say("/undo")
    assert path in tastebud("restore")[1]
    with sole_server(settings_for(home)):
        assert "Stop that first" in tastebud("restore", path)[1]
    assert tastebud("restore", path)[0] == 0
    assert rows(settings_for(home).database, "SELECT overall FROM rating") == [(8,)]


def test_one_command_moves_a_bot_to_postgresql(tastebud, home, postgres):
    with closing(Bot(home)) as bot:
        bot.terminal().say("Fargo 8")
    assert "with 1 rating." in tastebud("move", postgres)[1]
    code, said = tastebud("doctor", database_url=postgres)
    assert (code, "postgresql; people 1, ratings 1" in said, "Model: sound" in said) == (0, True, True)

    with closing(Database(postgres)) as database, database.write() as db:
        queues.heartbeat(db, "a worker", datetime.now(UTC) + timedelta(hours=1), None)
    assert "Stop that first" in tastebud("restore", "any.db", database_url=postgres)[1]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"home": "home/tastebud.db/below-a-file"}, "Set TASTEBUD_HOME to a folder that you can write to"),
        ({"token": ""}, "@BotFather"),
        ({"access": "everybody"}, "TASTEBUD_ACCESS is not valid"),
        ({"api_url": "localhost"}, "must start with http"),
        ({"database_url": "mysql://me:hunter2@127.0.0.1:9/films"}, "not the URL of a SQLite file or a PostgreSQL"),
        ({"database_url": "postgresql://me:hunter2@127.0.0.1:9/films"}, "Cannot use the database"),
    ],
)
def test_a_bad_setting_gets_advice(tastebud, settings, advice, monkeypatch):
    monkeypatch.setattr(sys, "setswitchinterval", lambda _: None)
    code, said = tastebud("serve", **settings)
    assert (code, advice in said, "hunter2" in said) == (1, True, False)


def test_the_manual_names_every_setting():
    manual = (Path(__file__).parents[2] / "docs" / "operating.md").read_text("utf-8")
    assert [name for name in Settings.model_fields if f"`TASTEBUD_{name.upper()}`" not in manual] == []


def test_features_are_merged_and_parted_again_with_no_score_lost(tastebud, bot):
    ann = bot.person("Ann")
    ann.say("Fargo 8, snowbound 9")
    assert "snowbound" in tastebud("features")[1]
    assert not tastebud("features", "merge", "snowbound", "atmospheric")[0]
    assert ann.export()[0]["features"] == "atmospheric=9"
    assert not tastebud("features", "undo")[0]
    assert ann.export()[0]["features"] == "snowbound=9"
    assert tastebud("features", "hide", "no such thing")[0]
