"""The neurons' gradient is written out, so it is compared with the one that torch derives from the loss."""

import numpy as np
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from nesta_plugins.learners import neurons
from nesta_plugins.learners.problems import Problem


def random_problem(rng):
    patterns, inputs = rng.integers(5, 40), rng.integers(2, 12)
    useful, useless = rng.random((2, patterns), np.float32)
    costs, truths = 1 + rng.random(inputs, np.float32), rng.random((patterns, inputs)) < 0.6
    return Problem(None, (), np.arange(inputs), costs, truths, useful, useless, rng.choice([1.0, 2.0, 4.0]))


def loss(problem, weights):
    falsity, useful, useless, costs = (
        torch.tensor(array, dtype=torch.float64)
        for array in (~problem.truths, problem.useful, problem.useless, problem.costs)
    )
    truth = torch.exp(-4 * falsity @ weights)
    precision = truth @ useful / (truth @ (useful + useless) + 0.3)
    penalty = 0.03 * costs @ (1 - torch.exp(-5 * weights))
    return penalty - (truth @ useful).log() - problem.strictness * precision.log()


@settings(max_examples=20)
@given(st.integers(0, 10**6))
def test_a_step_goes_down_the_gradient_of_the_loss(seed):
    problems = [random_problem(np.random.default_rng([seed, number])) for number in range(3)]
    start, after = (np.log(neurons.train_conjunctions(problems, "cpu", steps)) for steps in (0, 1))
    for problem, before, step in zip(problems, start, start - after, strict=True):
        weights = torch.tensor(np.exp(before[problem.inputs]), dtype=torch.float64, requires_grad=True)
        (gradient,) = torch.autograd.grad(loss(problem, weights), weights)
        expected = neurons.LEARNING_RATE * gradient / gradient.abs().max()
        assert np.allclose(step[problem.inputs], expected, atol=1e-3)
