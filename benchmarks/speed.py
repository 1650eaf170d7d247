"""The whole speed table, on Linux.

    python -m benchmarks.speed WORK [--data FOLDER] [--size starter|tenfold|largest ...]

WORK keeps the generated data folders between runs. With --data, which holds ml-latest-small.zip and yahoo-movies.csv,
the recommender is also timed beside its peers, which `pip install -e '.[peers]'` installs.
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.sizes import SIZES, prepare, run, write_files
from benchmarks.speed_bot import bench
lazy from benchmarks import speed_model

KINDS = "button tap", "typed rating", "request"


def _beside_floor(times, kind):
    ours = np.median(times[kind])
    return f"{ours:.1f} ms, {ours / np.median(times['floor']):.1f}×"


def _p99(times):
    return f"{np.quantile([time for kind in KINDS for time in times[kind]], 0.99):.0f} ms"


def _from_files(work, home, size):
    if (shape := SIZES[size].file) is None:
        return ""
    ratings, pairs, newcomers = write_files(work, shape)
    commands = ("predict", "--pairs", pairs), ("recommend", "--newcomers", newcomers)
    return "; ".join(f"{run(home, *command, '--ratings', ratings)[0]:.1f} s" for command in commands)


def figures(work, size):
    home, costs = prepare(work, size)
    with bench(home) as measured:
        (times, memory), (ours, floor) = measured.replies(), measured.throughput()
        yield "The floor: an echo, median", f"{np.median(times['usual']['floor']):.1f} ms"
        yield from ((f"Update to reply, median: {kind}", _beside_floor(times["usual"], kind)) for kind in KINDS)
        yield "p99 of the three", _p99(times["usual"])
        yield "p99 while the model retrains", _p99(times["retraining"])
        yield "Request after a new rating, longest history", _beside_floor(times["heavy"], "request")
        yield "Updates a second at 50 ms, and the floor's", f"{ours:.0f} of {floor:.0f}, {ours / floor:.2f}×"
        yield "Terminal, a message", f"{measured.terminal():.1f} ms"
        search = measured.title_search()
        yield "Title search with a typo: median, p99", f"{np.median(search):.1f}, {np.quantile(search, 0.99):.1f} ms"
        yield "Serving memory: at the end, peak", f"{memory['VmRSS']:.0f}, {memory['VmHWM']:.0f} MB"
        yield from (
            (f"Start to first answer, {door}", f"{seconds:.2f} s") for door, seconds in measured.starts().items()
        )
    yield "`tastebud --help`", f"{np.median([run(home, '--help')[0] for _ in range(9)]):.2f} s"
    yield "`tastebud predict`, 10,000 pairs; `recommend`, 100 people", _from_files(work, home, size)
    yield "First start ever", "" if SIZES[size].release else f"{costs['first start'][0]:.1f} s"
    yield "`catalog update`", "{:.0f} s, {:,.0f} MB".format(*costs["catalog update"]) if SIZES[size].release else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("work", type=Path)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--size", choices=SIZES, action="append")
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    columns = {size: dict(figures(arguments.work.absolute(), size)) for size in arguments.size or SIZES}
    print("| Work |", " | ".join(columns), "|\n" + "|---" * (len(columns) + 1) + "|")
    for work in next(iter(columns.values())):
        print(f"| {work} |", " | ".join(column[work] for column in columns.values()), "|")
    if arguments.data:
        print()
        speed_model.print_table(arguments.data)


if __name__ == "__main__":
    main()
