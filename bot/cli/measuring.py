"""`predict`, `recommend` and `evaluate`: the recommender on plain files."""

import csv
import io
import sys
from collections.abc import Iterable
from math import isnan
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from bot.errors import Refusal
from bot.wording import listed, say
lazy from bot.cli import plotting, reports
lazy from bot.services.datasets import own_ratings
lazy from bot.settings import load_settings
lazy from bot.sources.rating_files import read_newcomers, read_pairs, read_training
lazy from recommender import METHODS, Dataset, Model, Options, fit
lazy from recommender.evaluation.studies import STUDIES, Setup

RatingsPath = Annotated[Path, Option(help="CSV: user,item,overall, then criteria (numbers) and contexts (text).")]
ItemsPath = Annotated[Path | None, Option(help="CSV: item,title,year,genres.")]
Method = Annotated[str, Option(help="default, popular, or one of the papers' methods, such as standard-cf or hybrid.")]
Neighbours = Annotated[int | None, Option(min=1, show_default="all", help="How many neighbours vote.")]
NearestOverall = Annotated[
    bool | None,
    Option(
        "--nearest-overall/--nearest-raters",
        show_default="as the method's paper",
        help="Take neighbours from everybody, or from those who rated the item.",
    ),
]
ItemBased = Annotated[bool, Option("--item-based", help="Compare items, not people.")]
WeightedSum = Annotated[bool, Option("--weighted-sum", help="Average raw scores, not departures from the mean.")]
Similarity = Annotated[
    Literal["cosine", "cos-avg", "cos-min", "manhattan", "euclidean", "chebyshev"],
    Option(help="With which the -reg methods predict each criterion."),
]
Alpha = Annotated[float, Option(min=0, max=1, help="The weight of feature similarity in hybrid.")]
Function = Annotated[Literal["average", "linear", "network"], Option(help="The -reg methods' aggregation function.")]
MinR2 = Annotated[float | None, Option(min=0, max=1, help="The fit that a person's or an item's function needs.")]
FallBack = Annotated[bool, Option("--fall-back", help="Use the total function where there is no such function.")]


def predict(
    ratings: RatingsPath,
    pairs: Annotated[Path, Option(help="CSV: user,item and any context columns.")],
    items: ItemsPath = None,
    method: Method = "default",
    neighbours: Neighbours = None,
    nearest_overall: NearestOverall = None,
    item_based: ItemBased = False,
    weighted_sum: WeightedSum = False,
    similarity: Similarity = "cosine",
    alpha: Alpha = 0.3,
    function: Function = "linear",
    min_r2: MinR2 = None,
    fall_back: FallBack = False,
) -> None:
    """Predict each pair's score, as CSV: user,item,prediction."""
    _check_choices("method", [method], METHODS)
    data, names = read_training(ratings, items)
    asked, ids = read_pairs(pairs, names)
    options = Options(
        neighbours, nearest_overall, item_based, weighted_sum, similarity, alpha, function, min_r2, fall_back
    )
    scores = _fit(data, method, options).predict(asked).tolist()
    rows = ((*pair, "" if isnan(score) else f"{score:.8g}") for pair, score in zip(ids, scores, strict=True))
    _print_csv(("user", "item", "prediction"), rows)


def recommend(
    ratings: RatingsPath,
    newcomers: Annotated[Path, Option(help="A ratings file of the people to serve.")],
    items: ItemsPath = None,
    count: Annotated[int, Option("-n", "--count", min=1, help="Items for each person.")] = 10,
    method: Method = "default",
    neighbours: Neighbours = None,
    nearest_overall: NearestOverall = None,
    item_based: ItemBased = False,
    weighted_sum: WeightedSum = False,
    similarity: Similarity = "cosine",
    alpha: Alpha = 0.3,
    function: Function = "linear",
    min_r2: MinR2 = None,
    fall_back: FallBack = False,
) -> None:
    """Rank items for people who joined after training, as CSV: user,rank,item."""
    _check_choices("method", [method], METHODS)
    data, names = read_training(ratings, items)
    histories = read_newcomers(newcomers, names)
    options = Options(
        neighbours, nearest_overall, item_based, weighted_sum, similarity, alpha, function, min_r2, fall_back
    )
    model = _fit(data, method, options)
    rows = (
        (user, rank, names.items[item])
        for user, history in histories.items()
        for rank, item in enumerate(model.recommend(history, count), 1)
    )
    _print_csv(("user", "rank", "item"), rows)


def evaluate(
    ratings: Annotated[Path | None, Option(show_default="the bot's own database", help="A ratings file.")] = None,
    items: ItemsPath = None,
    study: Annotated[
        list[str] | None,
        Option(show_default="all that the data allows", help="A study to run, such as newcomers. May be repeated."),
    ] = None,
    method: Annotated[
        list[str] | None,
        Option(show_default="default, standard-cf, popular", help="A method for the four protocols. May be repeated."),
    ] = None,
    json: Annotated[bool, Option("--json", help="Print JSON in place of tables.")] = False,
    plots: Annotated[Path | None, Option(help="Draw plots into this folder.")] = None,
    seed: Annotated[int, Option(min=0, help="Of the splits.")] = 0,
) -> None:
    """Measure the methods on held-out ratings, and repeat the papers' experiments."""
    _check_choices("study", study or [], STUDIES)
    _check_choices("method", method or [], METHODS)
    data, features = _evaluation_data(ratings, items)
    if plots:
        plotting.make_folder(plots)
    setup = Setup(data, features, method or ["default", "standard-cf", "popular"], seed)
    results = reports.run_studies(setup, study or list(STUDIES))
    _write_utf8()
    if json:
        reports.print_json(results)
    else:
        reports.print_tables(results)
    drawn = say("measuring.drawn", count=plotting.draw(results, plots), folder=plots) if plots else None
    print(drawn or say("measuring.plot_hint"), file=sys.stderr)


def _evaluation_data(ratings: Path | None, items: Path | None) -> tuple[Dataset, list[str]]:
    if ratings:
        data, names = read_training(ratings, items)
        return data, names.features
    if items:
        raise Refusal(say("measuring.items_alone"))

    return own_ratings(load_settings())


def _check_choices(kind: str, chosen: list[str], choices: Iterable[str]) -> None:
    for name in chosen:
        if name not in choices:
            raise Refusal(say(f"measuring.unknown_{kind}", name=name, choices=listed(choices, "or")))


def _fit(data: Dataset, method: str, options: Options) -> Model:
    if method == "hybrid" and options.item_based:
        raise Refusal(say("measuring.hybrid_by_item"))
    return fit(data, method, options)


def _write_utf8() -> None:
    """Whatever the locale, since ids and feature names can be any text."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")


def _print_csv(header: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> None:
    _write_utf8()
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)
