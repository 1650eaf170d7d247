"""Data folders of three sizes, made by the real commands and then filled with members."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.releases import write_release
from benchmarks.synthetic import LARGEST, Shape, generate
from bot.services import access
from bot.services.app import App
from bot.services.training import train
from storage import ratings
from storage.ratings import Opinions, Scored
from storage.tables import Role
from tests.chat import settings_for
from tests.serving.process import TASTEBUD

FIRST_ACCOUNT = 7_000_000_000  # the member with the longest history
USUAL_HISTORY = 40  # the median


@dataclass(frozen=True)
class Size:
    release: Shape | None
    members: int
    longest_history: int
    file: Shape | None = None  # for the commands that read a ratings file


TENFOLD = Shape(people=6_710, items=20_000, ratings=1_000_000)
SIZES = {
    "starter": Size(None, members=50, longest_history=500, file=Shape(people=671, items=9_066, ratings=100_000)),
    "tenfold": Size(TENFOLD, members=500, longest_history=1_500, file=TENFOLD),
    "largest": Size(LARGEST, members=10_000, longest_history=5_000),
}


def run(home, *arguments, typed=""):
    """A `tastebud` command, offline. Returns its seconds and its peak memory in MB."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("TASTEBUD_")}
    environment |= {"TASTEBUD_HOME": str(home), "TASTEBUD_WIKIDATA_URL": ""}
    # A child's peak memory starts at its parent's, so a small process stands between the two.
    process = subprocess.run(
        [sys.executable, "-S", "-c", _MEASURED, TASTEBUD, *arguments],
        input=typed, env=environment, cwd=home.parent, capture_output=True, text=True, check=True,
    )  # fmt: skip
    seconds, kilobytes = map(float, process.stdout.split())
    return seconds, kilobytes / 1024


_MEASURED = """
import resource, subprocess, sys, time
started = time.monotonic()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.monotonic() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def prepare(work: Path, name: str):
    """The folder, and what making it cost. One that is already in `work` is kept."""
    size, home, record = SIZES[name], work / name, work / f"{name}.json"
    if not record.exists():
        shutil.rmtree(home, ignore_errors=True)
        costs = {"first start": run(home, "chat", typed="what should I watch")}
        if size.release:
            release = work / f"{name}.zip"
            if not release.exists():
                write_release(release, size.release)
            costs["catalog update"] = run(home, "catalog", "update", release)
        _add_members(home, size)
        record.write_text(json.dumps(costs))
    return home, json.loads(record.read_text())


def write_files(work, shape):
    """The paths of a ratings file, of 10,000 pairs, and of 100 newcomers' ratings."""
    scores = generate(shape).ratings
    rows = np.column_stack([scores.users, scores.items, scores.overall])
    parts = {"ratings": rows, "pairs": np.random.default_rng(0).choice(rows, 10_000), "new": rows[scores.users < 100]}
    for name, part in parts.items():
        np.savetxt(work / f"{name}.csv", part, "%d", ",", header="user,item,overall", comments="")
    return [work / f"{name}.csv" for name in parts]


def _add_members(home, size):
    """They pick by fame, and score three features of one film in three."""
    app, random = App.open(settings_for(home)), np.random.default_rng(0)
    shelf = app.library.current.shelf
    fame, features = shelf.fame * shelf.catalog.listed, list(shelf.catalog.vocabulary.words)
    lengths = np.minimum(random.lognormal(np.log(USUAL_HISTORY), 1, size.members).astype(int) + 1, size.longest_history)
    lengths[0] = size.longest_history

    def rating(item):
        scores = {str(feature): float(random.integers(1, 11)) for feature in random.choice(features, 3)}
        overall = float(np.clip(round(random.normal(7, 1.8)), 1, 10))
        return Scored(item, "", overall, scores if random.random() < 1 / 3 else {}, app.clock())

    with closing(app.database):
        with app.database.write() as db:
            for number, length in enumerate(lengths):
                member = access.join(db, FIRST_ACCOUNT + number, Role.MEMBER, app.clock())
                picks = np.argpartition(random.exponential(size=len(fame)) / (fame + 1e-30), length)[:length]
                ratings.replace(db, member, Opinions([], []), Opinions(list(map(rating, picks.tolist())), []))
        train(app.database, app.settings)
