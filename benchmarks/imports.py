"""How well and how fast files are imported, and what it costs that `catalog update` samples a large release's people.

python -m benchmarks.imports ml-latest-small.zip [matching] [speed] [sampling]
"""

import argparse
import csv
import io
import re
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import islice, product
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.release import movielens
from benchmarks.releases import spliced_titles
from benchmarks.synthetic import LARGEST
from bot.conversation.events import TERMINAL, File, Upload
from bot.conversation.steps import respond_in_full
from bot.services import updating
from bot.services.app import App
from bot.services.matching import match_records
from bot.services.training import train
from bot.settings import Settings
from bot.sources.entries import Entry
from bot.sources.exports import read_export
from bot.sources.movielens import MOST_RATINGS, Release, read_release
from recommender import Dataset, fit
from recommender.evaluation import protocols
from recommender.evaluation.splits import folds
from storage import items
from storage.database import Transaction

LETTERBOXD = "Date,Name,Year,Letterboxd URI,Rating"
IMDB = "Const,Your Rating,Date Rated,Title,Original Title,Title Type,Year"
YEARS_OFF = 0.05  # the share of rows whose year differs by one
SPELLINGS = {" - ": " – ", " & ": " and ", r"\.\.\.": "…", r"\bII$": "2", ": Part ": " Part ", r"\bVol\.": "Volume"}


def quietly(*_: object) -> None:
    pass


