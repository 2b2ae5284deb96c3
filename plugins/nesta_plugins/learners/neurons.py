"""Weighted Łukasiewicz conjunctions, trained as one batch so that a few inputs carry each one's weight."""

from collections.abc import Sequence

import torch

from nesta_plugins.common.devices import reproducible
from nesta_plugins.learners.arrays import Floats, stacked
from nesta_plugins.learners.problems import Problem

ITERATIONS = 40
LEARNING_RATE = 0.3
_SPARSITY = 0.03
_SHARPNESS = 4.0


def train_conjunctions(problems: Sequence[Problem], device: str) -> Floats:
    """[problems, inputs]: weights that maximise each neuron's coverage times a power of its precision."""
    with reproducible(device):
        falsity, useful, useless, costs = (
            torch.from_numpy(stacked(arrays)).to(device)
            for arrays in zip(*((~p.truths, p.useful, p.useless, p.costs) for p in problems), strict=True)
        )
        strictness = torch.tensor([problem.strictness for problem in problems], device=device)
        logs = torch.full_like(costs, -5.0).requires_grad_()
        momentum, scale = torch.zeros_like(logs), torch.zeros_like(logs[:, :1])
        for iteration in range(ITERATIONS):
            weights = logs.exp()
            truth = torch.exp(-_SHARPNESS * (falsity @ weights[..., None])[..., 0])
            covered = (truth * useful).sum(-1) + 1e-6
            precision = covered / (covered + (truth * useless).sum(-1) + 0.3)
            penalty = _SPARSITY * (costs * (1 - torch.exp(-5 * weights))).sum(-1)
            loss = penalty - covered.log() - strictness * precision.log()
            (gradient,) = torch.autograd.grad(loss.sum(), weights)
            with torch.no_grad():
                logs.sub_(
                    LEARNING_RATE * 3 * gradient / (gradient.abs().amax(-1, keepdim=True) + 1e-6)
                ).clamp_(-8, 0.3)
        return logs.detach().exp().cpu().numpy()
