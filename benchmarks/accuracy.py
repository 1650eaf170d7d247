"""The default model beside its peers, on the same splits, in one run.

    pip install -e '.[peers]'
    python -m benchmarks.accuracy FOLDER [PART ...]

FOLDER holds ml-latest-small.zip, yahoo-movies.csv and depaul-movies.csv. Prints Markdown tables.
"""

import argparse
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import peers
from benchmarks.accuracy_simulation import simulate
from benchmarks.release import movielens
from bot.sources.rating_files import read_training
from recommender import Pairs, fit
from recommender.default.reasons import Explainer, RatedItem
from recommender.evaluation import metrics, protocols
from recommender.evaluation.metrics import Estimate
from recommender.evaluation.splits import folds

OURS = {"default": fit, "popular": partial(fit, method="popular")}


def timed(protocol, data, contenders, seed):
    """The protocol's result, with the CPU seconds that a fold took to fit, and to fit and answer."""
    fitting, whole = defaultdict(list), defaultdict(list)

    def fit_timed(name, training):
        start = time.process_time()
        model = contenders[name](training)
        fitting[name].append(time.process_time() - start)
        return model

    def track(steps):
        for held, name in steps:
            start = time.process_time()
            yield held, name
            whole[name].append(time.process_time() - start)

    result = protocol(data, {name: partial(fit_timed, name) for name in contenders}, seed, track)
    for name, row in result.items():
        row.update(fit_seconds=Estimate(np.mean(fitting[name])), fold_seconds=Estimate(np.mean(whole[name])))
    return result


def reasons(data, seed, shown=20):
    """For newcomers' top tens: how many have a reason, and whether the score falls without the rating that it names."""
    held, random = folds(data.ratings.users, protocols.FOLDS, seed)[0], np.random.default_rng(seed)
    model, users, explained, checked, lowered = fit(data.take(~held)), [], [], [], []
    for _, everything in data.ratings.take(held).histories():
        history, user = everything.take(random.permutation(len(everything))[:shown]), everything.users[0]
        items = model.recommend(history)
        explainer = Explainer(model.outlook(history), items)
        for place, item in enumerate(items):
            named = [reason for reason in explainer.reasons(place) if isinstance(reason, RatedItem)]
            users.append(user)
            explained.append(bool(named))
            for reason in named:
                pair, rest = Pairs.of(user, [item]), history.take(history.items != reason.item)
                checked.append(user)
                lowered.append(model.predict(pair, rest)[0] < model.predict(pair, history)[0])
    return {
        "default": {
            "suggestions": Estimate(len(users)),
            "naming_a_rating": metrics.percentage(np.array(users), np.array(explained)),
            "true": metrics.percentage(np.array(checked), np.array(lowered)),
        }
    }


def print_table(title, result):
    def cell(estimate):
        interval = "" if np.isnan(estimate.low) else f" ({estimate.low:.4g}–{estimate.high:.4g})"
        return f"{estimate.value:.4g}{interval}"

    columns = list(next(iter(result.values())))
    rows = [[name, *map(cell, row.values())] for name, row in result.items()]
    lines = (f"| {' | '.join(row)} |" for row in [["", *columns], ["---"] * (1 + len(columns)), *rows])
    print(f"## {title}\n", *lines, "", sep="\n", flush=True)


def parts(folder, seed):
    films = movielens(folder / "ml-latest-small.zip")
    yahoo, depaul = (read_training(folder / name)[0] for name in ("yahoo-movies.csv", "depaul-movies.csv"))
    sets = {"MovieLens": films, "Yahoo!": yahoo, "DePaul": depaul}
    return {
        "known-users": lambda: timed(protocols.known_users, films, OURS | peers.KNOWN_USERS, seed),
        "newcomers": lambda: timed(protocols.newcomers, films, OURS | peers.NEWCOMERS, seed),
        "criteria": lambda: timed(protocols.criteria, yahoo, OURS | peers.CRITERIA, seed),
        "context": lambda: timed(protocols.context, depaul, OURS | peers.CONTEXT, seed),
        "simulated": lambda: simulate(films, seed),
        "confidence": lambda: {name: protocols.confidence(data, seed)["default"] for name, data in sets.items()},
        "reasons": lambda: reasons(films, seed),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", help="all by default")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    available = parts(arguments.folder, arguments.seed)
    if not set(arguments.parts) <= set(available):
        parser.error(f"the parts are {', '.join(available)}")
    with threadpool_limits(1):
        for name in arguments.parts or available:
            print_table(name, available[name]())


if __name__ == "__main__":
    main()
