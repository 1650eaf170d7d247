"""Data folders and databases. Nothing here can reach Telegram, Wikidata or MovieLens."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import gc
import secrets
import shutil
from contextlib import closing

import psycopg
import pytest
from filelock import FileLock
from hypothesis import settings as hypothesis_settings

from bot.services import model_store
from bot.services.app import App
from bot.services.backups import move
from bot.settings import Settings
from storage.database import Database
from tests.chat import Bot, settings_for

POSTGRES = os.environ.get("TASTEBUD_TEST_POSTGRES", "")

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_finish():
    """Walking the imported libraries for garbage takes nearly a tenth of the suite's time."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(autouse=True, scope="session")
def no_outside_settings(tmp_path_factory):
    """The developer's own environment and .env are not to be read by the code under test."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("TASTEBUD_")]:
            patch.delenv(name)
        for name in "TOKEN", "DATABASE_URL", "WIKIDATA_URL", "WEBHOOK_URL":
            patch.setenv(f"TASTEBUD_{name}", "")
        patch.setenv("TASTEBUD_API_URL", "http://127.0.0.1:9")
        patch.setenv("TASTEBUD_HOME", str(tmp_path_factory.mktemp("default-home")))
        patch.setitem(Settings.model_config, "env_file", None)
        yield


@pytest.fixture(scope="session")
def template(tmp_path_factory, worker_id):
    """A data folder after its first start, made once for all workers."""
    root = tmp_path_factory.getbasetemp()
    folder = (root if worker_id == "master" else root.parent) / "template"
    with FileLock(f"{folder}.lock"):
        if not (folder / model_store.FILE).exists():
            App.open(settings_for(folder)).database.close()
    return folder


@pytest.fixture
def home(template, tmp_path):
    return shutil.copytree(template, tmp_path / "home")


@pytest.fixture
def postgres():
    """The URL of a new, empty database."""
    if not POSTGRES:
        pytest.skip("no PostgreSQL: set TASTEBUD_TEST_POSTGRES to a server's URL, as .ci/run does")
    name = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield f"{POSTGRES.rpartition('/')[0]}/{name}"
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def moved_to_postgres(home, postgres):
    """The URL of a database that holds what `home` does."""
    with closing(Database(settings_for(home).database)) as database:
        move(database, postgres, settings_for(home))
    return postgres


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """For TASTEBUD_DATABASE_URL, beside `home`."""
    return request.getfixturevalue("moved_to_postgres") if request.param == "postgres" else ""


@pytest.fixture(scope="session")
def _open_bot(template, tmp_path_factory):
    with closing(Bot(shutil.copytree(template, tmp_path_factory.mktemp("open") / "home"), access="open")) as bot:
        yield bot


@pytest.fixture
def open_bot(_open_bot):
    """Shared by many tests, each with people of its own. It never learns from them, as nothing refreshes it."""
    _open_bot.clock.reset()
    return _open_bot


@pytest.fixture
def ann(open_bot):
    return open_bot.person("Ann")


@pytest.fixture
def bot(home):
    """A private bot of this test's own."""
    with closing(Bot(home)) as bot:
        yield bot
