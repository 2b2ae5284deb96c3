"""Evaluates literals for all the commands of one template at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nesta_core.rules.model import COMPARISONS, EQUALS, LESS, LESS_EQUAL, Atom, Literal, Variable
from nesta_plugins.learners.arrays import Bools, Floats, Ints
from nesta_plugins.learners.fact_index import FactIndex
from nesta_plugins.learners.relations import pattern_of

_BINDINGS_PER_COMMAND = 8
_SMALL_JOIN = 10_000
_LARGEST_JOIN = 100_000
_GRADED_JOIN = 5
"""A join of graded facts may be so many times larger, as most of them are too weak to hold."""


class Bindings(NamedTuple):
    """The values of the variables under which some literals hold, in the order of the commands."""

    commands: Ints
    nodes: dict[Variable, Ints]
    falsity: Floats
    """The literals' truths, each taken from 1, summed."""

    def at(self, positions: Ints | Bools) -> Bindings:
        nodes = {variable: values[positions] for variable, values in self.nodes.items()}
        return Bindings(self.commands[positions], nodes, self.falsity[positions])


class Joiner:
    def __init__(self, index: FactIndex, examples: Ints, arguments: dict[Variable, Ints]) -> None:
        self.index, self.size = index, len(examples)
        self.examples = examples
        self._start = Bindings(np.arange(self.size), arguments, np.zeros(self.size, np.float32))

    @property
    def testable_bindings(self) -> int:
        """The most bindings of a feature on which every further test is tried."""
        return max(_SMALL_JOIN, _BINDINGS_PER_COMMAND * self.size)

    def at(self, positions: Ints) -> Joiner:
        """A joiner for some of the commands."""
        return Joiner(self.index, self.examples[positions], self._start.at(positions).nodes)

    def bindings(self, literals: Sequence[Literal], graded: bool = False) -> Bindings:
        bindings = self._start
        for literal in literals:
            bindings = self.extended(bindings, literal, graded)
        return bindings

    def extended(
        self, bindings: Bindings, literal: Literal, graded: bool = False, most: int | None = None
    ) -> Bindings:
        """The bindings under which the literal holds too. A join that would make over `most` makes none."""
        variables = [term for term in literal.atom.terms if isinstance(term, Variable)]
        known = [variable for variable in variables if variable in bindings.nodes]
        if known == variables:
            truths = self.truths(bindings, literal.atom, graded and not literal.negated)
            if literal.negated:
                return bindings.at(truths == 0)
            return bindings._replace(falsity=bindings.falsity + 1 - truths).at(truths > 0)
        place = tuple(map(variables.index, known))
        values = bindings.nodes[known[0]] if known else self.examples[bindings.commands]
        most = most or max(_LARGEST_JOIN, self.testable_bindings) * (_GRADED_JOIN if graded else 1)
        positions, (_, nodes, truths) = self.index.join(pattern_of(literal.atom), place, values, most, graded)
        commands, old, falsity = bindings.at(positions)
        return Bindings(commands, old | dict(zip(variables, nodes.T, strict=False)), falsity + 1 - truths)

    def truths(self, bindings: Bindings, atom: Atom, graded: bool = False) -> Floats:
        """The truth of an atom whose variables are all bound, or 0 where it does not hold."""
        nodes = [bindings.nodes[term] for term in atom.terms if isinstance(term, Variable)]
        if (pattern := pattern_of(atom)) in self.index.relations:
            return self.index.truths(pattern, self.examples[bindings.commands], nodes, graded)
        holds = np.zeros(len(bindings.commands), np.bool_)
        if atom.predicate == EQUALS and len(nodes) == 2:
            holds = nodes[0] == nodes[1]
        elif atom.predicate in (LESS, LESS_EQUAL):
            right = self.index.numbers[nodes[1]] if len(nodes) == 2 else float(str(atom.terms[1]))
            holds = COMPARISONS[atom.predicate](self.index.numbers[nodes[0]], right)
        return holds.astype(np.float32)
