"""How much a person will like an item, from overall scores alone.

    r(u,i) = mean + spread * (s_u b_i + p_u.q_i + a_u + w_u.x_i) + noise = mean + spread * taste_u.vector_i + noise

b_i is the item's quality, q_i its latent factors and x_i its content. `factor_training` learns the item vectors and
the prior on tastes; a person's taste is then one small Gaussian solve.
"""

from dataclasses import dataclass, replace

import numpy as np

from recommender.arrays import Floats, Ints

NOISE_PSEUDO_RATINGS = 20.0


def rater_profile(summed_footprints: Floats, counts: Floats, count_range: Floats) -> Floats:
    """(people, columns): what a person chose to rate, and how much, which hints at their taste before any score."""
    fewest, most = count_range.tolist()
    counts, profiles = np.maximum(counts, fewest), np.ones((len(counts), 2 + summed_footprints.shape[1]))
    profiles[:, 1] = np.log(np.minimum(counts, most) / (fewest * most) ** 0.5)
    profiles[:, 2:] = summed_footprints / np.sqrt(counts)[:, None]
    return profiles


@dataclass(frozen=True)
class Taste:
    """The posterior over one person's taste, in standardised scores."""

    mean: Floats  # (size,)
    covariance: Floats  # (size, size)
    noise: float


@dataclass(frozen=True)
class Factors:
    mean: float
    spread: float
    noise: float
    interval: float  # half the width, in standard deviations, that holds 80% of scores
    vectors: Floats  # (items, size)
    doubts: Floats  # (items, latent): the posterior variances of the learned part of each vector
    footprints: Floats  # (items, columns): what having rated the item says about a person
    count_range: Floats  # (2,): the numbers of ratings a person between which activity was learned
    taste_weights: Floats  # (2 + columns, size): from a rater's profile to their expected taste
    taste_precision: Floats  # (size, size)
    kinship: Floats  # (items, columns), unit rows: close for items with the same audience and content

    def fold_in(self, items: Ints, scores: Floats) -> Taste:
        ones = np.ones(len(items), dtype=np.float32)  # A product sums long columns far quicker than `sum` does.
        vectors, doubts = self.vectors[items].astype(float), ones @ self.doubts[items]
        profile = rater_profile(ones[None] @ self.footprints[items], np.array([len(items)], float), self.count_range)
        expected = self.taste_precision @ (profile[0] @ self.taste_weights)
        standard = (scores - self.mean) / self.spread
        gram, evidence = vectors.T @ vectors, standard @ vectors
        np.einsum("ii->i", gram)[: len(doubts)] += doubts
        noise = self.noise
        for _ in range(2):  # The second pass uses the person's own noise, which the first one measures.
            covariance = np.linalg.inv(self.taste_precision + gram / noise)
            mean = covariance @ (expected + evidence / noise)
            errors = standard @ standard + mean @ (gram @ mean - 2 * evidence) + np.vdot(covariance, gram)
            noise = (NOISE_PSEUDO_RATINGS * self.noise + errors) / (NOISE_PSEUDO_RATINGS + len(items))
        return Taste(mean, covariance, noise)

    def predict(self, taste: Taste, items: Ints) -> Floats:
        return np.asarray(self.mean + self.spread * (self.vectors[items] @ taste.mean))

    def kin(self, items: Ints, others: Ints) -> Floats:
        """(items, others): near 1 for a sequel or a twin, and near 0 for most pairs."""
        closeness = np.maximum(self.kinship[items] @ self.kinship[others].T, 0)
        cubed = closeness * closeness * closeness
        return np.asarray(cubed * cubed)

    def extended(self, count: int) -> Factors:
        """For `count` items. The last trained item is blank, and those that came after training repeat it."""
        if count == len(self.vectors):
            return self
        rows = np.minimum(np.arange(count), len(self.vectors) - 1)
        by_item = {name: getattr(self, name)[rows] for name in ("vectors", "doubts", "footprints", "kinship")}
        return replace(self, **by_item)

    def deviation(self, taste: Taste, items: Ints) -> Floats:
        """The standard deviation of the score that the person would give."""
        vectors = self.vectors[items]
        about_item = self.doubts[items] @ taste.mean[: self.doubts.shape[1]] ** 2
        variance = ((vectors @ taste.covariance) * vectors).sum(axis=1) + about_item + taste.noise
        return np.asarray(self.spread * np.sqrt(variance))
