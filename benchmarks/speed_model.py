"""The recommender's speed beside its peers, in process and on one core.

    pip install -e '.[peers]'
    python -m benchmarks.speed_model FOLDER [PART ...]

FOLDER holds ml-latest-small.zip and yahoo-movies.csv.
"""

import argparse
import time
import tracemalloc
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import surprise
from threadpoolctl import threadpool_limits

from benchmarks import peers, synthetic
from benchmarks.release import movielens
from bot.sources.rating_files import read_training
from recommender import fit
from recommender.default.reasons import Explainer
from recommender.evaluation import metrics, protocols
from recommender.evaluation.splits import dense_part, folds, pair_keys

PAPER_METHODS = ("standard-cf", "cos-min", "chebyshev", "total-reg", "hybrid")


class Row(NamedTuple):
    work: str
    ours: str
    peer: str
    ratio: float  # the peer's figure over ours, so above 1 is in our favour
    target: str


def _row(work, ours, peer, peer_name, unit, target):
    return Row(work, f"{ours:.4g} {unit}".strip(), f"{peer_name}: {peer:.4g} {unit}".strip(), peer / ours, target)


def _timed(function, *arguments):
    """CPU seconds, and the result."""
    start = time.process_time()
    result = function(*arguments)
    return time.process_time() - start, result


def fresh_top_ten(data, shown=20, rounds=5):
    """The median time from a newcomer's ratings to their top ten. The contenders take turns."""
    held, random = folds(data.ratings.users, protocols.FOLDS, 0)[0], np.random.default_rng(0)
    histories = [all_.take(random.permutation(len(all_))[:shown]) for _, all_ in data.ratings.take(held).histories()]
    ours = fit(data.take(~held))

    def explained(history, count):
        explainer = Explainer(ours.outlook(history), ours.recommend(history, count))
        return [explainer.reasons(place) for place in range(5)]

    rankers = {"ours": ours.recommend, "explained": explained}
    rankers |= {name: train(data.take(~held)).recommend for name, train in peers.NEWCOMERS.items()}
    times = defaultdict(list)
    for _ in range(rounds):
        for name, recommend in rankers.items():
            times[name] += [1000 * _timed(recommend, history, 10)[0] for history in histories]
    medians = {name: float(np.median(values)) for name, values in times.items()}
    work, knn = f"New rating to fresh top 10, {shown} ratings", "LensKit, user kNN"
    targets = {knn: "4", "LensKit, EASE": "4", "implicit, ALS": "towards 1"}
    rows = [_row(work, medians["ours"], medians[name], name, "ms", target) for name, target in targets.items()]
    return [*rows, _row("The same, with five checked reasons", medians["explained"], medians[knn], knn, "ms", "none")]


def paper_folds(data):
    """Fitting and predicting the ten folds of the criteria protocol. Surprise gives the answers of standard-cf."""
    data, name = dense_part(data), "Surprise, KNNWithMeans"
    contenders = {method: partial(fit, method=method) for method in PAPER_METHODS} | {name: peers.CRITERIA[name]}
    seconds = defaultdict(float)
    for held in folds(pair_keys(data.ratings), protocols.CRITERIA_FOLDS, 0):
        training, pairs = data.take(~held), data.ratings.take(held).pairs
        for method, train in contenders.items():
            fitting, model = _timed(train, training)
            seconds[method] += fitting + _timed(model.predict, pairs)[0]
    return [_row(f"{method}, ten folds", seconds[method], seconds[name], name, "s", "5") for method in PAPER_METHODS]


def paper_memory(shape=synthetic.LARGEST, asked=100):
    """The most that standard-cf allocates, beside the size of a people-by-people matrix such as Surprise builds."""
    data = synthetic.generate(shape)
    pairs = data.ratings.take(np.random.default_rng(0).integers(shape.ratings, size=asked)).pairs
    tracemalloc.start()
    seconds, _ = _timed(lambda: fit(data, "standard-cf").predict(pairs))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    work = f"standard-cf, {shape.people:,} people, {shape.ratings:,} ratings: fit and {asked} answers ({seconds:.0f} s)"
    return [_row(work, peak / 1e9, 8 * shape.people**2 / 1e9, "a dense matrix, by arithmetic", "GB", "no such matrix")]


def million_fit(shape=synthetic.MILLION):
    """Fitting synthetic ratings, and the error on a tenth that was held out. Surprise's loading is not timed."""
    data = synthetic.generate(shape)
    held = folds(pair_keys(data.ratings), 10, 0)[0]
    training, truth = data.take(~held), data.ratings.take(held)
    seconds, ours = _timed(fit, training)
    peer = peers.Surprise(training, surprise.SVD, random_state=0)
    errors = [metrics.rmse(truth, model.predict(truth.pairs)).value for model in (ours, peer)]
    return [
        _row("Fit on a million ratings", seconds, peer.fit_seconds, "Surprise, SVD", "s", "above 1"),
        _row("Its RMSE", *errors, "Surprise, SVD", "", "above 1"),
    ]


def parts(folder):
    return {
        "top-ten": lambda: fresh_top_ten(movielens(folder / "ml-latest-small.zip")),
        "papers": lambda: paper_folds(read_training(folder / "yahoo-movies.csv")[0]),
        "papers-memory": paper_memory,
        "million": million_fit,
    }


def print_table(folder, names=()):
    print("| Work | Ours | Peer | Peer / ours | Target |\n|---|---|---|---|---|")
    with threadpool_limits(1):
        for name in names or parts(folder):
            for row in parts(folder)[name]():
                print(f"| {row.work} | {row.ours} | {row.peer} | {row.ratio:.3g} | {row.target} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", help="all by default")
    arguments = parser.parse_args()
    available = parts(arguments.folder)
    if not set(arguments.parts) <= set(available):
        parser.error(f"the parts are {', '.join(available)}")
    print_table(arguments.folder, arguments.parts)


if __name__ == "__main__":
    main()
