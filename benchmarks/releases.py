"""Writes a made-up MovieLens release of any size, for timing `tastebud catalog update` and the bot that results.

python -m benchmarks.releases ml-32m-shaped.zip [--people N --items N --ratings N]
"""

import argparse
import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from benchmarks.synthetic import LARGEST, Shape, generate
from bot.sources.movielens import GENRES
from bot.sources.packs import DEFAULT, Pack, open_pack
from recommender import Items, Ratings

FIRST_NEW_ID = 1_000_000  # above every real one
RATINGS_A_TAG, TAGS_A_SPELLING = 16, 14  # as in ml-32m
ROWS_AT_ONCE = 500_000
README = "Usage License\n=============\n\nThese ratings are made up, and so are the titles beyond the starter's.\n"

Film = tuple[int, str, str]
"""A row of movies.csv."""


def write_release(path: Path, shape: Shape = LARGEST, seed: int = 0) -> Path:
    """The starter's films are its best known, under their own ids, as in a real release."""
    random, data, pack = np.random.default_rng(seed), generate(shape, seed), open_pack(DEFAULT)
    films = _films(pack, data.items, random)
    ids = np.array([film for film, _, _ in films])
    with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("release/README.txt", README)
        _write(archive, "movies.csv", "movieId,title,genres", films)
        _write(archive, "links.csv", "movieId,imdbId,tmdbId", ((film, f"{film:07}", film) for film in ids.tolist()))
        _write(archive, "tags.csv", "userId,movieId,tag,timestamp", _tags(pack, data.ratings, ids, random))
        _write(archive, "ratings.csv", "userId,movieId,rating,timestamp", _ratings(data.ratings, ids, random))
    return path


def _write(archive: ZipFile, name: str, header: str, rows: Iterable[Sequence[object]]) -> None:
    with io.TextIOWrapper(archive.open(f"release/{name}", "w", force_zip64=True), "utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header.split(","))
        writer.writerows(rows)


def _films(pack: Pack, items: Items, random: np.random.Generator) -> list[Film]:
    public, starter, genres = pack.starter_ratings(), pack.starter_entries(), sorted(GENRES)
    fame = dict(zip(public.keys, np.bincount(public.items).tolist(), strict=True))
    films = [
        _film(int(entry.keys[0].partition(":")[2]), entry.title, entry.year, entry.genres)
        for entry in sorted(starter, key=lambda entry: -fame.get(entry.keys[0], 0))[: len(items.years)]
    ]
    titles = spliced_titles([entry.title for entry in starter], random)
    for item in range(len(films), len(items.years)):
        columns = items.genres.indices[items.genres.indptr[item] : items.genres.indptr[item + 1]]
        named = [genres[column] for column in columns if column < len(genres)]
        films.append(_film(FIRST_NEW_ID + item, next(titles), int(items.years[item]), named))
    return films


def _film(film: int, title: str, year: int | None, genres: list[str]) -> Film:
    article, _, rest = title.partition(" ")
    listed = f"{rest}, {article}" if rest and article in ("The", "A", "An") else title
    return film, f"{listed} ({year})" if year else listed, "|".join(genres).title() or "(no genres listed)"


def spliced_titles(real: Sequence[str], random: np.random.Generator) -> Iterator[str]:
    """The start of one title and the end of another. One in twenty is a remake, under the very same title."""
    split = [title.split() for title in real]
    while True:
        first, second = (split[place] for place in random.integers(len(split), size=2))
        spliced = first[: random.integers(len(first)) + 1] + second[random.integers(len(second)) :]
        yield " ".join(first if random.random() < 0.05 else spliced)


def _tags(pack: Pack, ratings: Ratings, ids: np.ndarray, random: np.random.Generator) -> Iterator[Sequence[object]]:
    """The pack's features are the commonest, above a long tail of phrases."""
    rows = np.sort(random.integers(len(ratings.items), size=len(ratings.items) // RATINGS_A_TAG))
    phrases = spliced_titles([entry.title.lower() for entry in pack.starter_entries()], random)
    tags = [*pack.domain.features, *(next(phrases) for _ in range(len(rows) // TAGS_A_SPELLING))]
    shares = 1 / (np.arange(len(tags)) + 30)
    drawn = random.choice(len(tags), len(rows), p=shares / shares.sum())
    for person, film, tag in zip(ratings.users[rows].tolist(), ids[ratings.items[rows]].tolist(), drawn, strict=True):
        yield person + 1, film, tags[tag], 1_500_000_000


def _ratings(ratings: Ratings, ids: np.ndarray, random: np.random.Generator) -> Iterator[Sequence[object]]:
    for start in range(0, len(ratings.items), ROWS_AT_ONCE):
        part = slice(start, start + ROWS_AT_ONCE)
        people, films, stars = ratings.users[part] + 1, ids[ratings.items[part]], ratings.overall[part] / 2
        times = random.integers(820_000_000, 1_690_000_000, len(people))
        yield from zip(people.tolist(), films.tolist(), stars.tolist(), times.tolist(), strict=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zip", type=Path)
    for size, default in asdict(LARGEST).items():
        parser.add_argument(f"--{size}", type=int, default=default)
    arguments = parser.parse_args()
    write_release(arguments.zip, Shape(arguments.people, arguments.items, arguments.ratings))
