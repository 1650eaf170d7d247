"""Runs studies behind a progress bar, and prints their results as tables or JSON."""

import json
import sys
from dataclasses import asdict
from functools import partial
from math import isnan

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from bot.errors import Refusal
from bot.text import clean
from bot.wording import listed, say, topic
from recommender.evaluation.metrics import Estimate, Result
from recommender.evaluation.studies import FEWEST_PEOPLE, FEWEST_RATINGS, STUDIES, Need, Setup

PIPED_WIDTH = 200


def run_studies(setup: Setup, names: list[str]) -> dict[str, Result]:
    """Those that the data allows. Progress, and what was left out, go to standard error."""
    if not setup.has("ratings"):
        raise Refusal(say("measuring.too_few", ratings=FEWEST_RATINGS, people=FEWEST_PEOPLE))
    console, results, skipped = Console(stderr=True), {}, dict[Need, list[str]]()
    for name in dict.fromkeys(names):
        if setup.has(STUDIES[name].needs):
            results[name] = STUDIES[name].run(setup, partial(track, description=f"{name:12}", console=console))
        else:
            skipped.setdefault(STUDIES[name].needs, []).append(name)
    notes = "\n".join(say(f"measuring.needs_{need}", studies=listed(studies)) for need, studies in skipped.items())
    if not results:
        raise Refusal(notes)
    if notes:
        print(notes, file=sys.stderr)
    return results


def wording(study: str) -> dict[str, str]:
    """A study's `title`, the heading of its `rows`, and a `note` on how to read it."""
    return dict(topic("measuring")["studies"][study])


def heading(column: str) -> str:
    return str(topic("measuring")["columns"][column]["heading"])


def cell(column: str, estimate: Estimate) -> str:
    if isnan(estimate.value):
        return "-"
    digits = topic("measuring")["columns"][column]["digits"]
    margin = max(estimate.high - estimate.value, estimate.value - estimate.low)
    return f"{estimate.value:.{digits}f}" + ("" if isnan(margin) else f" ±{margin:.{digits}f}")


def print_tables(results: dict[str, Result]) -> None:
    console = Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else PIPED_WIDTH)
    for study, result in results.items():
        text, columns = wording(study), list(next(iter(result.values()), ()))
        figures = [Column(heading(column), justify="right", overflow="fold") for column in columns]
        table = Table(Column(text["rows"], overflow="fold"), *figures, box=box.SIMPLE_HEAD, pad_edge=False)
        for name, row in result.items():
            table.add_row(clean(name), *(cell(column, row[column]) for column in columns))
        console.print(text["title"], style="bold")
        console.print(text["note"], table, sep="\n")
    console.print(say("measuring.intervals"))


def print_json(results: dict[str, Result]) -> None:
    def encoded(estimate: Estimate) -> dict[str, float | None]:
        return {part: None if isnan(value) else value for part, value in asdict(estimate).items()}

    print(json.dumps(results, default=encoded, indent=2))
