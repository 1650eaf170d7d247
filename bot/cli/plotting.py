"""One picture for each study."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
lazy from matplotlib import rc_context
lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure

from bot.cli.reports import cell, heading, wording
from bot.errors import Refusal
from bot.text import clean, shortened
from bot.wording import say
from recommender.arrays import Floats
from recommender.evaluation.metrics import Estimate, Result

PANELS = {
    "known-users": ("rmse", "mae"),
    "newcomers": ("ndcg_5_shown", "ndcg_20_shown"),
    "criteria": ("rmse", "precision_at_3"),
    "context": ("rmse", "rmse_without_context"),
    "table-1": ("precision_at_3", "precision_at_7", "coverage"),
    "side-results": ("precision_at_3", "precision_at_7", "coverage"),
    "alpha": ("mae", "coverage"),
    "features": ("uses", "spread"),
    "feature-pairs": ("overlap", "shared_items"),
}


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(say("measuring.unwritable", folder=folder, cause=error.strerror)) from error


def _parts(estimates: Iterable[Estimate]) -> Floats:
    """(3, rows): the values, and both ends of their intervals."""
    return np.array([(estimate.value, estimate.low, estimate.high) for estimate in estimates]).T


def _curve(axes: Axes, result: Result, column: str) -> None:
    alphas, (values, lows, highs) = list(map(float, result)), _parts(row[column] for row in result.values())
    axes.fill_between(alphas, lows, highs, alpha=0.15)
    axes.plot(alphas, values, marker="o")
    axes.set(xlabel=wording("alpha")["rows"], ylabel=heading(column))
    axes.grid(alpha=0.3)


def _rows(axes: Axes, result: Result, column: str) -> None:
    """Dots where there are intervals, since their differences are small. Bars from zero otherwise."""
    places, (values, lows, highs) = np.arange(len(result)), _parts(row[column] for row in result.values())
    if np.isnan(lows).all():
        axes.barh(places, values, height=0.5)
    else:
        axes.errorbar(values, places, xerr=[values - lows, highs - values], fmt="o", capsize=3)
    for place, row in enumerate(result.values()):
        label, end = cell(column, Estimate(row[column].value)), np.fmax(highs[place], values[place])
        axes.annotate(label, (end, place), xytext=(5, 0), textcoords="offset points", va="center", fontsize=8)
    axes.set_yticks(places, [shortened(clean(name), 40) for name in result])
    axes.set(xlabel=heading(column), ylim=(len(result) - 0.5, -0.5), xmargin=0.2)
    axes.grid(axis="x", alpha=0.3)


def draw(results: dict[str, Result], folder: Path) -> int:
    """Saves STUDY.png for each study that has a picture, and returns how many."""
    studies = [study for study in PANELS if results.get(study)]
    # A feature's name is a person's text, so dollar signs in it must not start a formula.
    with rc_context({"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}):
        for study in studies:
            result, columns, is_curve = results[study], PANELS[study], study == "alpha"
            figure = Figure((2 + 3.5 * len(columns), 1.6 + 0.3 * len(result)), dpi=130, layout="constrained")
            figure.suptitle(wording(study)["title"])
            for axes, column in zip(figure.subplots(1, len(columns), sharey=not is_curve), columns, strict=True):
                (_curve if is_curve else _rows)(axes, result, column)
            figure.savefig(folder / f"{study}.png")
    return len(studies)
