"""LNN conjunction neurons, trained by policy gradient. All templates and subsets form one batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from nesta_plugins.common.devices import reproducible

ITERATIONS = 60
LEARNING_RATE = 0.15
_TAIL_SLOPE = 3.0
_SLACK_PENALTY = 0.02

Array = NDArray[np.float32]


@dataclass(frozen=True)
class Problem:
    """One template's data. Commands that look alike are one pattern; each neuron has its own subset."""

    truths: Array
    """[patterns, inputs]"""
    counts: Array
    """[situations, patterns]: how many admissible commands show the pattern."""
    gains: Array
    """[neurons, patterns]: the summed return of the commands in the neuron's subset."""
    subset_returns: Array
    """[neurons, situations]: the same returns, summed by situation."""
    declined: Array
    """[neurons, situations]: the return of playing no command of this template."""


def bias(weights: Tensor, alpha: float) -> Tensor:
    """The least bias that keeps the truth table's last row: all inputs true gives true."""
    return alpha + (1 - alpha) * weights.sum(-1, keepdim=True)


def least_weight(weights: Tensor, alpha: float) -> Tensor:
    """The least weight that keeps the other rows: this input false gives false."""
    return (bias(weights, alpha) - (1 - alpha)) / alpha


def constrained(weights: Sequence[float], alpha: float) -> tuple[list[float], float]:
    """Weights raised until they meet every truth-table constraint with no slack, and their bias."""
    raised = torch.tensor(weights, dtype=torch.float64)
    for _ in range(50):
        raised = torch.maximum(raised, least_weight(raised, alpha) + 0.01)
    return [round(weight, 3) for weight in raised.tolist()], round(bias(raised, alpha).item() + 0.001, 3)


def train(problems: Sequence[Problem], alpha: float, device: str) -> list[tuple[Array, Array]]:
    """For each problem, its neurons' weights [neurons, inputs] and training errors [neurons]."""
    with reproducible(device):
        falsity = _stacked([1 - problem.truths for problem in problems], device)
        counts, gains, subset_returns, declined = (
            _stacked([getattr(problem, name) for problem in problems], device)
            for name in ("counts", "gains", "subset_returns", "declined")
        )
        real = _stacked([np.ones((len(p.gains), p.truths.shape[1]), np.float32) for p in problems], device)
        total = gains.sum(-1).clamp(min=1e-9)
        weights = (real * 0.5).requires_grad_()
        scale = torch.zeros_like(weights)

        def errors() -> Tensor:
            log_likelihood = _log_activation(bias(weights, alpha) - weights @ falsity.mT, alpha)
            # The 1 is the likelihood of the other templates, which have models of their own.
            log_normaliser = (log_likelihood.exp() @ counts.mT + 1).log()
            return (
                ((subset_returns + declined) * log_normaliser).sum(-1) - (gains * log_likelihood).sum(-1)
            ) / total

        for iteration in range(ITERATIONS):
            # An input either meets its constraint or leaves the conjunction. Slack is what lies between.
            slack = torch.minimum(weights, (least_weight(weights.detach(), alpha) - weights).relu())
            penalty = _SLACK_PENALTY * iteration / ITERATIONS * slack
            (gradient,) = torch.autograd.grad(errors().sum() + penalty.sum(), weights)
            # RMSprop, written out because importing torch.optim takes longer than all of this.
            with torch.no_grad():
                scale.lerp_(gradient.square(), max(0.1, 1 / (iteration + 1)))
                rate = LEARNING_RATE * (1 - iteration / ITERATIONS)
                weights.sub_(rate * gradient / (scale.sqrt() + 1e-3)).clamp_(min=0).mul_(real)
        learned, error = weights.detach().cpu().numpy(), errors().detach().cpu().numpy()
    return [
        (learned[index, : len(p.gains), : p.truths.shape[1]], error[index, : len(p.gains)])
        for index, p in enumerate(problems)
    ]


def _log_activation(level: Tensor, alpha: float) -> Tensor:
    """The log of the level clamped to [0, 1], with a tail below false so that gradients survive there."""
    false = 1 - alpha
    return torch.where(level > false, level.clamp(false, 1).log(), log(false) + _TAIL_SLOPE * (level - false))


def _stacked(arrays: Sequence[Array], device: str) -> Tensor:
    batch = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), dtype=np.float32)
    for padded, array in zip(batch, arrays, strict=True):
        padded[: array.shape[0], : array.shape[1]] = array
    return torch.from_numpy(batch).to(device)
