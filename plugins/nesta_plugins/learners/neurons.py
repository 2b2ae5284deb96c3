"""Weighted conjunctions, trained as one batch so that a few inputs come to carry each one's weight."""

from collections.abc import Sequence

import torch

from nesta_plugins.common.devices import reproducible
from nesta_plugins.learners.arrays import Floats, stacked
from nesta_plugins.learners.problems import Problem

ITERATIONS = 40
LEARNING_RATE = 0.9
_LOG_WEIGHTS = (-8.0, -5.0, 0.3)
"""The least, the first and the greatest logarithm of a weight."""
_SPARSITY = 0.03
_SHARPNESS = 4.0
_PRIOR_USELESS = 0.3
"""Added to each neuron's useless commands, so that covering almost nothing is not perfect precision."""


def train_conjunctions(problems: Sequence[Problem], device: str) -> Floats:
    """[problems, inputs]: weights that maximise each neuron's coverage times a power of its precision."""
    least, first, greatest = _LOG_WEIGHTS
    with reproducible(device):
        falsity, useful, useless, costs = (
            torch.from_numpy(stacked(arrays)).to(device)
            for arrays in zip(*((~p.truths, p.useful, p.useless, p.costs) for p in problems), strict=True)
        )
        strictness = torch.tensor([problem.strictness for problem in problems], device=device)
        log_weights = torch.full_like(costs, first)
        for _ in range(ITERATIONS):
            weights = log_weights.exp().requires_grad_()
            # Łukasiewicz's 1 − Σ weight × falsity has no gradient below 0, so an exponential stands in.
            truth = torch.exp(-_SHARPNESS * (falsity @ weights[..., None])[..., 0])
            covered = (truth * useful).sum(-1) + 1e-6
            precision = covered / (covered + (truth * useless).sum(-1) + _PRIOR_USELESS)
            # A concave penalty gives the weight of several like inputs to the cheapest.
            penalty = _SPARSITY * (costs * (1 - torch.exp(-5 * weights))).sum(-1)
            loss = penalty - covered.log() - strictness * precision.log()
            (gradient,) = torch.autograd.grad(loss.sum(), weights)
            # Exponentiated gradient descent, with each neuron's step normalised.
            step = LEARNING_RATE * gradient / (gradient.abs().amax(-1, keepdim=True) + 1e-6)
            log_weights = (log_weights - step).clamp(least, greatest)
        return log_weights.exp().cpu().numpy()
