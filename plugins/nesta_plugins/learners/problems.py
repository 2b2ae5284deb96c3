"""Small propositional problems, each of which asks for a conjunction that explains one useful command."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from nesta_core.observation import Template
from nesta_plugins.learners.arrays import Bools, Floats, Ints, bits_at, count_bits, distinct_rows, packed
from nesta_plugins.learners.clauses import Body
from nesta_plugins.learners.commands import CommandTable
from nesta_plugins.learners.selection import DecisionList, Objective

_MISSED_SEEDS = 32
_INPUTS = 96
_USEFUL_ROWS = 150
_OTHER_ROWS = 350
_MISTAKE = 8
"""The weight of a useless command that the clause to be bettered would play."""
_UNREACHED_WEIGHTS = (0.0, 0.1)
"""The weight of a useless command in an example that a higher clause decides, where it is only imprecise.

Problems take the two in turn, as one asks for a better choice and the other for a precondition.
"""
_OTHER_EXAMPLES = 0.1
"""The weight of a useful command in an example that does not go wrong as the seed does."""


@dataclass(frozen=True)
class Problem:
    """The inputs all hold of the seed, as in Progol's bottom clause. Like commands are one pattern."""

    table: CommandTable
    parent: Body
    """The body of the clause that is to be bettered, if one is."""
    inputs: Ints
    """Rows of the table of features."""
    costs: Floats
    truths: Bools
    """[patterns, inputs]"""
    useful: Floats
    """The weighted return of each pattern's useful commands."""
    useless: Floats
    """The weight of its other commands."""
    strictness: float
    """A conjunction is worth its coverage, times its precision to this power."""

    def narrowed(self, most: int) -> tuple[Problem, list[int]]:
        """The problem with only the inputs that tell most by themselves, and their numbers in this one."""
        covered, admitted = self.useful @ self.truths, self.useless @ self.truths
        gains = _foil_gains(covered / self.useful.sum(), (admitted + 1) / (self.useless.sum() + 1))
        kept = np.argsort(-gains, kind="stable")[:most]
        narrowed = replace(
            self, inputs=self.inputs[kept], costs=self.costs[kept], truths=self.truths[:, kept]
        )
        return narrowed, kept.tolist()


def problems_for(
    clauses: DecisionList,
    tables: Mapping[Template, CommandTable],
    objective: Objective,
    rng: np.random.Generator,
) -> Iterator[Problem]:
    """Seeds from examples that the clauses get wrong, and two from each clause, which may be bettered."""
    positions, returns = objective.play(clauses)
    seeds: list[tuple[CommandTable, int, Body | None]] = []
    missed = []
    for table in tables.values():
        rows = np.flatnonzero(table.returns > returns[table.examples].clip(min=0))
        deciders = positions[table.examples[rows]]
        missed += [(table, rows[deciders == position]) for position in np.unique(deciders)]
    # Each kind of mistake gets seeds by the root of its share, so that a rare one is not passed over.
    shares = np.sqrt([objective.weights[table.examples[rows]].sum() for table, rows in missed])
    counts = rng.multinomial(_MISSED_SEEDS, shares / shares.sum()).tolist() if missed else []
    for (table, rows), count in zip(missed, counts, strict=True):
        seeds += [(table, row, None) for row in rng.choice(rows, min(count, len(rows), 3), replace=False)]
    for position, clause in enumerate(clauses):
        if not clause.pinned:
            table = tables[clause.template]
            rows = np.flatnonzero((table.returns > 0) & (positions[table.examples] == position))
            seeds += [(table, int(row), clause.body) for row in rng.choice(rows, min(2, len(rows)))]
    for number, (table, row, body) in enumerate(seeds):
        # The new clause would go above the one that decides the seed, and see only what that one sees.
        reached = positions[table.examples] >= positions[table.examples[row]]
        weights = objective.weights[table.examples] * np.where(reached, 1, _UNREACHED_WEIGHTS[number % 2])
        gains = weights * reached * table.returns.clip(min=0)
        if body is None:
            alike = (positions == positions[table.examples[row]]) & (returns < table.returns[row])
            gains *= np.where(alike[table.examples], 1, _OTHER_EXAMPLES)
        losses = weights * np.where(table.returns > 0, 0, 1 - table.returns)
        if body is not None:
            losses[table.best_rows(body)] *= _MISTAKE
        sampled, stands_for = table.sample
        seed = int(np.searchsorted(sampled, row))
        yield _problem(table, body or (), seed, gains[sampled], losses[sampled] * stands_for, rng)


def _problem(
    table: CommandTable, parent: Body, seed: int, gains: Floats, losses: Floats, rng: np.random.Generator
) -> Problem:
    bits, costs = table.space.table
    own = np.flatnonzero(bits_at(bits, np.array([seed]))[:, 0])
    own = own[np.argsort(costs[own], kind="stable")]
    useful_rows, useful = _sample(gains, _USEFUL_ROWS, rng)
    inputs = own[_informative(bits[own], useful_rows, useful, losses > 0)]
    # The other commands that look most like the seed are the hardest to tell from it.
    others = np.flatnonzero(losses)
    likeness = bits_at(bits[inputs], others).mean(axis=0) if len(inputs) else np.ones(len(others))
    chances: np.ndarray = (likeness + 0.05) ** 3
    chosen, scaled = _sample(losses[others] * chances, _OTHER_ROWS, rng)
    useless = scaled / chances[chosen]
    truths = bits_at(bits[inputs], np.concatenate([useful_rows, others[chosen]])).T
    first, pattern = distinct_rows(packed(np.c_[truths, np.ones(len(truths), np.bool_)]))
    return Problem(
        table,
        parent,
        inputs,
        costs[inputs],
        truths[first],
        np.bincount(pattern[: len(useful)], useful, len(first)).astype(np.float32),
        np.bincount(pattern[len(useful) :], useless, len(first)).astype(np.float32),
        strictness=float(rng.choice([1.0, 2.0, 4.0])),
    )


def _sample(weights: Floats, most: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """Rows and weights that stand for all the rows of some weight."""
    rows = np.flatnonzero(weights)
    if len(rows) <= most:
        return rows, weights[rows]
    total = weights.sum(dtype=np.float64)
    return rng.choice(len(weights), most, p=weights / total), np.full(most, total / most, np.float32)


def _informative(bits: np.ndarray, useful_rows: Ints, useful: Floats, useless: Bools) -> Ints:
    """The features that tell most by themselves, by FOIL's gain. Of equals, the first."""
    covered = bits_at(bits, useful_rows) @ useful / useful.sum()
    admitted = (count_bits(bits & packed(useless)) + 1) / (useless.sum() + 1)
    return np.sort(np.argsort(-_foil_gains(covered, admitted), kind="stable")[:_INPUTS])


def _foil_gains(covered: np.ndarray, admitted: np.ndarray) -> np.ndarray:
    """From the shares of the useful commands and of the others of which each feature holds."""
    gains: np.ndarray = (covered * np.log(covered.clip(min=1e-9) / admitted)).round(6)
    return gains