def as_csv(header: str, rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([header.split(","), *rows])
    return text.getvalue().encode()


def respelt(film: Entry, random: np.random.Generator) -> Entry:
    """With other punctuation and numerals, and now and then another year."""
    title = film.title
    for ours, theirs in SPELLINGS.items():
        title = re.sub(ours, theirs, title)
    shift = int(random.choice([-1, 1])) * (random.random() < YEARS_OFF)
    return replace(film, title=title, year=film.year and film.year + shift)


def letterboxd_file(films: Iterable[Entry]) -> bytes:
    return as_csv(LETTERBOXD, (("2024-02-01", film.title, film.year, "", 4) for film in films))


def imdb_file(films: Iterable[Entry]) -> bytes:
    rows = (
        (
            film.keys[-1].partition(":")[2],
            8,
            "2024-02-01",
            film.title,
            [film.title, *film.aliases][-1],
            "Movie",
            film.year,
        )
        for film in films
    )
    return as_csv(IMDB, rows)


def yearless_file(films: Iterable[Entry]) -> bytes:
    return as_csv("Title,Rating", ((film.title, 8) for film in films))


def opened(home: str, release: Release | None = None) -> App:
    settings = Settings(_env_file=None, home=Path(home), token="", database_url="", wikidata_url="")
    app = App.open(settings)
    if release:
        updating.store_release(app.database, app.library.current.shelf.catalog.domain, release, quietly)
        train(app.database, settings, tune=False)
        app.library.refresh()
    return app


def outcomes(app: App, films: list[Entry], content: bytes, truth: dict[str, int]) -> Iterator[tuple[str, Entry]]:
    """`truth` has each film's item after the update, which keeps the starter's ids."""
    shelf, records = app.library.current.shelf, read_export("ratings.csv", content).records
    for match in match_records(app.database, shelf, records, quietly):
        film = films[match.record.line - 2]
        held = (item := truth[film.keys[0]]) < shelf.catalog.blank
        if match.item:
            yield ("right" if match.item == item else "wrong" if held else "wrong, lacking"), film
        else:
            yield ("asked" if match.candidates else "own") + ", lacking" * (not held), film


def matching(path: Path, half: int = 1) -> None:
    """The rules were chosen on half 0: the films with even ids."""
    release, random = read_release(path, (), quietly), np.random.default_rng(0)
    films = [film for film in release.entries if int(film.keys[0].partition(":")[2]) % 2 == half]
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        apps = {"starter": opened(first), "updated": opened(second, release)}
        with apps["updated"].database.read() as db:
            truth = items.ids_by_key(db, [film.keys[0] for film in films])
            rows = items.by_ids(db, truth.values())
        written = [respelt(film, random) for film in films]
        paged = [
            replace(film, title=re.sub(r" \([^()]*film\)$", "", page))
            for film in films
            for page in rows[truth[film.keys[0]]].facts.get("page", ())
        ]
        files: dict[str, tuple[list[Entry], Callable[[list[Entry]], bytes]]] = {
            "Letterboxd": (written, letterboxd_file),
            "IMDb": (written, imdb_file),
            "Wikipedia's titles": (paged, letterboxd_file),
            "No years": (written, yearless_file),
        }
        fame = dict(zip(release.ratings.keys, np.bincount(release.ratings.items).tolist(), strict=True))
        print("| File | Catalogue | Held | Matched | Asked | Missed | Lacking | Asked | Wrong | Wrong, by ratings |")
        print("|---|---|" + "--:|" * 8)
        for name, (some, write) in files.items():
            for catalogue, app in apps.items():
                found = list(outcomes(app, some, write(some), truth))
                n = Counter(outcome for outcome, _ in found)
                weights = [fame.get(film.keys[0], 0) for _, film in found]
                felt = np.average([outcome.startswith("wrong") for outcome, _ in found], weights=weights)
                lacking = sum(count for outcome, count in n.items() if outcome.endswith("lacking"))
                held, wrong = n.total() - lacking, n["wrong"] + n["wrong, lacking"]
                cells = held, f"{n['right'] / held:.2%}", n["asked"], n["own"], lacking, n["asked, lacking"], wrong
                print(f"| {name} | {catalogue} | {' | '.join(map(str, cells))} | {felt:.2%} |")


@dataclass
class Courier:
    content: bytes

    def fetch(self, _: Upload) -> bytes:
        return self.content

    def progress(self, _: str) -> None:
        pass


def timed_import(app: App, content: bytes) -> tuple[float, float, float]:
    """Seconds on the clock, of processor time, and of processor time in the longest write transaction."""
    write, holds = app.database.write, list[float]()

    @contextmanager
    def timed_write() -> Iterator[Transaction]:
        with write() as db:
            taken = time.process_time()
            yield db
        holds.append(time.process_time() - taken)

    clock, processor = time.perf_counter(), time.process_time()
    with patch.object(app.database, "write", timed_write):
        respond_in_full(app, File(TERMINAL, Upload("ratings.csv", len(content), "")), Courier(content))
    return time.perf_counter() - clock, time.process_time() - processor, max(holds)


def speed(path: Path) -> None:
    """A release's films in random order, and made-up ones once those run out."""
    release, random = read_release(path, (), quietly), np.random.default_rng(0)
    films = [release.entries[place] for place in random.permutation(len(release.entries))]
    titles = islice(spliced_titles([film.title for film in films], random), 50_000 - len(films))
    films += [Entry([f"imdb:tt9{n:07}"], title, int(random.integers(1950, 2026))) for n, title in enumerate(titles)]
    print("| File | Rows | Clock | Processor | Longest lock | Again: clock | Processor | Longest lock |")
    print("|---|" + "--:|" * 7)
    with tempfile.TemporaryDirectory() as folder:
        opened(f"{folder}/new").database.close()
        for (name, write), rows in product({"Letterboxd": letterboxd_file, "IMDb": imdb_file}.items(), (5_000, 50_000)):
            app, content = opened(shutil.copytree(f"{folder}/new", f"{folder}/{name}{rows}")), write(films[:rows])
            with closing(app.database):
                seconds = (*timed_import(app, content), *timed_import(app, content))
            print(f"| {name} | {rows:,} | {' | '.join(f'{value:.2f}' for value in seconds)} |", flush=True)


def sampled(data: Dataset, share: float) -> Dataset:
    people = np.random.default_rng(0).permutation(np.unique(data.ratings.users))
    return data.take(np.isin(data.ratings.users, people[: round(share * len(people))]))


def sampling(path: Path) -> None:
    """People who are not in the prior, as a bot's members are not, with all of the others in it or a share of them."""
    data = movielens(path)
    print("| People kept | RMSE, 20 shown | NDCG@10, 5 shown | NDCG@10, 20 shown |\n|--:|--:|--:|--:|")
    for share in 1, 0.5, MOST_RATINGS / LARGEST.ratings:
        errors, random = [], np.random.default_rng(0)
        for held in folds(data.ratings.users, protocols.FOLDS, 0):
            model = fit(sampled(data.take(~held), share))
            for _, every in data.ratings.take(held).histories():
                shown = random.permutation(len(every)) < 20
                rest = every.take(~shown)
                errors.append(model.predict(rest.pairs, every.take(shown)) - rest.overall)
        ranked = protocols.newcomers(data, {"": lambda training, share=share: fit(sampled(training, share))})[""]
        cells = np.sqrt(np.mean(np.concatenate(errors) ** 2)), *(ranked[f"ndcg_{n}_shown"].value for n in (5, 20))
        print(f"| {share:.1%} | {' | '.join(f'{cell:.3f}' for cell in cells)} |", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (matching, speed, sampling)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("zip", type=Path)
    parser.add_argument("parts", nargs="*", help="all by default")
    arguments = parser.parse_args()
    for part in arguments.parts or parts:
        parts[part](arguments.zip)
