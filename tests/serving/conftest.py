"""A process takes seconds to start, so most tests share one, each with people of its own."""

import shutil
import time
from contextlib import ExitStack, closing

import pytest

from storage import meta
from storage.database import Database
from tests.chat import settings_for
from tests.serving.process import PATIENCE, BotProcess
from tests.stand_in import Telegram


def without_training(home):
    """As if another worker were at it."""
    with closing(Database(settings_for(home).database)) as database, database.write() as db:
        meta.claim(db, "training", time.time(), time.time() + 3600)
    return home


def check_conduct(bot):
    assert bot.telegram.violations == []
    assert bot.telegram.token.partition(":")[2] not in bot.output


@pytest.fixture
def home(home):
    return without_training(home)


@pytest.fixture
def telegram():
    with Telegram(timeout=PATIENCE) as telegram:
        yield telegram


@pytest.fixture
def watched(telegram):
    """Ends a process after the test, and checks how it behaved."""

    def watched(bot):
        ending.callback(check_conduct, bot)
        ending.callback(bot.kill)
        return bot

    with ExitStack() as ending:
        yield watched


@pytest.fixture
def process(telegram, home, watched):
    """Makes one that is not yet started."""
    return lambda **settings: watched(BotProcess(telegram, home, **settings))


@pytest.fixture(scope="session")
def _served(template, tmp_path_factory):
    home = without_training(shutil.copytree(template, tmp_path_factory.mktemp("served") / "home"))
    home.chmod(0o755)
    with Telegram(timeout=PATIENCE) as telegram, BotProcess(telegram, home, access="open") as bot:
        yield bot


@pytest.fixture
def served(_served):
    """An open bot that polls."""
    yield _served
    _served.telegram.heal()
    check_conduct(_served)


@pytest.fixture
def ann(served):
    return served.telegram.user("Ann")
