"""Weighted conjunctions, trained as one batch so that a few inputs come to carry each one's weight."""

from collections.abc import Sequence

import numpy as np

from nesta_plugins.common.devices import arrays_on
from nesta_plugins.learners.arrays import Floats, stacked
from nesta_plugins.learners.problems import Problem

ITERATIONS = 40
LEARNING_RATE = 0.9
_LOG_WEIGHTS = (-8.0, -5.0, 0.3)
"""The least, the first and the greatest logarithm of a weight."""
_SPARSITY = 0.03
_SATURATION = 5.0
_SHARPNESS = 4.0
_PRIOR_USELESS = 0.3
"""Added to each neuron's useless commands, so that covering almost nothing is not perfect precision."""


def train_conjunctions(problems: Sequence[Problem], device: str, iterations: int = ITERATIONS) -> Floats:
    """[problems, inputs]: weights that maximise each neuron's coverage times a power of its precision.

    The loss is -ln(covered) - strictness × ln(covered / admitted), plus a penalty for each weight in use.
    """
    least, first, greatest = _LOG_WEIGHTS
    parts = [(~p.truths, p.useful, p.useless, p.costs, np.array([p.strictness])) for p in problems]
    with arrays_on(device) as xp:
        falsity, useful, useless, costs, strictness = (
            xp.asarray(stacked(arrays), device=device) for arrays in zip(*parts, strict=True)
        )
        log_weights = xp.full_like(costs, first)
        for _ in range(iterations):
            weights = xp.exp(log_weights)
            # Łukasiewicz's 1 − Σ weight × falsity has no gradient below 0, so an exponential stands in.
            truth = xp.exp(-_SHARPNESS * (falsity @ weights[..., None])[..., 0])
            covered = (truth * useful).sum(axis=-1, keepdims=True) + 1e-6
            admitted = covered + (truth * useless).sum(axis=-1, keepdims=True) + _PRIOR_USELESS
            by_truth = strictness * (useful + useless) / admitted - (1 + strictness) * useful / covered
            gradient = -_SHARPNESS * ((by_truth * truth)[:, None] @ falsity)[:, 0]
            # The penalty, cost × (1 − exp(−saturation × weight)), is concave. It therefore gives the weight
            # of several like inputs to the cheapest.
            gradient += _SPARSITY * costs * _SATURATION * xp.exp(-_SATURATION * weights)
            # Exponentiated gradient descent, with each neuron's step normalised.
            step = LEARNING_RATE * gradient / (xp.amax(abs(gradient), axis=-1, keepdims=True) + 1e-6)
            log_weights = (log_weights - step).clip(least, greatest)
        return np.asarray(xp.asarray(xp.exp(log_weights), device="cpu"))
