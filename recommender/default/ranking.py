"""What to suggest: P(the person would pick it) x P(they would really like it)^gamma."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from recommender.arrays import Floats, Ints, Mask, dot_rows, largest, sum_rows
from recommender.data import NONE, widened
from recommender.default.blend import Outlook
from recommender.default.picker import Picker, enthusiasm

GAMMA, PER_POINT = 1.2, 0.3
AFFINITY = 4.0
SHORTLIST = 50
OTHER_CONTEXT = 0.3
WORD_OF_MOUTH = 0.2
ATTITUDE_PULL = 0.8


@dataclass(frozen=True)
class Ranking:
    """Best first."""

    items: Ints
    scores: Floats
    merits: Floats  # the logarithm of what is ranked by, up to a constant


def _pick_weights(outlook: Outlook, context: ArrayLike) -> Floats:
    """How much each of the person's ratings says about what they would pick on this occasion."""
    contexts, weights = outlook.history.contexts, enthusiasm(outlook.history.overall, outlook.blend.scale)
    if contexts.size:
        asked = widened(np.asarray(context, dtype=int)[None, : contexts.shape[1]], contexts.shape[1])
        weights *= np.where(((contexts != asked) & (contexts != NONE)).any(axis=1), OTHER_CONTEXT, 1)
    return weights


def _affinity(outlook: Outlook, items: Ints, context: ArrayLike) -> Floats:
    """How close each item is to the centre of what the person has picked: in kinship, plus in features."""
    kinship, flavours, picked = outlook.blend.factors.kinship, outlook.blend.flavours, outlook.history.items
    weights = _pick_weights(outlook, context)
    [in_features] = dot_rows(flavours, items, sum_rows(flavours, picked, weights))
    return np.asarray((kinship[items] @ (weights @ kinship[picked]) + in_features) / (weights.sum() + 1))


def log_picks(outlook: Outlook, picker: Picker, context: ArrayLike = ()) -> Floats:
    """(items,): the log chance of the person picking each item, up to a constant."""
    blend = outlook.blend
    picks = picker.log_chances(outlook.history.items, _pick_weights(outlook, context))
    heard = blend.community.word_of_mouth(outlook.alike)
    items = np.flatnonzero(heard > 0)
    picks[items] = np.log(np.exp(picks[items]) + WORD_OF_MOUTH * heard[items])
    if outlook.attitudes.any:
        pulls = ATTITUDE_PULL * blend.weights.attitudes / blend.scale.point * outlook.attitudes.liking
        features = np.flatnonzero(pulls)
        picks += 2 * np.tanh(sum_rows(blend.by_feature, features, pulls[features] / 2).astype(np.float32))
    return picks


def rank(outlook: Outlook, picks: Floats, candidates: Mask, count: int, context: ArrayLike = ()) -> Ranking:
    """The best `count` candidates. Only the likeliest picks are scored, which keeps a request short."""
    items = np.flatnonzero(candidates)
    items = items[largest(picks[items], max(SHORTLIST, 2 * count))]
    scores = outlook.predict(items, context)
    # The logistic curve stands in for the normal one: scores have heavier tails than a Gaussian.
    log_liking = -np.logaddexp(0, 1.7 * (outlook.blend.scale.good - scores) / outlook.deviation(items))
    merits = picks[items] + AFFINITY * _affinity(outlook, items, context) + GAMMA * log_liking
    merits += PER_POINT / outlook.blend.scale.point * scores
    best = largest(merits, count)
    return Ranking(items[best], scores[best], merits[best])
