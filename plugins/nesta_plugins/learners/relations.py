"""The facts of all examples as arrays, so that one join serves every example at once.

A node is a name in one example. A relation is a predicate's facts as tuples of nodes.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nesta_core.examples import Example
from nesta_core.facts import THRESHOLD, Table
from nesta_core.history_predicates import UNEXPLORED
from nesta_core.observation import Template
from nesta_core.rules.model import EQUALS, Atom, Variable, is_number
from nesta_plugins.learners.arrays import Bools, Floats, Ints, game_numbers

A, B = Variable("A"), Variable("B")
_GAMES_PER_NAME = 3
"""A clause may use a name only if it occurs in this many games."""
_MOST_NAMED_TESTS = 160


class Relation(NamedTuple):
    examples: Ints
    nodes: Ints
    """[facts, arguments]"""
    truths: Floats

    def at(self, positions: Ints | Bools) -> Relation:
        return Relation(self.examples[positions], self.nodes[positions], self.truths[positions])


def pattern_of(atom: Atom) -> Atom:
    """The atom with `A` and `B` for its variables."""
    terms = [(A, B)[place] if isinstance(term, Variable) else term for place, term in enumerate(atom.terms)]
    return Atom(atom.predicate, tuple(terms))


class Relations:
    """Relations by their pattern: `closed(A)`, `toward(A,B)`, `kind(A,"key")` or `A = "oven"`."""

    def __init__(
        self, examples: Sequence[Example], excluded: Collection[Template], texts: Sequence[Collection[str]]
    ) -> None:
        """`texts` has the whole commands of each example that need a node."""
        self.games = game_numbers(examples)
        self._numbering: defaultdict[str, int] = defaultdict(lambda: len(self._numbering))
        facts = dict(sorted(self._facts(examples, excluded), key=lambda item: str(item[0])))
        mentions = [
            (index, self._numbering[name], useful)
            for index, example in enumerate(examples)
            for name, useful in _arguments(example).items()
        ]
        mentions += [(index, self._numbering[text], False) for index, own in enumerate(texts) for text in own]
        self._names, self._texts = list(self._numbering), {text for own in texts for text in own}

        places, names, useful = np.array(mentions, np.int64).reshape(-1, 3).T
        keys = [self._key(fact.examples[:, None], fact.nodes).ravel() for fact in facts.values()]
        self._keys = np.unique(np.concatenate([self._key(places, names), *keys]))
        self._example_of, self._name_of = np.divmod(self._keys, max(1, len(self._names)))
        self._useful = self._nodes(places, names)[useful > 0]
        self.graded = {
            atom: fact._replace(nodes=self._nodes(fact.examples[:, None], fact.nodes))
            for atom, fact in facts.items()
        }
        """Every fact, however low its truth."""
        self.crisp = {atom: fact.at(fact.truths >= THRESHOLD) for atom, fact in self.graded.items()}
        """The facts that hold."""

    @property
    def node_count(self) -> int:
        return len(self._keys)

    def nodes(self, examples: Ints, names: Sequence[str]) -> Ints:
        """The node of each name, which must be in a fact or a command of its example."""
        return self._nodes(examples, np.array([self._numbering[name] for name in names], np.int64))

    @cached_property
    def numbers(self) -> NDArray[np.float64]:
        """Each node's value as a number, or NaN."""
        return np.array([float(name) if is_number(name) else np.nan for name in self._names])[self._name_of]

    def games_among(self, examples: Ints) -> Bools:
        """For each game, whether one of these examples is from it."""
        return np.bincount(self.games[examples], minlength=self.games.max() + 1) > 0

    def named_tests(self) -> dict[Atom, Relation]:
        """Tests for a name, and for a value such as a kind. Those of useful commands come first."""
        everything = np.arange(self.node_count)
        sources = {atom.predicate: relation for atom, relation in self.crisp.items() if len(atom.terms) == 2}
        sources[EQUALS] = Relation(
            self._example_of, np.c_[everything, everything], np.ones(self.node_count, np.float32)
        )
        is_useful = np.isin(everything, self._useful)
        unnamed = set(self._texts)
        if exits := self.crisp.get(Atom(UNEXPLORED, (A,))):
            # The name of an exit means another way in each room.
            unnamed.update(self._names[name] for name in self._name_of[exits.nodes[:, 0]])
        ranked = []
        for predicate, relation in sources.items():
            games = self._games_by_value(relation)
            useful_games = self._games_by_value(relation.at(is_useful[relation.nodes[:, 0]]))
            ranked += [
                (-useful_games[name], -games[name], predicate, self._names[name], name)
                for name in np.flatnonzero(games >= _GAMES_PER_NAME)
                if self._names[name] not in unnamed
            ]
        tests = {}
        for _, _, predicate, text, name in sorted(ranked)[:_MOST_NAMED_TESTS]:
            chosen = sources[predicate].at(self._name_of[sources[predicate].nodes[:, 1]] == name)
            tests[Atom(predicate, (A, text))] = chosen._replace(nodes=chosen.nodes[:, :1])
        return tests

    def _games_by_value(self, relation: Relation) -> Ints:
        """For each name, the number of games in which it is the relation's second argument."""
        pairs = np.unique(self._key(self.games[relation.examples], self._name_of[relation.nodes[:, 1]]))
        return np.bincount(pairs % len(self._names), minlength=len(self._names))

    def _key(self, examples: Ints, names: Ints) -> Ints:
        return examples * len(self._names) + names

    def _nodes(self, examples: Ints, names: Ints) -> Ints:
        return np.searchsorted(self._keys, self._key(examples, names))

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
                    converted[id(table)] = self._by_arity(table)
                for arity, names, truths in converted[id(table)]:
                    parts[predicate, arity].append((index, names, truths))
        least = 2 if self.games.max() >= 2 else 1
        for (predicate, arity), part in parts.items():
            indices, all_names, all_truths = zip(*part, strict=True)
            if (predicate, arity) not in excluded and self.games_among(np.array(indices)).sum() >= least:
                places = np.repeat(indices, list(map(len, all_truths)))
                relation = Relation(places, np.concatenate(all_names), np.concatenate(all_truths))
                yield Atom(predicate, (A, B)[:arity]), relation

    def _by_arity(self, table: Table) -> list[tuple[int, Ints, Floats]]:
        converted = []
        for arity in sorted(set(map(len, table)) & {0, 1, 2}):
            own = [args for args in table if len(args) == arity]
            names = np.array([self._numbering[name] for args in own for name in args], np.int64)
            truths = np.array([table[args] for args in own], np.float32)
            converted.append((arity, names.reshape(len(own), arity), truths))
        return converted


def _arguments(example: Example) -> dict[str, bool]:
    """Each argument of the example's commands, and whether a useful one has it."""
    useful = {name for command, worth in example.returns.items() if worth > 0 for name in command.args}
    return {name: name in useful for command in example.returns for name in command.args}
