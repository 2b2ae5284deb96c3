"""The NESTA learner (sections 2.2 and 3): LNN conjunctions, with consensus outlier rejection."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import torch
from pydantic import Field

from nesta_core.examples import Example
from nesta_core.rules.model import Clause, Literal, RuleSet
from nesta_plugins.common.devices import choose_device
from nesta_plugins.learners import conjunctions
from nesta_plugins.learners.grid import Bools, Floats, Grid, build_grids, distinct_rows
from nesta_plugins.learners.induction import NOTHING_PINNED, Body, Induction, shortest_first

_SPARSITY = 0.01
_SHORTLIST = 5


class Lnn(Induction):
    class Options(Induction.Options):
        several_clauses: bool = True
        """Learn several clauses per template, and their order. If false, one weighted conjunction each."""
        outlier_rejection: bool = True
        """Train on one subset of the data per literal, and keep the models that fit best."""
        min_support: float = Field(default=0.05, ge=0, le=1)
        """The least share of a template's rewarding steps that a subset must hold."""
        top_share: float = Field(default=1.0, gt=0, le=1)
        """The share of each subset to train on, highest returns first."""
        alpha: float = Field(default=0.95, ge=0.9, lt=1)
        """The LNN's threshold of truth."""

    options: Options

    def fit(self, examples: Sequence[Example], pinned: RuleSet = NOTHING_PINNED) -> RuleSet:
        if self.options.several_clauses:
            return super().fit(examples, pinned)
        taken = {clause.head.template for clause in pinned.clauses}
        grids = [grid for template, grid in build_grids(examples).items() if template not in taken]
        trained = self._train(grids, sparsity=0.0) if grids else []
        learned = [
            self._weighted_clause(grid, literals, weights[errors.argmin()])
            for grid, (literals, weights, errors) in zip(grids, trained, strict=True)
        ]
        return RuleSet((*pinned.clauses, *learned))

    def propose(self, grids: Sequence[Grid]) -> list[list[Body]]:
        """Every short conjunction of the heaviest inputs of a neuron."""
        proposals = []
        for literals, weights, _ in self._train(grids, _SPARSITY):
            shortlists = {tuple(sorted(_heaviest(neuron, _SHORTLIST, floor=0.1))) for neuron in weights}
            sizes = range(self.options.max_literals + 1)
            bodies = {body for inputs in shortlists for size in sizes for body in combinations(inputs, size)}
            proposals.append(shortest_first(bodies, literals))
        return proposals

    def _weighted_clause(self, grid: Grid, literals: list[Literal], weights: Floats) -> Clause:
        kept = _heaviest(weights, self.options.max_literals, floor=0.45)
        raised, bias = conjunctions.constrained([float(weights[index]) for index in kept], self.options.alpha)
        body = [literals[index]._replace(weight=weight) for index, weight in zip(kept, raised, strict=True)]
        return replace(grid.clause(body), bias=bias)

    def _train(self, grids: Sequence[Grid], sparsity: float) -> list[tuple[list[Literal], Floats, Floats]]:
        literals = [self.literals(grid) for grid in grids]
        problems = [
            _problem(grid, own, self._subsets(grid, own)) for grid, own in zip(grids, literals, strict=True)
        ]
        device = choose_device(self.context.device, torch.cuda.is_available)
        trained = conjunctions.train(problems, self.options.alpha, sparsity, device)
        return [(own, *result) for own, result in zip(literals, trained, strict=True)]

    def _subsets(self, grid: Grid, literals: list[Literal]) -> list[Bools]:
        """All the rewarding commands, and for outlier rejection those of which each literal holds."""
        if not self.options.outlier_rejection:
            return [grid.useful]
        subsets = {
            rows.tobytes(): rows for rows in (grid.useful & grid.holds(literal) for literal in literals)
        }
        least = self.options.min_support * grid.useful.sum()
        large = [rows for rows in subsets.values() if rows.any() and rows.sum() >= least]
        return [self._top(grid, rows) for rows in (grid.useful, *large)]

    def _top(self, grid: Grid, rows: Bools) -> Bools:
        return rows & (grid.returns >= np.quantile(grid.returns[rows], 1 - self.options.top_share))


def _heaviest(weights: Floats, most: int, floor: float) -> list[int]:
    order = np.argsort(-weights.round(3), kind="stable")[:most]
    return [int(index) for index in order if weights[index] > floor]


def _problem(grid: Grid, literals: list[Literal], subsets: list[Bools]) -> conjunctions.Problem:
    """Merge commands of which the same literals hold, and situations that offer the same commands."""
    first, pattern = grid.patterns(literals)
    sizes = np.bincount(pattern)
    truths = np.array([np.bincount(pattern, grid.truth(literal)) / sizes for literal in literals], np.float32)
    _, example = np.unique(grid.example, return_inverse=True)
    counts = np.zeros((example.max() + 1, len(first)), dtype=np.float32)
    np.add.at(counts, (example, pattern), 1)
    examples, situation = distinct_rows(counts)
    gain = grid.returns * grid.weight
    # Where no command of the template helps, playing none is worth what its worst command would cost.
    regret = np.zeros(len(counts))
    np.maximum.at(regret, example, -gain)
    regret[example[grid.useful]] = 0
    declined = np.bincount(situation, regret)
    return conjunctions.Problem(
        truths=truths.reshape(len(literals), len(first)).T,
        counts=counts[examples],
        gains=np.array([np.bincount(pattern, gain * rows) for rows in subsets], np.float32),
        stakes=np.array([np.bincount(situation[example], gain * rows) for rows in subsets], np.float32),
        declined=np.array([declined] * len(subsets), np.float32),
    )
