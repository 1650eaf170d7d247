"""Fits `Factors` by variational Bayes: alternating batched Gaussian solves that carry their covariances."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from recommender.arrays import Floats, cell_rows, with_values
from recommender.data import Dataset, Items
from recommender.default import content
from recommender.default.factors import NOISE_PSEUDO_RATINGS, Factors, rater_profile
from recommender.default.symmetric import Packing, batches, inverses, summed

SWEEPS = 10
FIRST_NOISE = 0.6
LEAST_NOISE = 0.02  # Scores without any noise would take the solves beyond single precision.
FOOTPRINT_SIZE = 64
PSEUDO_ROWS = 10.0  # The weight of every first guess, in people or items: it carries tiny data sets.
QUALITY_PER_TIER = 0.35


class _LearnedPrior:
    """A Gaussian over the rows of one side, whose mean is a ridge regression on what else is known of each row."""

    def __init__(self, side: Floats, active: Floats, weights: Floats, variances: Floats, penalty: float) -> None:
        self._side, self._active = side, active > 0
        self._first_weights, self._first_covariance = weights, np.diag(variances)
        known = side[self._active]
        self._regress = np.linalg.solve(known.T @ known + penalty * np.eye(side.shape[1]), known.T)
        self.weights = weights
        self._believe(self._first_covariance)

    def posterior(self, rows: slice, grams: Floats, evidence: Floats) -> tuple[Floats, Floats]:
        covariances = inverses(grams + self._precision)
        evidence = (evidence + self._side[rows] @ self.weights @ self._precision).astype(np.float32)
        self._doubt += np.tensordot(self._active[rows].astype(np.float32), covariances, 1)
        return (covariances @ evidence[:, :, None])[:, :, 0], covariances

    def learn(self, means: Floats) -> None:
        """From the means of every row's `posterior`."""
        side, means = self._side[self._active], means[self._active]
        self.weights = self._first_weights + self._regress @ (means - side @ self._first_weights)
        errors = means - side @ self.weights
        scatter = errors.T @ errors + (self._doubt + self._doubt.T) / 2
        self._believe((scatter + PSEUDO_ROWS * self._first_covariance) / (len(means) + PSEUDO_ROWS))

    def _believe(self, covariance: Floats) -> None:
        self.covariance, self._doubt = covariance, np.zeros_like(covariance)
        self._precision = np.linalg.inv(covariance).astype(np.float32)


class _Sweeps:
    """Every posterior, updated one side at a time. An item's vector is `latent` learned numbers, then `fixed` ones."""

    def __init__(self, scores: csr_array, latents: Floats, fixed: Floats) -> None:
        self._scores, self._rated = scores, with_values(scores, np.float32(1))
        self._counts, self._squares = self._rated.sum(axis=1), with_values(scores, scores.data**2).sum(axis=1)
        self.vectors, self._latent = np.hstack([latents, fixed]).astype(np.float32), latents.shape[1]
        self.doubts = np.zeros(latents.shape, dtype=np.float32)
        self.tastes = np.zeros((scores.shape[0], self.vectors.shape[1]), dtype=np.float32)
        self.noise, self.precisions = FIRST_NOISE, np.full(len(self.tastes), 1 / FIRST_NOISE, dtype=np.float32)
        self._packing = packing = Packing(self.vectors.shape[1], self._latent)
        self._item_moments = packing.squares(self.vectors, slice(packing.width))
        self._taste_moments = np.empty((len(self.tastes), packing.width), dtype=np.float32)
        self._fixed_grams = summed(self._rated, packing.squares(self.vectors, slice(packing.width, None)))

    def update_people(self, prior: _LearnedPrior) -> None:
        packing, errors = self._packing, self._squares.copy()
        learned_grams, evidence = summed(self._rated, self._item_moments), self._scores @ self.vectors
        for rows in batches(len(self.tastes)):
            grams = np.hstack([learned_grams[rows], self._fixed_grams[rows]]).take(packing.places, axis=1)
            precisions = self.precisions[rows, None]
            tastes, moments = prior.posterior(rows, grams * precisions[:, None], evidence[rows] * precisions)
            moments += tastes[:, :, None] * tastes[:, None, :]
            errors[rows] += np.einsum("pij,pij->p", moments, grams) - 2 * (tastes * evidence[rows]).sum(axis=1)
            self.tastes[rows], self._taste_moments[rows] = tastes, packing.learned_rows(moments)
        prior.learn(self.tastes)
        errors = np.maximum(errors, LEAST_NOISE * self._counts)
        self.noise = (errors.sum() + FIRST_NOISE * PSEUDO_ROWS) / (self._scores.nnz + PSEUDO_ROWS)
        self.precisions[:] = (self._counts + NOISE_PSEUDO_RATINGS) / (errors + NOISE_PSEUDO_RATINGS * self.noise)

    def update_items(self, prior: _LearnedPrior) -> None:
        packing, latent, precisions = self._packing, self._latent, self.precisions[:, None]
        packed_grams = summed(self._rated.T, self._taste_moments * precisions)
        evidence = self._scores.T @ (self.tastes[:, :latent] * precisions)
        for rows in batches(len(self.vectors)):
            vectors, grams = self.vectors[rows], packed_grams[rows].take(packing.places[:latent], axis=1)
            explained = (grams[:, :, latent:] @ vectors[:, latent:, None])[:, :, 0]
            vectors[:, :latent], covariances = prior.posterior(rows, grams[:, :, :latent], evidence[rows] - explained)
            self.doubts[rows] = np.diagonal(covariances, axis1=1, axis2=2)
            moments = vectors[:, :latent, None] * vectors[:, None, :]
            moments[:, :, :latent] += covariances
            self._item_moments[rows] = packing.learned_rows(moments)
        prior.learn(self.vectors[:, :latent])


