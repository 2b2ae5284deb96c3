"""Looks facts up by their nodes, for many bindings at once."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from nesta_core.rules.model import Atom
from nesta_plugins.learners.arrays import Bits, Floats, Ints, packed
from nesta_plugins.learners.relations import Relation, Relations
from nesta_plugins.learners.vocabulary import Vocabulary

_EMPTY = Relation(np.zeros(0, np.int64), np.zeros((0, 2), np.int64), np.zeros(0, np.float32))


class FactIndex:
    """With `graded`, a lookup also finds the facts whose truth is too low to hold."""

    def __init__(self, relations: Relations, constants: bool) -> None:
        self.vocabulary, self.numbers = Vocabulary(relations), relations.numbers
        self.relations = relations.crisp | (relations.named_tests() if constants else {})
        self.nullary, self.unary, self.binary = (
            self.vocabulary.catalogue(
                [atom for atom, own in self.relations.items() if own.nodes.shape[1] == width]
            )
            for width in range(3)
        )
        self._graded, self._node_count = self.relations | relations.graded, relations.node_count
        self._sorted: dict[tuple[Atom, tuple[int, ...], bool], tuple[Ints, Relation]] = {}

    @cached_property
    def unary_bits(self) -> Bits:
        """For each node, which of the unary atoms hold of it."""
        holds = np.zeros((self._node_count, len(self.unary.atoms)), np.bool_)
        for column, atom in enumerate(self.unary.atoms):
            holds[self.relations[atom].nodes[:, 0], column] = True
        return packed(holds)

    def binary_bits(self, first: Ints, second: Ints) -> Bits:
        """For each pair of nodes, which of the binary atoms hold of it."""
        keys, bits = self._pairs
        return bits[_places(keys, self._keys([first, second]))]

    def truths(self, atom: Atom, examples: Ints, nodes: Sequence[Ints], graded: bool) -> Floats:
        """The atom's truth of each tuple of nodes, or 0 where it has no such fact."""
        keys, relation = self._ordered(atom, tuple(range(len(nodes))), graded)
        return np.append(relation.truths, np.float32(0))[_places(keys, self._keys(nodes or [examples]))]

    def join(
        self, atom: Atom, known: tuple[int, ...], values: Ints, most: int, graded: bool
    ) -> tuple[Ints, Relation]:
        """Match the values with the known argument of the atom's facts, or with their example if none is.

        Gives each match's position among the values, and its fact. It gives none rather than over `most`.
        """
        keys, relation = self._ordered(atom, known, graded)
        starts = np.searchsorted(keys, values)
        counts = np.searchsorted(keys, values, side="right") - starts
        if counts.sum() > most:
            counts[:] = 0
        positions = np.repeat(np.arange(len(values)), counts)
        offsets = starts - (counts.cumsum() - counts)
        return positions, relation.at(np.arange(len(positions)) + offsets[positions])

    @cached_property
    def _pairs(self) -> tuple[Ints, Bits]:
        """The pairs that have a fact, and their bits. One more row of bits is for all other pairs."""
        own = [self._keys(list(self.relations[atom].nodes.T)) for atom in self.binary.atoms]
        keys = np.unique(np.concatenate([np.zeros(0, np.int64), *own]))
        holds = np.zeros((len(keys) + 1, len(own)), np.bool_)
        for column, some in enumerate(own):
            holds[np.searchsorted(keys, some), column] = True
        return keys, packed(holds)

    def _ordered(self, atom: Atom, places: tuple[int, ...], graded: bool) -> tuple[Ints, Relation]:
        """A relation sorted by some of its arguments, or by its example if none is given."""
        if (atom, places, graded) not in self._sorted:
            relation = (self._graded if graded else self.relations).get(atom, _EMPTY)
            keys = self._keys([relation.nodes[:, place] for place in places] or [relation.examples])
            order = np.argsort(keys, kind="stable")
            self._sorted[atom, places, graded] = keys[order], relation.at(order)
        return self._sorted[atom, places, graded]

    def _keys(self, columns: Sequence[Ints]) -> Ints:
        return columns[0] if len(columns) == 1 else columns[0] * self._node_count + columns[1]


def _places(keys: Ints, wanted: Ints) -> Ints:
    """Where each wanted key is among the sorted keys, or one past the end if it is not."""
    places = np.searchsorted(keys, wanted)
    if len(keys):
        places[keys.take(places, mode="clip") != wanted] = len(keys)
    return places
