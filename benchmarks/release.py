"""The MovieLens zip named on the command line, as a data set with years and genres."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from bot.sources.movielens import GENRES, read_release
from recommender import Dataset, Items, Ratings
from recommender.arrays import sparse_rows


def from_arguments(description: str | None) -> Dataset:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("zip", type=Path, help="the path of ml-latest-small.zip")
    release = read_release(parser.parse_args().zip, (), lambda *_: None)
    public, by_key = release.ratings, {entry.keys[0]: entry for entry in release.entries}
    films, columns = [by_key[key] for key in public.keys], sorted(GENRES)
    items = replace(
        Items.blank(len(films)),
        years=np.array([film.year for film in films], dtype=float),
        genres=sparse_rows([{columns.index(genre): 1.0 for genre in film.genres} for film in films]),
    )
    return Dataset.of(Ratings.of(public.users, public.items, public.scores), items)