def _footprints(raters: csr_array, items: Items) -> tuple[Floats, Floats]:
    """What rating each item says of a person, and what its raters say of each item: both (items, columns)."""
    item_scale = 1 / np.sqrt(np.maximum(raters.sum(axis=1), 1))
    user_scale = 1 / np.sqrt(np.maximum(raters.sum(axis=0), 1))
    normalised = csr_array(diags_array(item_scale) @ raters @ diags_array(user_scale))
    people = content.leading_directions(normalised, FOOTPRINT_SIZE) * user_scale[:, None]
    audience = content.audiences(raters, items) @ people
    return audience * (raters.sum(axis=1) > 0)[:, None], audience


def _scaled(columns: Floats) -> float:
    """The factor that gives rows a mean squared length of 1."""
    return float(np.sqrt(max(len(columns), 1) / max(float((columns**2).sum()), 1e-12)))


def _kinship(raters: csr_array, items: Items, description: Floats) -> Floats:
    counts = np.diff(raters.indptr)
    trust = counts / (counts + 5)
    shared = csr_array(raters @ diags_array(np.maximum(raters.sum(axis=0), 1) ** -0.25))
    shared = csr_array(diags_array(trust / np.sqrt(np.maximum((shared * shared).sum(axis=1), 1e-9))) @ shared)
    audience = content.unit_rows(shared @ content.leading_directions(shared, 48)) * np.sqrt(0.6 * trust)[:, None]
    return content.unit_rows(np.hstack([audience, content.unit_rows(description) * np.sqrt(0.4)])).astype(np.float32)


def _interval(scores: csr_array, tastes: Floats, vectors: Floats, precisions: Floats) -> float:
    """A Gaussian's 1.28, corrected by the shape of the errors on a sample of the ratings."""
    cells = slice(None, None, scores.nnz // 20_000 + 1)
    users, items = cell_rows(scores)[cells], scores.indices[cells]
    errors = np.abs(scores.data[cells] - (tastes[users] * vectors[items]).sum(axis=1)) * np.sqrt(precisions[users])
    return float(np.quantile(errors, 0.8) / np.sqrt(np.mean(errors**2) + 1e-9)) if len(errors) > 200 else 1.28


def fit_factors(data: Dataset) -> Factors:
    items, scale = data.items, data.scale
    scores = data.ratings.table(len(items))
    mean = (scores.data.sum() + PSEUDO_ROWS * (scale.middle + 1.5 * scale.point)) / (scores.nnz + PSEUDO_ROWS)
    spread = np.sqrt(
        (((scores.data - mean) ** 2).sum() + PSEUDO_ROWS * (2 * scale.point) ** 2) / (scores.nnz + PSEUDO_ROWS)
    )
    scores = with_values(scores, ((scores.data - mean) / spread).astype(np.float32))
    rated = with_values(scores, np.float32(1))
    raters = csr_array(rated.T)
    user_counts, item_counts = rated.sum(axis=1), rated.sum(axis=0)

    fame = np.log1p(np.where(item_counts > 0, item_counts, content.reach(item_counts, items)))
    description = content.describe(items)
    facts = np.column_stack([fame / 3, description])
    facts -= np.average(facts, axis=0, weights=item_counts + 1e-3)
    fixed = np.column_stack([np.ones(len(items)), facts])
    latent = 1 + int(np.clip(np.sqrt(scores.nnz) / 25, 4, 24))

    footprints, audience = _footprints(raters, items)
    active_counts = user_counts[user_counts > 0]
    count_range = np.quantile(active_counts, [0.05, 1]) if len(active_counts) else np.ones(2)
    footprints *= 3 * _scaled(rater_profile(rated @ footprints, user_counts, count_range)[:, 2:])
    user_side = rater_profile(rated @ footprints, user_counts, count_range)
    tiers = np.column_stack([np.nan_to_num(items.liked - 3), ~np.isnan(items.liked)])
    item_side = np.hstack([tiers, fixed, audience * 3 * _scaled(audience)])

    user_weights = np.zeros((user_side.shape[1], latent + fixed.shape[1]))
    user_weights[0, 0] = 1  # Everybody starts by taking quality at face value.
    item_weights = np.zeros((item_side.shape[1], latent))
    item_weights[0, 0] = QUALITY_PER_TIER
    user_variances = np.r_[0.1, np.full(latent - 1, 0.15), 0.15, np.full(facts.shape[1], 0.04)]
    people = _LearnedPrior(user_side, user_counts, user_weights, user_variances, penalty=15)
    things = _LearnedPrior(item_side, item_counts, item_weights, np.r_[0.1, np.full(latent - 1, 0.2)], penalty=200)

    latents = item_side @ item_weights
    latents[:, 1:] = 0.1 * np.random.default_rng(0).standard_normal((len(items), latent - 1))
    sweeps = _Sweeps(scores, latents, fixed)
    for _ in range(SWEEPS):
        sweeps.update_people(people)
        sweeps.update_items(things)

    return Factors(
        mean=float(mean),
        spread=float(spread),
        noise=float(sweeps.noise),
        interval=_interval(scores, sweeps.tastes, sweeps.vectors, sweeps.precisions),
        vectors=sweeps.vectors,
        doubts=sweeps.doubts,
        footprints=footprints.astype(np.float32),
        count_range=count_range,
        taste_weights=people.weights,
        taste_precision=np.linalg.inv(people.covariance),
        kinship=_kinship(raters, items, description),
    )
