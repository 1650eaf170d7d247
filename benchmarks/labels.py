"""How far the model-labelled film table agrees with published facts. docs/film-labels.md says where to get them."""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from bot.sources.movielens import parse_title
from bot.sources.tables import read_bytes, read_table
from bot.text import squashed, words

LABELS = Path(__file__).parents[1] / "bot/packs/films/labels"
CERTIFICATES = ("G", "PG", "PG-13", "R", "NC-17")

Label = dict[str, str]


@dataclass(frozen=True)
class Fact:
    title: str
    year: int
    certificate: str | None = None
    minutes: int | None = None
    director: str | None = None
    cast: str | None = None


def records(path: Path, *columns: str) -> Iterator[dict[str, str]]:
    return (record for _, record in read_table(path.name, read_bytes(path), *columns).records())


def read_labels(folder: Path = LABELS) -> list[Label]:
    return [record for path in sorted(folder.glob("*.csv")) for record in records(path, "item", "title")]


def ggplot_facts(path: Path) -> Iterator[Fact]:
    for row in records(path, "title", "year", "length", "mpaa"):
        yield Fact(parse_title(row["title"])[0], int(row["year"]), row["mpaa"], int(row["length"]))


def vega_facts(path: Path) -> Iterator[Fact]:
    for row in json.loads(read_bytes(path)):
        year = int(row["Release Date"][-4:])
        year -= 100 * (year > 2011)  # the set ends in 2011, and has its oldest films a century late
        title = parse_title(str(row["Title"]))[0]
        yield Fact(title, year, row["MPAA Rating"], row["Running Time min"], row["Director"])


def wikipedia_facts(path: Path) -> Iterator[Fact]:
    return (Fact(row["title"], int(row["year"]), cast=row["cast"]) for row in records(path, "title", "year", "cast"))


def paired(labels: Iterable[Label], facts: Iterable[Fact], years: int) -> Iterator[tuple[Label, Fact]]:
    """By title or alias, and the nearest year within `years`. A film with two equally near namesakes is left out."""
    by_title = defaultdict[str, set[Fact]](set)
    for fact in facts:
        by_title[squashed(fact.title)].add(fact)
    for label in labels:
        names = [label["title"], *filter(None, label["aliases"].split("|"))]
        gaps = {fact: abs(fact.year - int(label["year"])) for name in names for fact in by_title[squashed(name)]}
        nearest = [fact for fact, gap in gaps.items() if gap == min(gaps.values()) <= years]
        if len(nearest) == 1:
            yield label, nearest[0]


def same_certificate(label: Label, fact: Fact) -> bool | None:
    return (
        label["certificate"] == fact.certificate if label["certificate"] and fact.certificate in CERTIFICATES else None
    )


def close_runtime(label: Label, fact: Fact) -> bool | None:
    return abs(int(label["runtime"]) - fact.minutes) <= 5 if label["runtime"] and fact.minutes else None


def same_director(label: Label, fact: Fact) -> bool | None:
    """By surname, since the sets spell given names in their own ways."""
    return words(fact.director)[-1] in words(label["directors"]) if label["directors"] and fact.director else None


def same_year(label: Label, fact: Fact) -> bool | None:
    return int(label["year"]) == fact.year if fact.cast is not None else None


def leads_in_cast(label: Label, fact: Fact) -> list[bool]:
    return [squashed(lead) in squashed(fact.cast) for lead in label["leads"].split("|") if lead] if fact.cast else []


def a_lead_in_cast(label: Label, fact: Fact) -> bool | None:
    return any(found) if (found := leads_in_cast(label, fact)) else None


def every_lead_in_cast(label: Label, fact: Fact) -> bool | None:
    return all(found) if (found := leads_in_cast(label, fact)) else None


def kept_from_children(label: Label, fact: Fact) -> bool | None:
    return int(label["age"]) >= 17 if label["age"] and fact.certificate in ("R", "NC-17") else None


CHECKS: dict[str, Callable[[Label, Fact], bool | None]] = {  # None where either side is silent
    "Certificate": same_certificate,
    "Runtime within 5 minutes": close_runtime,
    "Director": same_director,
    "Year": same_year,
    "A lead is in the cast": a_lead_in_cast,
    "Every lead is in the cast": every_lead_in_cast,
    "R or stricter has age 17 or more": kept_from_children,
}


def report(source: str, pairs: list[tuple[Label, Fact]], list_misses: bool) -> Iterator[str]:
    for name, check in CHECKS.items():
        judged = [(label, fact) for label, fact in pairs if check(label, fact) is not None]
        misses = [(label, fact) for label, fact in judged if not check(label, fact)]
        if judged:
            yield f"| {name} | {source} | {len(judged):,} | {len(misses)} | {1 - len(misses) / len(judged):.1%} |"
        if list_misses:
            yield from (f"    {label['item']} {label['title']} ({label['year']}): {fact}" for label, fact in misses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ggplot", type=Path, help="ggplot2movies::movies, as CSV")
    parser.add_argument("--vega", type=Path, help="movies.json of vega-datasets")
    parser.add_argument("--wikipedia", type=Path, help="a CSV of recent US films: title, year and cast")
    parser.add_argument("--misses", action="store_true", help="list each disagreement")
    options, labels = parser.parse_args(), read_labels()
    print("| Check | Against | Films | Differ | Agreement |\n|---|---|--:|--:|--:|")
    # The year is itself checked against Wikipedia, so that pairing allows it to be further out.
    for source, read, years in (
        ("ggplot", ggplot_facts, 1),
        ("vega", vega_facts, 1),
        ("wikipedia", wikipedia_facts, 2),
    ):
        if path := getattr(options, source):
            print(*report(source, list(paired(labels, read(path), years)), options.misses), sep="\n")


if __name__ == "__main__":
    main()
