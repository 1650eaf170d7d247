"""Trains the prior. A serving bot runs this module as a process of its own."""

import os
import subprocess
import sys
import time
from datetime import datetime

import numpy as np

from bot.errors import Refusal
from bot.services import model_store
from bot.services.catalog import Catalog
from bot.services.datasets import dataset, members_ratings, public_ratings
from bot.services.model_store import Trained
from bot.settings import Settings
from bot.wording import say
from recommender.default.blend import Weights
from recommender.default.factor_training import fit_factors
from recommender.default.picker import fit_picker
from recommender.default.tuning import retune
from storage import members, meta
from storage.database import Database
from storage.errors import StorageError

LEAST_REST, REST_FACTOR = 600, 20  # between trainings: seconds, and times as long as one takes


def train(database: Database, settings: Settings, *, tune: bool = True) -> Trained:
    """Tuning the blend takes as long again, so a bot that is waiting for its first model leaves it for later."""
    started = time.monotonic()
    with database.read() as db:
        versions, revisions, catalog = meta.values(db), members.revisions(db), Catalog.load(db)
        own, public = members_ratings(db, revisions, catalog, catalog.vocabulary), public_ratings(db, catalog, settings)
    everything = dataset(own.joined(public), catalog.content, catalog)
    weights = (
        retune(dataset(own, catalog.content, catalog), public, np.random.default_rng(0), catalog.described)
        if tune
        else Weights()
    )
    factors, picker = fit_factors(everything), fit_picker(everything)
    seen = sum(revisions.values()) if tune else 0
    model = Trained(
        model_store.fit_tag(settings, versions),
        catalog.version,
        seen,
        time.monotonic() - started,
        factors,
        picker,
        weights,
    )
    model_store.save(model, database, settings)
    return model


def _start(settings: Settings) -> subprocess.Popen[bytes]:
    """On one core and at the lowest priority, so that replies do not wait for it."""
    passed = {"HOME": str(settings.home), "DATABASE_URL": settings.database, "STARTER": str(settings.starter)}
    environment = os.environ | {f"TASTEBUD_{name}": value for name, value in passed.items()}
    environment |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    program = f"import os; hasattr(os, 'nice') and os.nice(19); import {__name__} as it; it.main()"
    return subprocess.Popen([sys.executable, "-P", "-c", program], env=environment, stdin=subprocess.DEVNULL)


class Trainer:
    """Starts a training when the model is behind, and no other worker has started one lately."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings = database, settings
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False

    def keep_fresh(self, model: Trained, now: datetime) -> None:
        if self._process and self._process.poll() is None:
            return
        with self._database.write() as db:
            behind = (model.catalog, model.ratings) != (meta.value(db, "catalog"), members.revision_sum(db))
            rest = max(LEAST_REST, REST_FACTOR * model.seconds)
            ours = behind and meta.claim(db, "training", now.timestamp(), now.timestamp() + rest)
        if ours and not self._stopped:
            self._process = _start(self._settings)

    def stop(self) -> None:
        self._stopped = True
        if self._process:
            self._process.terminate()
            self._process.wait()


def main() -> None:
    settings = Settings()
    try:
        train(Database(settings.database), settings)
    except (Refusal, StorageError) as error:
        sys.exit(say("serving.not_trained", cause=error))
    except KeyboardInterrupt:  # Ctrl-C reaches the bot's whole process group.
        pass
