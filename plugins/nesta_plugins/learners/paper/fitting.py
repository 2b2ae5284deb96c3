"""One weighted conjunction for each template, with consensus outlier rejection."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nesta_core.examples import Example
from nesta_core.rules.model import Clause, Literal, RuleSet
from nesta_plugins.learners.arrays import Bools, Floats, distinct_rows
from nesta_plugins.learners.options import LnnOptions
from nesta_plugins.learners.paper import conjunctions
from nesta_plugins.learners.paper.feature_matrix import FeatureMatrix, build_matrices

_LEAST_WEIGHT = 0.45
"""A lighter input is left out of the printed clause."""


def fit_conjunctions(
    examples: Sequence[Example], pinned: RuleSet, options: LnnOptions, device: str
) -> RuleSet:
    taken = {clause.head.template for clause in pinned.clauses}
    matrices = [matrix for template, matrix in build_matrices(examples).items() if template not in taken]
    if not matrices:
        return RuleSet(pinned.clauses)
    literals = [matrix.literals(options.negation, options.constants) for matrix in matrices]
    problems = [
        _problem(matrix, own, _subsets(matrix, own, options))
        for matrix, own in zip(matrices, literals, strict=True)
    ]
    trained = conjunctions.train(problems, options.alpha, device)
    learned = [
        _clause(matrix, own, weights[errors.argmin()], options)
        for matrix, own, (weights, errors) in zip(matrices, literals, trained, strict=True)
    ]
    return RuleSet((*pinned.clauses, *learned))


def _clause(matrix: FeatureMatrix, literals: list[Literal], weights: Floats, options: LnnOptions) -> Clause:
    heaviest = np.argsort(-weights.round(3), kind="stable")[: options.max_literals]
    kept = [index for index in heaviest if weights[index] > _LEAST_WEIGHT]
    raised, bias = conjunctions.constrained([float(weights[index]) for index in kept], options.alpha)
    body = [literals[index]._replace(weight=weight) for index, weight in zip(kept, raised, strict=True)]
    return replace(matrix.clause(body), bias=bias)


def _subsets(matrix: FeatureMatrix, literals: list[Literal], options: LnnOptions) -> list[Bools]:
    """All the rewarding commands, and for outlier rejection those of which each literal holds."""
    if not options.outlier_rejection:
        return [matrix.useful]
    subsets = {
        rows.tobytes(): rows for rows in (matrix.useful & matrix.holds(literal) for literal in literals)
    }
    least = options.min_support * matrix.useful.sum()
    large = [rows for rows in subsets.values() if rows.any() and rows.sum() >= least]
    return [
        rows & (matrix.returns >= np.quantile(matrix.returns[rows], 1 - options.top_share))
        for rows in (matrix.useful, *large)
    ]


def _problem(matrix: FeatureMatrix, literals: list[Literal], subsets: list[Bools]) -> conjunctions.Problem:
    """Merge commands of which the same literals hold, and situations that offer the same commands."""
    first, pattern = matrix.patterns(literals)
    sizes = np.bincount(pattern)
    truths = np.array(
        [np.bincount(pattern, matrix.truth(literal)) / sizes for literal in literals], np.float32
    )
    _, example = np.unique(matrix.example, return_inverse=True)
    counts = np.zeros((example.max() + 1, len(first)), dtype=np.float32)
    np.add.at(counts, (example, pattern), 1)
    examples, situation = distinct_rows(counts)
    gain = matrix.returns * matrix.weight
    # Where no command of the template helps, playing none is worth what its worst command would cost.
    regret = np.zeros(len(counts))
    np.maximum.at(regret, example, -gain)
    regret[example[matrix.useful]] = 0
    declined = np.bincount(situation, regret)
    return conjunctions.Problem(
        truths=truths.reshape(len(literals), len(first)).T,
        counts=counts[examples],
        gains=np.array([np.bincount(pattern, gain * rows) for rows in subsets], np.float32),
        subset_returns=np.array(
            [np.bincount(situation[example], gain * rows) for rows in subsets], np.float32
        ),
        declined=np.array([declined] * len(subsets), np.float32),
    )
