"""What to ask a newcomer about: P(they know the item) x what their answer would teach."""

import numpy as np

from recommender.arrays import Floats, Ints, Mask, largest
from recommender.default.blend import Outlook

SHORTLIST = 60
OVERLAP = 5.0  # What a twin of an item on the screen loses, in log chance: whoever skips one will skip the other.


def worth_asking(outlook: Outlook, picks: Floats, candidates: Mask, count: int) -> Ints:
    """One screen of candidates that the person has not rated, best first. `picks` are their `log_picks`."""
    unrated = candidates.copy()
    unrated[outlook.history.items] = False
    items = np.flatnonzero(unrated)
    items = items[largest(picks[items], max(SHORTLIST, count))]
    factors, taste = outlook.blend.factors, outlook.taste
    vectors = factors.vectors[items]
    # The covariance of the person's scores, in units of noise. An answer teaches log(1 + its variance) / 2 nats.
    doubt = vectors @ taste.covariance @ vectors.T / taste.noise
    kin = factors.kin(items, items)
    known, chosen = picks[items].astype(float), []
    for _ in range(min(count, len(items))):
        best = int(np.argmax(known + np.log(np.log1p(doubt.diagonal()))))
        chosen.append(best)
        doubt -= np.outer(doubt[best], doubt[best]) / (1 + doubt[best, best])  # What is left, whatever the answer.
        known -= OVERLAP * kin[best]
        known[best] = -np.inf
    return items[chosen]
