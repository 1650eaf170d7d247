"""Fits `Factors` by variational Bayes: alternating batched Gaussian solves that carry their covariances."""

import numpy as np
from scipy.sparse import csr_array, diags_array

from recommender.arrays import Floats, cell_rows, with_values
from recommender.data import Dataset, Items
from recommender.default import content
from recommender.default.factors import NOISE_PSEUDO_RATINGS, Factors, rater_profile

SWEEPS = 10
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
        self.weights, self.covariance = weights, self._first_covariance

    def posterior(self, grams: Floats, evidence: Floats) -> tuple[Floats, Floats]:
        precision = np.linalg.inv(self.covariance)
        covariances = np.linalg.inv(grams + precision)
        means = (covariances @ (evidence + self._side @ self.weights @ precision)[:, :, None])[:, :, 0]
        return means, covariances

    def learn(self, means: Floats, covariances: Floats) -> None:
        side, means = self._side[self._active], means[self._active]
        self.weights = self._first_weights + self._regress @ (means - side @ self._first_weights)
        errors = means - side @ self.weights
        scatter = errors.T @ errors + covariances[self._active].sum(axis=0)
        self.covariance = (scatter + PSEUDO_ROWS * self._first_covariance) / (len(means) + PSEUDO_ROWS)


def _outer(left: Floats, right: Floats) -> Floats:
    return left[:, :, None] * right[:, None, :]


def _sum_over(cells: csr_array, matrices: Floats) -> Floats:
    """For each row of `cells`, the weighted sum of the matrices of its columns."""
    rows, columns = matrices.shape[1:]
    flat = matrices.reshape(len(matrices), rows * columns).astype(np.float32, copy=False)
    return np.asarray(cells @ flat).reshape(-1, rows, columns)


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
    return float(np.sqrt(max(len(columns), 1) / max((columns**2).sum(), 1e-12)))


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
    scores, rated = with_values(scores, (scores.data - mean) / spread), with_values(scores, np.float32(1))
    raters, scores_by_item = csr_array(rated.T), csr_array(scores.T)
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

    item_means = item_side @ item_weights
    item_means[:, 1:] = 0.1 * np.random.default_rng(0).standard_normal((len(items), latent - 1))
    item_covariances: Floats = np.zeros((len(items), latent, latent))
    noise, precisions = 0.6, np.full(len(user_counts), 1 / 0.6)
    squares = with_values(scores, scores.data**2).sum(axis=1)
    for _ in range(SWEEPS):
        vectors = np.hstack([item_means, fixed]).astype(np.float32)
        item_moments = _outer(vectors, vectors)
        item_moments[:, :latent, :latent] += item_covariances
        grams, evidence = _sum_over(rated, item_moments), scores @ vectors
        tastes, covariances = people.posterior(grams * precisions[:, None, None], evidence * precisions[:, None])
        people.learn(tastes, covariances)

        moments = _outer(tastes, tastes) + covariances
        errors = squares - 2 * (tastes * evidence).sum(axis=1) + (moments * grams).sum(axis=(1, 2))
        noise = (errors.sum() + 0.6 * PSEUDO_ROWS) / (scores.nnz + PSEUDO_ROWS)
        precisions = (user_counts + NOISE_PSEUDO_RATINGS) / (errors + NOISE_PSEUDO_RATINGS * noise)

        grams = _sum_over(raters, moments[:, :latent] * precisions[:, None, None])
        evidence = scores_by_item @ (tastes[:, :latent] * precisions[:, None])
        evidence -= (grams[:, :, latent:] @ fixed[:, :, None])[:, :, 0]
        item_means, item_covariances = things.posterior(grams[:, :, :latent], evidence)
        things.learn(item_means, item_covariances)

    return Factors(
        mean=float(mean),
        spread=float(spread),
        noise=float(noise),
        interval=_interval(scores, tastes, vectors, precisions),
        vectors=np.hstack([item_means, fixed]).astype(np.float32),
        doubts=np.diagonal(item_covariances, axis1=1, axis2=2).astype(np.float32),
        footprints=footprints.astype(np.float32),
        count_range=count_range,
        taste_weights=people.weights,
        taste_precision=np.linalg.inv(people.covariance),
        kinship=_kinship(raters, items, description),
    )
