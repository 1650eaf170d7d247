"""A MovieLens zip as a data set: ratings on a scale of 1 to 10, with years and genres and nothing else."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from bot.sources.movielens import GENRES, read_release
from recommender import Dataset, Items, Ratings
from recommender.arrays import sparse_rows


def movielens(path: Path) -> Dataset:
    release = read_release(path, (), lambda *_: None)
    public, by_key = release.ratings, {entry.keys[0]: entry for entry in release.entries}
    films, columns = [by_key[key] for key in public.keys], sorted(GENRES)
    items = replace(
        Items.blank(len(films)),
        years=np.array([film.year for film in films], dtype=float),
        genres=sparse_rows([{columns.index(genre): 1.0 for genre in film.genres} for film in films]),
    )
    return Dataset.of(Ratings.of(public.users, public.items, public.scores), items)


def from_arguments(description: str | None) -> Dataset:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("zip", type=Path, help="the path of ml-latest-small.zip")
    return movielens(parser.parse_args().zip)
