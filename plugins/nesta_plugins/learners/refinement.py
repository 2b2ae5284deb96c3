"""The refinement operator: every way to add one test, or one variable, to the literals of a feature."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from nesta_core.rules.model import EQUALS, LESS, LESS_EQUAL, Atom, Literal, Term, Variable
from nesta_plugins.learners.arrays import Bits, packed
from nesta_plugins.learners.fact_index import FactIndex
from nesta_plugins.learners.joins import Bindings, Joiner
from nesta_plugins.learners.relations import A, B
from nesta_plugins.learners.vocabulary import Catalogue

_THRESHOLDS = 32


class Tests(NamedTuple):
    """Some atoms over `A` and `B`, the variables that these stand for, and the bindings where each holds."""

    catalogue: Catalogue
    variables: tuple[Variable, ...]
    bits: Bits

    def atom(self, column: int) -> Atom:
        renamed: dict[Term, Term] = dict(zip((A, B), self.variables, strict=False))
        return self.catalogue.atoms[column].replaced(renamed)


def links(index: FactIndex, anchors: Sequence[Variable], new: Variable) -> Iterator[Literal]:
    """The literals that can bring in a variable. One that is joined to no other needs a common predicate."""
    for atom in index.binary.atoms:
        for anchor in anchors:
            yield Literal(Atom(atom.predicate, (anchor, new)))
            yield Literal(Atom(atom.predicate, (new, anchor)))
    for atom in filter(index.vocabulary.is_common, index.unary.atoms):
        if atom.terms == (A,):
            yield Literal(Atom(atom.predicate, (new,)))


def tests(joiner: Joiner, bindings: Bindings, own: Sequence[Variable], constants: bool) -> Iterator[Tests]:
    """What can be tested of a feature's own variables, or of the command if the feature has none."""
    index, nodes = joiner.index, bindings.nodes
    for variable in own or nodes:
        yield Tests(index.unary, (variable,), index.unary_bits[nodes[variable]])
    for first, second in permutations(nodes, 2):
        if not own or first in own or second in own:
            yield Tests(index.binary, (first, second), index.binary_bits(nodes[first], nodes[second]))
    others = [
        *_comparisons(index, bindings, own or list(nodes), constants),
        *([] if own else index.nullary.atoms),
    ]
    if others:
        holds = np.array([joiner.truths(bindings, atom) for atom in others]).T > 0
        yield Tests(index.vocabulary.catalogue(others), (), packed(holds))


def _comparisons(
    index: FactIndex, bindings: Bindings, own: Sequence[Variable], constants: bool
) -> Iterator[Atom]:
    numbers = {variable: index.numbers[nodes] for variable, nodes in bindings.nodes.items()}
    numeric = [variable for variable, values in numbers.items() if not np.isnan(values.sum())]
    for first, second in combinations(bindings.nodes, 2):
        if first in own or second in own:
            yield Atom(EQUALS, (first, second))
            if first in numeric and second in numeric:
                yield from (Atom(LESS, (first, second)), Atom(LESS_EQUAL, (first, second)))
    for variable in numeric:
        if variable in own and constants:
            values = np.unique(numbers[variable])
            steps = np.quantile(values, np.linspace(0, 1, _THRESHOLDS), method="nearest")
            yield from (Atom(LESS_EQUAL, (variable, str(int(step)))) for step in np.unique(steps))
