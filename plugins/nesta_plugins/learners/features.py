"""What a feature costs, and what it says of each command of one template."""

from collections.abc import Sequence

import numpy as np

from nesta_core.rules.model import Literal
from nesta_plugins.learners.arrays import Bits, Bools, Floats, packed
from nesta_plugins.learners.clauses import Feature
from nesta_plugins.learners.joins import Joiner

NEGATION_COST = 0.25
_UNLINKED_COST = 1.0
_VARIABLE_COST = 0.5


class Features:
    """Each feature is evaluated when a body first uses it."""

    def __init__(self, joiner: Joiner, useful: Bools) -> None:
        self._joiner, self._vocabulary = joiner, joiner.index.vocabulary
        self.atom_cost = self._vocabulary.costs(joiner.examples[useful])
        self._bits: dict[Feature, Bits] = {}
        self._falsities: dict[Feature, Floats] = {}
        self._costs: dict[Feature, float] = {}

    def bits(self, feature: Feature) -> Bits:
        if feature not in self._bits:
            holds = np.zeros(self._joiner.size, np.bool_)
            holds[self._joiner.bindings(feature.literals).commands] = True
            self._bits[feature] = packed(holds != feature.absent)
        return self._bits[feature]

    def cost(self, feature: Feature) -> float:
        """The description length, in literals."""
        if feature not in self._costs:
            literals = sum(self.atom_cost(lit.atom) + NEGATION_COST * lit.negated for lit in feature.literals)
            self._costs[feature] = (
                literals
                + _VARIABLE_COST * len(feature.variables)
                + _UNLINKED_COST * feature.unlinked
                + NEGATION_COST * feature.absent
            )
        return self._costs[feature]

    def is_guess(self, literal: Literal) -> bool:
        return not literal.negated and literal.atom.predicate in self._vocabulary.guesses

    def falsity(self, feature: Feature) -> Floats:
        """For each command, how far a feature is from true. Empty if it is crisp."""
        if feature not in self._falsities:
            falsity = np.zeros(0, np.float32)
            if not feature.absent and self.ranking(feature.literals):
                bindings = self._joiner.bindings(feature.literals, graded=True)
                falsity = np.ones(self._joiner.size, np.float32)
                np.minimum.at(falsity, bindings.commands, bindings.falsity)
            self._falsities[feature] = falsity
        return self._falsities[feature]

    def ranking(self, literals: Sequence[Literal]) -> int:
        """A hash of the graded facts by which the literals rank commands, or 0 if there are none."""
        return sum(self._vocabulary.ranking(literal.atom) for literal in literals if not literal.negated)
