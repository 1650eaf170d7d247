"""How likely a person is to pick an item at all, from what they have picked so far.

Three signals multiply. A mixture over sampled people, each weighted by a tempered likelihood of the person's items
under that one's neighbour-smoothed history. A linear item-to-item model (EASE). And the person's leaning to an era.
No step of a request grows with the number of people in the prior.
"""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack

from recommender.arrays import Floats, Ints, largest, resized, sum_rows, with_values
from recommender.data import Dataset, Scale
from recommender.default import content
from recommender.default.symmetric import inverses

MOST_PROTOTYPES = 3000
NEIGHBOURS = 25
HEAD = 2000  # The item-to-item model covers this many of the most rated items.
BACKGROUND = 0.03
TEMPERATURE, TEMPERING = 0.9, 0.45
OWN_SHARE = 0.6
MIXED_PROTOTYPES = 100
ITEM_TO_ITEM = 0.4
ERA_PSEUDO_PICKS = 4.0


def enthusiasm(scores: Floats, scale: Scale) -> Floats:
    """How much a rating counts as a pick: fully if liked, and a little even if not, since it was chosen."""
    return np.asarray(0.3 + 0.7 / (1 + np.exp((scale.middle - scores) / scale.point * 1.5)))


@dataclass(frozen=True)
class Picker:
    popularity: Floats  # (items,), summing to 1
    evidence: csr_array  # (items, prototypes): log of how much likelier than the background the pick is
    profiles: csr_array  # (prototypes, items): what each is likely to pick
    head: Ints  # the items of the item-to-item model
    head_places: Ints  # (items,): an item's place among those, or -1
    links: Ints  # (head, head), up to a factor
    eras: Floats  # (items, eras), rows summing to 1 or to 0

    def log_chances(self, items: Ints, weights: Floats) -> Floats:
        """(items,), up to a constant, for someone who picked `items` with these enthusiasms."""
        picks, weights = float(weights.sum()), weights.astype(np.float32)
        chances: Floats = self.popularity.astype(np.float32)
        if not picks:
            return np.log(chances)
        if self.profiles.shape[0]:
            likelihoods = sum_rows(self.evidence, items, weights) * TEMPERATURE / max(picks, 1) ** TEMPERING
            shares = np.exp(likelihoods - likelihoods.max())
            shares /= shares.sum()
            nearest = largest(shares, MIXED_PROTOTYPES)
            rest = max(1 - shares[nearest].sum(), 0) + BACKGROUND
            chances = sum_rows(self.profiles, nearest, shares[nearest]) + rest * chances
        expected = chances @ self.eras / chances.sum() + 1e-3
        leaning = (weights @ self.eras[items] + ERA_PSEUDO_PICKS * expected) / ((picks + ERA_PSEUDO_PICKS) * expected)
        scores = np.log(chances) + self.eras @ np.log(leaning)
        places = self.head_places[items]
        linked = weights[places >= 0] @ self.links[places[places >= 0]].astype(np.float32)
        if len(linked) and (typical := np.sort(linked)[-30:].mean()) > 1e-9:
            scores[self.head] += linked * (ITEM_TO_ITEM / typical * min(picks / 2, 1))
        return np.asarray(scores)

    def extended(self, count: int) -> Picker:
        """For `count` items, of which those that came after training are like the blank last one."""
        if count == len(self.popularity):
            return self
        rows = np.minimum(np.arange(count), len(self.popularity) - 1)
        return replace(
            self,
            popularity=self.popularity[rows],
            evidence=resized(self.evidence, count, self.evidence.shape[1]),
            profiles=resized(self.profiles, self.profiles.shape[0], count),
            head_places=self.head_places[rows],
            eras=self.eras[rows],
        )


def _row_shares(matrix: csr_array) -> csr_array:
    return csr_array(diags_array(1 / np.maximum(matrix.sum(axis=1), 1e-9)) @ matrix)


def _strongest(rows: Floats, count: int) -> csr_array:
    """The `count` largest cells of each row."""
    if count < rows.shape[1]:
        rows = np.where(rows >= np.partition(rows, -count, axis=1)[:, [-count]], rows, 0)
    return csr_array(rows.astype(np.float32))


def _prototypes(picks: csr_array, popularity: Floats) -> tuple[csr_array, csr_array]:
    """`Picker.evidence` and `Picker.profiles`, from (people, items)."""
    own = _row_shares(picks)
    unit = csr_array(diags_array(1 / np.sqrt((picks * picks).sum(axis=1))) @ picks)
    evidence, profiles = (
        [csr_array((0, picks.shape[1]), dtype=np.float32)],
        [csr_array((0, picks.shape[1]), dtype=np.float32)],
    )
    for start in range(0, picks.shape[0], 200):
        block = slice(start, start + 200)
        alike = (unit @ unit[block].toarray().T).T
        alike[np.arange(len(alike)), np.arange(len(alike)) + start] = 0
        theirs, around = own[block].toarray(), (_row_shares(_strongest(alike**2, NEIGHBOURS)) @ own).toarray()
        smoothed = (theirs + around) / 2
        likely = _strongest(smoothed, 2000)
        evidence.append(with_values(likely, np.log1p(likely.data / (BACKGROUND * popularity[likely.indices]))))
        profiles.append(_strongest(OWN_SHARE * theirs + (1 - OWN_SHARE) * around, 500))
    return csr_array(vstack(evidence).T, dtype=np.float32), csr_array(vstack(profiles))


def _links(picks: csr_array) -> Ints:
    """EASE: each item as a ridge regression on all the others, from (people, head)."""
    gram = np.zeros((picks.shape[1],) * 2, dtype=np.float32)
    for start in range(0, picks.shape[0], 4000):
        block = picks[start : start + 4000].toarray()
        gram += block.T @ block
    gram[np.diag_indices(len(gram))] += 14 * np.sqrt(picks.shape[0] + 1)
    inverse = inverses(gram[None])[0] if len(gram) else gram  # in single precision, unlike `linalg.inv`
    links = -inverse / inverse.diagonal()
    np.fill_diagonal(links, 0)
    # As small as half-precision numbers, and far quicker to read.
    return np.asarray(np.rint(links * (np.iinfo(np.int16).max / np.abs(links).max(initial=1e-9))), dtype=np.int16)


def fit_picker(data: Dataset) -> Picker:
    table = data.ratings.table(len(data.items))
    raters = csr_array(with_values(table, enthusiasm(table.data, data.scale)).T)
    counts = np.diff(raters.indptr).astype(float)
    reach = content.reach(counts, data.items)
    warmth = (raters.sum(axis=1) + 0.85) / (counts + 1)
    picks = csr_array((diags_array(reach * warmth) @ content.audiences(raters, data.items)).T, dtype=np.float32)
    picks = picks[np.diff(picks.indptr) > 1]

    popularity = _row_shares(picks).sum(axis=0) + 10 * (reach + 0.1) / (reach + 0.1).sum()
    popularity /= popularity.sum()
    sample = np.sort(np.random.default_rng(0).permutation(picks.shape[0])[:MOST_PROTOTYPES])
    head = largest(popularity, HEAD)
    head_places = np.full(len(counts), -1)
    head_places[head] = np.arange(len(head))
    eras = content.eras(data.items.years)
    eras /= np.maximum(eras.sum(axis=1, keepdims=True), 1e-9)
    evidence, profiles = _prototypes(picks[sample], popularity)
    return Picker(popularity, evidence, profiles, head, head_places, _links(picks[:, head]), eras.astype(np.float32))
