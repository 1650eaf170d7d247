"""Three screens of questions for held-out MovieLens users: python -m benchmarks.onboarding ml-latest-small.zip"""

from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.paired import Paired
from benchmarks.release import from_arguments
from recommender import Dataset, Ratings
from recommender.arrays import Floats, Ints, Mask, largest
from recommender.asking import worth_asking
from recommender.default.blend import Outlook
from recommender.default.model import Default
from recommender.default.ranking import log_picks
from recommender.evaluation import metrics
from recommender.evaluation.protocols import FOLDS, LIST_LENGTH
from recommender.evaluation.splits import folds

SCREENS, SCREEN = 3, 5
LOVED, DISLIKED = 9.0, 3.0
RESERVED, REPEATS = 0.3, 5

Asker = Callable[[Outlook, Floats, Mask, int], Ints]


def most_popular(counts: Ints, _: Outlook, __: Floats, candidates: Mask, count: int) -> Ints:
    return largest(np.where(candidates, counts, -1), count)


def interview(model: Default, truth: Ratings, askable: Mask, asker: Asker, screens: int = SCREENS) -> Ratings:
    """They love what they scored 8 or more, dislike what they scored 5 or less, and skip all else."""
    opinions = truth.take((truth.overall >= 8) | (truth.overall <= 5))
    answers = Ratings.of(opinions.users, opinions.items, np.where(opinions.overall >= 8, LOVED, DISLIKED))
    left, given = np.append(askable, False), np.zeros(len(answers), dtype=bool)
    for _ in range(screens):
        outlook = model.outlook(answers.take(given))
        screen = asker(outlook, log_picks(outlook, model.picker), left, SCREEN)
        left[screen] = False
        given |= np.isin(answers.items, screen)
    return answers.take(given)


def judge(model: Default, answers: Ratings, truth: Ratings, reserved: Mask) -> dict[str, float]:
    hidden = truth.take(reserved[truth.items])
    ranked = model.recommend(answers, LIST_LENGTH, reserved)
    return {
        "nDCG@10": metrics.ndcg(ranked, hidden.items[hidden.overall > model.data.scale.good], LIST_LENGTH),
        "MAE": metrics.mae(hidden, model.outlook(answers).predict(hidden.items)).value,
        "answers": len(answers),
    }


def measure(data: Dataset) -> None:
    """Reserved films are never asked about, and only they are judged, so no method can use up the easy hits."""
    random, table = np.random.default_rng(0), Paired()
    for held in folds(data.ratings.users, FOLDS, 0):
        model = Default(data.take(~held))
        counts = np.bincount(model.data.ratings.items, minlength=model.item_count + 1)
        ways = {
            "adaptive": partial(interview, asker=worth_asking),
            "most popular": partial(interview, asker=partial(most_popular, counts)),
            "no questions": partial(interview, asker=worth_asking, screens=0),
        }
        for _, truth in data.ratings.take(held).histories():
            for reserved in random.random((REPEATS, model.item_count)) < RESERVED:
                if (truth.overall[reserved[truth.items]] > data.scale.good).any():
                    given = {name: way(model, truth, ~reserved) for name, way in ways.items()}
                    table.add(truth.users[0], {name: judge(model, given[name], truth, reserved) for name in ways})
    table.print(f"{SCREENS} screens of {SCREEN}")


if __name__ == "__main__":
    measure(from_arguments(__doc__))
