"""The aggregation functions of A&K (15), overall = f(criteria), each fitted to (rows, criteria) and (rows,)."""

from collections.abc import Callable

import numpy as np
lazy from scipy.optimize import minimize

from recommender.arrays import Floats

Function = Callable[[Floats], Floats]
HIDDEN_UNITS = 6


def average(criteria: Floats, overall: Floats) -> Function:
    """f = (r_1 + ... + r_k) / k"""
    return lambda scores: np.asarray(scores.mean(axis=1))


def linear(criteria: Floats, overall: Floats) -> Function:
    """f = w_1 r_1 + ... + w_k r_k + c, by least squares."""
    centre, mean = criteria.mean(axis=0), overall.mean()
    weights = np.linalg.lstsq(criteria - centre, overall - mean)[0]
    return lambda scores: np.asarray((scores - centre) @ weights + mean)


def network(criteria: Floats, overall: Floats) -> Function:
    """f = the linear function + v.tanh(W r + b), with weight decay, by L-BFGS."""
    line, centre, spread = linear(criteria, overall), criteria.mean(axis=0), float(overall.std()) or 1.0
    targets = (overall - line(criteria)) / spread

    def hidden(parameters: Floats, scores: Floats) -> tuple[Floats, Floats, Floats]:
        inputs = np.column_stack([(scores - centre) / spread, np.ones(len(scores))])
        layers = parameters.reshape(-1, HIDDEN_UNITS)
        return inputs, np.tanh(inputs @ layers[:-1]), layers[-1]

    def loss(parameters: Floats) -> tuple[float, Floats]:
        inputs, units, outputs = hidden(parameters, criteria)
        errors = units @ outputs - targets
        slopes = np.vstack([inputs.T @ (np.outer(errors, outputs) * (1 - units**2)), errors @ units])
        return float(errors @ errors + 0.1 * parameters @ parameters) / 2, slopes.ravel() + 0.1 * parameters

    start = np.random.default_rng(0).normal(0, 0.5, (criteria.shape[1] + 2) * HIDDEN_UNITS)
    fitted = minimize(loss, start.astype(float), jac=True, method="L-BFGS-B", options={"maxiter": 100}).x

    def function(scores: Floats) -> Floats:
        _, units, outputs = hidden(fitted, scores)
        return np.asarray(line(scores) + spread * units @ outputs)

    return function


FUNCTIONS = {"average": average, "linear": linear, "network": network}
