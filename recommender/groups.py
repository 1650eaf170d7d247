"""What several people should see together, whose turn it is, and how alike two people's tastes are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from recommender.arrays import Floats, Ints, Mask, largest, with_values
from recommender.data import Ratings
from recommender.default.blend import Outlook
from recommender.default.ranking import SHORTLIST, Ranking
from recommender.similarity import Overlap, centred_feature_means, cosine

PSEUDO_RATINGS = 5.0  # A person's own scale starts as everybody's.
AVERSION = 2.0  # 0 would be the plain average, and infinity the least happy person alone.
FAMILIARITY = 0.2  # What being e times likelier to be picked is worth, in standard deviations of a person's scores.
REPEAT = 2.0  # What an item loses for each person who has rated it, in the same unit.
SAY = 1.5  # A loss of 1 multiplies a person's weight by e to this power.
MEMORY = 0.8  # The share of a loss that is left after one more night.
FEWEST_SHARED = 3


@dataclass(frozen=True)
class Match:
    """Dudek & Garden's correlations (1) and (2), from -1 to 1. None where too little is shared to tell."""

    overall: float | None
    features: float | None
    shared_items: int
    shared_features: int


def rank_together(
    outlooks: Sequence[Outlook],
    picks: Sequence[Floats],
    losses: Sequence[float],
    candidates: Mask,
    count: int,
    context: ArrayLike = (),
) -> Ranking:
    """The best `count` candidates by a soft minimum of the people's contentment. `picks` are their `log_picks`."""
    if not len(outlooks) == len(picks) == len(losses) > 0:
        raise ValueError("a group needs at least one person, and an outlook, picks and a loss for each")
    say = np.exp(SAY * (np.asarray(losses) - max(losses)))
    say /= say.sum()
    appeal = FAMILIARITY * (say @ np.asarray(picks))
    for outlook in outlooks:
        appeal[outlook.history.items] -= REPEAT
    items = np.flatnonzero(candidates)
    items = items[largest(appeal[items], 2 * max(SHORTLIST, count))]
    scores = np.array([outlook.predict(items, context) for outlook in outlooks])
    misery = say @ np.exp(-AVERSION * _contentment(outlooks, scores))
    merits = appeal[items] - np.log(misery) / AVERSION
    best = largest(merits, count)
    return Ranking(items[best], scores.mean(axis=0)[best], merits[best])


def updated_losses(outlooks: Sequence[Outlook], losses: Sequence[float], shown: Ints, winner: int) -> list[float]:
    """After a night. Old losses fade, and the least is always 0.

    A person loses by liking the winner less than the others do, and less than their own favourite of those shown.
    """
    items = np.append(shown, winner).astype(int)
    contentment = _contentment(outlooks, np.array([outlook.predict(items) for outlook in outlooks]))
    got, given_up = contentment[:, -1], contentment.max(axis=1) - contentment[:, -1]
    totals = MEMORY * np.asarray(losses) + given_up - got
    return [float(total) for total in totals - totals.min()]


def _contentment(outlooks: Sequence[Outlook], scores: Floats) -> Floats:
    """(people, items): by how many of their own standard deviations each score is above the person's mean."""
    means, spreads = np.array([_own_scale(outlook) for outlook in outlooks]).T
    return np.asarray((scores - means[:, None]) / spreads[:, None])


def _own_scale(outlook: Outlook) -> tuple[float, float]:
    scores, factors = outlook.history.overall, outlook.blend.factors
    count = len(scores) + PSEUDO_RATINGS
    mean = (scores.sum() + PSEUDO_RATINGS * factors.mean) / count
    return float(mean), float(np.sqrt((((scores - mean) ** 2).sum() + PSEUDO_RATINGS * factors.spread**2) / count))


def match(first: Ratings, second: Ratings) -> Match:
    """How alike the authors of two histories are."""
    both = [replace(history, users=np.zeros(len(history), dtype=int)) for history in (first, second)]
    item_count = max(int(history.items.max(initial=0)) for history in both) + 1
    feature_count = max(history.features.shape[1] for history in both)
    overall, items = _correlation(*(_centred_scores(history, item_count) for history in both))
    by_features, features = _correlation(*(centred_feature_means(history, (1, feature_count)) for history in both))
    return Match(overall, by_features, items, features)


def _centred_scores(history: Ratings, item_count: int) -> csr_array:
    table = history.table(item_count)
    return with_values(table, table.data - table.data.sum() / max(table.nnz, 1))


def _correlation(ours: csr_array, theirs: csr_array) -> tuple[float | None, int]:
    """Of two rows of centred scores, with the number of columns that they share."""
    shared = len(np.intersect1d(ours.indices, theirs.indices))
    if shared < FEWEST_SHARED:
        return None, shared
    columns = csr_array(theirs.T)
    overlap = Overlap(np.zeros(ours.nnz, dtype=int), ours.indices, 1, columns)
    correlation = cosine(overlap, ours.data[overlap.our_cells], columns.data[overlap.their_cells]).item()
    return None if np.isnan(correlation) else correlation, shared
