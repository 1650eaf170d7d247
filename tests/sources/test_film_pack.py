"""What must hold of the bundled starter ratings and the model-labelled table."""

import tomllib
from collections import Counter

import numpy as np

from benchmarks.labels import LABELS, Fact, paired, read_labels, records, report
from bot.sources.entries import PublicRatings
from bot.sources.movielens import GENRES
from bot.text import squashed

PACK = LABELS.parent
FILMS = read_labels()
STARTER = {row["item"]: row for row in records(PACK / "starter/items.csv", "item")}
RATINGS = PublicRatings.from_bytes((PACK / "starter/ratings.npz").read_bytes())
YOUNGEST = {"": 2, "G": 2, "PG": 2, "PG-13": 13, "R": 17, "NC-17": 18}


def breaking(rule):
    return [film["title"] for film in FILMS if not rule(film)]


def test_the_starter_ratings_are_of_the_starter_films():
    assert RATINGS.keys == [f"movielens:{item}" for item in STARTER]
    assert (len(RATINGS.scores), set(RATINGS.scores)) == (99_997, set(range(1, 11)))


def test_the_certificate_caps_the_age():
    assert breaking(lambda film: YOUNGEST[film["certificate"]] <= int(film["age"]) <= 18) == []


def test_no_horror_suits_a_child_under_ten():
    def is_horror(film):
        return "Horror" in film["genres"] + STARTER.get(film["item"], film)["genres"]

    assert breaking(lambda film: int(film["age"]) >= 10 or not is_horror(film)) == []


def test_each_film_has_five_to_ten_features_of_the_vocabulary():
    vocabulary = tomllib.loads((PACK / "domain.toml").read_text(encoding="utf-8"))["features"]
    allowed = {f"{name}={strength}" for name in vocabulary for strength in "123"}
    assert breaking(lambda film: allowed.issuperset(film["features"].split("|"))) == []
    assert breaking(lambda film: 5 <= len({pair[:-2] for pair in film["features"].split("|")}) <= 10) == []


def test_ids_genres_and_tiers_are_known():
    assert breaking(lambda film: film["item"] in STARTER or not film["item"].isdecimal()) == []
    assert breaking(lambda film: GENRES.issuperset(film["genres"].lower().split("|"))) == []
    assert breaking(lambda film: {film["seen"], film["liked"]} <= set("12345")) == []


def test_the_most_rated_and_recent_films_are_covered():
    most_rated = np.argsort(-np.bincount(RATINGS.items), kind="stable")[:2000]
    assert {RATINGS.keys[item] for item in most_rated} - {f"movielens:{film['item']}" for film in FILMS} == set()
    assert sum(int(film["year"]) >= 2016 for film in FILMS) >= 700


def test_no_film_is_listed_twice():
    counts = Counter(film["item"] for film in FILMS)
    counts.update((squashed(film["title"]), film["year"]) for film in FILMS)
    counts.update(("page", film["page"]) for film in FILMS if film["page"])
    assert [mark for mark, count in counts.items() if count > 1] == []


def test_no_alias_is_the_title_of_another_well_known_film():
    known = {squashed(film["title"]) for film in FILMS if int(film["seen"]) >= 2}

    def aliases(film):
        return set(map(squashed, film["aliases"].split("|"))) - {squashed(film["title"])}

    assert breaking(lambda film: known.isdisjoint(aliases(film))) == []


def test_the_benchmark_counts_disagreements_and_passes_over_remakes():
    film = {"title": "Gale", "year": "1990", "aliases": "", "certificate": "PG", "age": "8", "runtime": "100"}
    facts = [Fact("gale", 1991, "R", 105), Fact("Gale", 2005, "PG", 80)]
    assert list(report("set", list(paired([film | {"directors": ""}], facts, years=1)), list_misses=False)) == [
        "| Certificate | set | 1 | 1 | 0.0% |",
        "| Runtime within 5 minutes | set | 1 | 0 | 100.0% |",
        "| R or stricter has age 17 or more | set | 1 | 1 | 0.0% |",
    ]
