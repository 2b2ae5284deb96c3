"""The facts of all examples as arrays, so that one join serves every example at once.

A node is a name in one example. A relation is a predicate's facts as tuples of nodes.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from math import log
from typing import NamedTuple
from zlib import crc32

import numpy as np

from nesta_core.examples import Example
from nesta_core.facts import THRESHOLD, Table
from nesta_core.history_predicates import TRIED
from nesta_core.observation import Template
from nesta_core.rules.model import EQUALS, Atom, Variable, is_number, sort_key
from nesta_plugins.learners.arrays import Bits, Bools, Floats, Ints, game_numbers, packed

A, B = Variable("A"), Variable("B")
GAMES_PER_NAME = 3
"""A clause may use a name only if it occurs in this many games."""
_NAME_COST = 3
_MOST_NAMED_TESTS = 160


class Relation(NamedTuple):
    examples: Ints
    nodes: Ints
    """[facts, arguments]"""
    truths: Floats


_EMPTY = Relation(np.zeros(0, np.int64), np.zeros((0, 2), np.int64), np.zeros(0, np.float32))


class Catalogue(NamedTuple):
    """Atoms that a feature may test, with arrays that are padded to whole words of bits."""

    atoms: list[Atom]
    costs: Floats
    rankings: Bits
    signs: Bools
    """[2, atoms]: whether each may be tested as it is, and negated."""


def pattern_of(atom: Atom) -> Atom:
    """The atom as the index knows it."""
    terms = [(A, B)[place] if isinstance(term, Variable) else term for place, term in enumerate(atom.terms)]
    return Atom(atom.predicate, tuple(terms))


class FactIndex:
    """Relations by their pattern: `closed(A)`, `toward(A,B)`, `kind(A,"key")` or `A = "oven"`."""

    def __init__(
        self,
        examples: Sequence[Example],
        excluded: Collection[Template],
        constants: bool,
        texts: Sequence[Collection[str]],
    ) -> None:
        """`texts` has further names for each example, which need be in no fact."""
        self.games = game_numbers(examples)
        self._numbering: defaultdict[str, int] = defaultdict(lambda: len(self._numbering))
        facts = dict(self._facts(examples, excluded))
        arguments = [
            (index, self._numbering[name], worth > 0)
            for index, example in enumerate(examples)
            for name, worth in _arguments(example).items()
        ]
        arguments += [
            (index, self._numbering[text], False) for index, own in enumerate(texts) for text in own
        ]
        places, names, useful = np.array(arguments, np.int64).reshape(-1, 3).T
        self._names = list(self._numbering)
        keys = [self._key(fact.examples[:, None], fact.nodes).ravel() for fact in facts.values()]
        self._keys = np.unique(np.concatenate([self._key(places, names), *keys]))
        self.example_of, self._name_of = np.divmod(self._keys, max(1, len(self._names)))
        self._all = {
            atom: fact._replace(nodes=self._nodes(fact.examples[:, None], fact.nodes))
            for atom, fact in sorted(facts.items(), key=lambda item: str(item[0]))
        }
        self.relations = {
            atom: Relation(*(array[facts.truths >= THRESHOLD] for array in facts))
            for atom, facts in self._all.items()
        }
        if constants:
            self.relations |= self._named_tests(self._nodes(places, names)[useful > 0], set().union(*texts))
        self._sorted: dict[tuple[Atom, int, bool], tuple[Ints, Ints, Floats]] = {}

    def nodes(self, examples: Ints, names: Sequence[str]) -> Ints:
        """The node of each name, which must be in a fact or a command of its example."""
        return self._nodes(examples, np.array([self._numbering[name] for name in names], np.int64))

    def catalogue(self, variables: int) -> Catalogue:
        """The relations that have so many variables."""
        return self._catalogues[variables]

    @cached_property
    def _catalogues(self) -> list[Catalogue]:
        return [
            self.catalogued([a for a, r in self.relations.items() if r.nodes.shape[1] == n]) for n in range(3)
        ]

    def catalogued(self, atoms: list[Atom]) -> Catalogue:
        width = -(-len(atoms) // 64) * 64
        catalogue = Catalogue(
            atoms, np.zeros(width, np.float32), np.zeros(width, np.uint64), np.zeros((2, width), np.bool_)
        )
        for column, atom in enumerate(atoms):
            catalogue.costs[column], catalogue.rankings[column] = self.cost(atom), self.ranking(atom)
            # `X = Y` only renames a variable, and `X != "name"` says nothing of other games.
            named = atom.predicate == EQUALS and isinstance(atom.terms[1], str)
            catalogue.signs[:, column] = (named, not named) if atom.predicate == EQUALS else True
        return catalogue

    def cost(self, atom: Atom) -> float:
        """An atom's description length: 1, and more for a name, or for a predicate that few games have."""
        named = any(isinstance(term, str) for term in atom.terms)
        return 1 + _NAME_COST * named + min(self._rarities.get(atom.predicate, 0.0), 1.0)

    @cached_property
    def _rarities(self) -> dict[str, float]:
        games = {
            atom.predicate: self._games_among(r.examples)
            for atom, r in self.relations.items()
            if not atom.is_comparison and all(isinstance(term, Variable) for term in atom.terms)
        }
        return {predicate: log((self.games.max() + 1) / max(count, 1)) for predicate, count in games.items()}

    def is_common(self, atom: Atom) -> bool:
        """Whether at least a quarter of the games have the predicate."""
        return self._rarities.get(atom.predicate, 0.0) <= log(4)

    def ranking(self, atom: Atom) -> int:
        """A number that stands for the atom's predicate if its facts are graded, and else 0."""
        return crc32(atom.predicate.encode()) if atom.predicate in self._graded else 0

    @cached_property
    def guesses(self) -> set[str]:
        """The predicates that are sometimes too uncertain to hold, if memory records what was tried."""
        if not any(atom.predicate == TRIED for atom in self._all):
            return set()
        return {atom.predicate for atom, relation in self._all.items() if (relation.truths < THRESHOLD).any()}

    @cached_property
    def _graded(self) -> set[str]:
        return {atom.predicate for atom, relation in self._all.items() if (relation.truths < 1).any()}

    @cached_property
    def numbers(self) -> np.ndarray:
        """Each node's value as a number, or NaN."""
        values = np.array([sort_key(name)[1] if is_number(name) else np.nan for name in self._names], float)
        return values[self._name_of]

    @cached_property
    def unary_bits(self) -> Bits:
        """For each node, which of `catalogue(1)` hold of it."""
        holds = np.zeros((len(self._keys), len(self.catalogue(1).atoms)), np.bool_)
        for column, atom in enumerate(self.catalogue(1).atoms):
            holds[self.relations[atom].nodes[:, 0], column] = True
        return packed(holds)

    def binary_bits(self, first: Ints, second: Ints) -> Bits:
        """For each pair of nodes, which of `catalogue(2)` hold of it."""
        keys, bits = self._pairs
        return bits[_places(keys, first * len(self._keys) + second)]

    @cached_property
    def _pairs(self) -> tuple[Ints, Bits]:
        own = [self._pair_keys(self.relations[atom].nodes) for atom in self.catalogue(2).atoms]
        keys = np.unique(np.concatenate([np.zeros(0, np.int64), *own]))
        holds = np.zeros((len(keys) + 1, len(own)), np.bool_)
        for column, some in enumerate(own):
            holds[np.searchsorted(keys, some), column] = True
        return keys, packed(holds)

    def truths(self, atom: Atom, examples: Ints, nodes: Sequence[Ints], weak: bool) -> Floats:
        """The atom's truth of each tuple of nodes, or 0 where it does not hold."""
        keys, _, truths = self._ordered(atom, len(nodes) + 2, weak)
        wanted = self._pair_keys(np.stack(nodes, axis=1)) if len(nodes) == 2 else [*nodes, examples][0]
        return np.append(truths, np.float32(0))[_places(keys, wanted)]

    def join(
        self, atom: Atom, place: int | None, values: Ints, most: int, weak: bool
    ) -> tuple[Ints, Ints, Floats]:
        """Match the values with an argument of the atom's facts, or with their example if `place` is None.

        Gives each match's position among the values, its fact's nodes and its truth. There are none if they would be more than `most`.
        """
        keys, nodes, truths = self._ordered(atom, -1 if place is None else place, weak)
        starts = np.searchsorted(keys, values)
        counts = np.searchsorted(keys, values, side="right") - starts
        if counts.sum() > most:
            counts[:] = 0
        positions = np.repeat(np.arange(len(values)), counts)
        facts = np.arange(len(positions)) + (starts - counts.cumsum() + counts)[positions]
        return positions, nodes[facts], truths[facts]

    def _ordered(self, atom: Atom, by: int, weak: bool) -> tuple[Ints, Ints, Floats]:
        """A relation sorted by a key: its example (-1 or 2), an argument (0, 1 or 3), or both arguments (4)."""
        if (atom, by, weak) not in self._sorted:
            examples, nodes, truths = (
                self._all[atom] if weak and atom in self._all else self.relations.get(atom, _EMPTY)
            )
            keys = examples if by in (-1, 2) else self._pair_keys(nodes) if by == 4 else nodes[:, by % 3]
            order = np.argsort(keys, kind="stable")
            self._sorted[atom, by, weak] = keys[order], nodes[order], truths[order]
        return self._sorted[atom, by, weak]

    def _key(self, examples: Ints, names: Ints) -> Ints:
        return examples * len(self._names) + names

    def _nodes(self, examples: Ints, names: Ints) -> Ints:
        return np.searchsorted(self._keys, self._key(examples, names))

    def _pair_keys(self, nodes: Ints) -> Ints:
        return nodes[:, 0] * len(self._keys) + nodes[:, 1]

    def _games_among(self, examples: Ints) -> int:
        return np.count_nonzero(np.bincount(self.games[examples]))

    def _facts(
        self, examples: Sequence[Example], excluded: Collection[Template]
    ) -> Iterator[tuple[Atom, Relation]]:
        """The facts, with names in place of nodes. A predicate of one game alone is left out."""
        # Successive situations share most of their tables.
        converted: dict[int, list[tuple[int, Ints, Floats]]] = {}
        parts: defaultdict[tuple[str, int], list[tuple[int, Ints, Floats]]] = defaultdict(list)
        for index, example in enumerate(examples):
            for predicate, table in example.facts.tables.items():
                if id(table) not in converted:
                    converted[id(table)] = self._converted(table)
                for arity, names, truths in converted[id(table)]:
                    parts[predicate, arity].append((index, names, truths))
        least = 2 if self.games.max() >= 2 else 1
        for (predicate, arity), part in parts.items():
            indices, all_names, all_truths = zip(*part, strict=True)
            if (predicate, arity) not in excluded and self._games_among(np.array(indices)) >= least:
                places = np.repeat(indices, list(map(len, all_truths)))
                yield (
                    Atom(predicate, (A, B)[:arity]),
                    Relation(places, np.concatenate(all_names), np.concatenate(all_truths)),
                )

    def _converted(self, table: Table) -> list[tuple[int, Ints, Floats]]:
        converted = []
        for arity in sorted(set(map(len, table)) & {0, 1, 2}):
            if held := [args for args, truth in table.items() if len(args) == arity]:
                names = np.array([self._numbering[name] for args in held for name in args], np.int64)
                truths = np.array([table[args] for args in held], np.float32)
                converted.append((arity, names.reshape(len(held), arity), truths))
        return converted

    def _named_tests(self, useful: Ints, texts: set[str]) -> dict[Atom, Relation]:
        """Tests for a name, and for a value such as a kind. Those of useful commands' arguments come first."""
        everything = np.arange(len(self._keys))
        identity = Relation(
            self.example_of, np.stack([everything] * 2, axis=1), np.ones(len(everything), np.float32)
        )
        sources = {
            atom.predicate: self.relations[atom] for atom in self.relations if len(atom.terms) == 2
        } | {EQUALS: identity}
        is_useful = np.isin(everything, useful)
        ranked = []
        for predicate, (examples, nodes, truths) in sources.items():
            names, wanted = self._name_of[nodes[:, 1]], is_useful[nodes[:, 0]]
            games, useful_games = (
                self._games_by_name(names, examples),
                self._games_by_name(names[wanted], examples[wanted]),
            )
            ranked += [
                (-useful_games[name], -games[name], predicate, self._names[name], name)
                for name in np.flatnonzero(games >= GAMES_PER_NAME)
                if self._names[name] not in texts
            ]
        tests = {}
        for *_, predicate, text, name in sorted(ranked)[:_MOST_NAMED_TESTS]:
            examples, nodes, truths = sources[predicate]
            chosen = self._name_of[nodes[:, 1]] == name
            tests[Atom(predicate, (A, text))] = Relation(examples[chosen], nodes[chosen, :1], truths[chosen])
        return tests

    def _games_by_name(self, names: Ints, examples: Ints) -> Ints:
        pairs = np.unique(self.games[examples] * len(self._names) + names)
        return np.bincount(pairs % len(self._names), minlength=len(self._names))


def _arguments(example: Example) -> dict[str, float]:
    """Each argument of the example's commands, with the best return of a command that has it."""
    worths = dict.fromkeys((name for command in example.returns for name in command.args), 0.0)
    return worths | {
        name: worth for command, worth in example.returns.items() if worth > 0 for name in command.args
    }


def _places(keys: Ints, wanted: Ints) -> Ints:
    """Where each wanted key is among the sorted keys, or one past the end if it is not."""
    places = np.searchsorted(keys, wanted)
    places[np.append(keys, -1)[places] != wanted] = len(keys)
    return places
