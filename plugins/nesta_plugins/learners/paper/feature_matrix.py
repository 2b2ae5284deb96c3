"""Examples as arrays: one row per command, one column per atom that a clause for it could use."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import numpy as np

from nesta_core.examples import Example
from nesta_core.facts import THRESHOLD
from nesta_core.observation import Command, Template
from nesta_core.rules.model import EQUALS, Atom, Clause, Literal
from nesta_plugins.learners.arrays import Bools, Floats, Ints, distinct_rows, game_numbers
from nesta_plugins.learners.clauses import variable


@dataclass(frozen=True)
class FeatureMatrix:
    """The commands of one template, in the order of the examples."""

    head: Atom
    commands: list[Command]
    example: Ints
    game: Ints
    weight: Floats
    returns: Floats
    columns: dict[Atom, Floats]

    @cached_property
    def useful(self) -> Bools:
        return self.returns > 0

    def truth(self, literal: Literal) -> Floats:
        column = self.columns[literal.atom]
        return 1 - column if literal.negated else column

    def holds(self, literal: Literal) -> Bools:
        holds = self.columns[literal.atom] >= THRESHOLD
        return ~holds if literal.negated else holds

    def patterns(self, literals: Sequence[Literal]) -> tuple[Ints, Ints]:
        """Group the rows that are alike in usefulness and in which literals hold. See `distinct_rows`."""
        return distinct_rows(np.packbits(np.array([self.useful, *map(self.holds, literals)]).T, axis=1))

    def games_with(self, rows: Bools) -> int:
        return int(np.count_nonzero(np.bincount(self.game[rows])))

    def literals(self, negation: bool, constants: bool) -> list[Literal]:
        """The literals that a body may use: those that more than one game bears out, where there are more."""
        enough = min(2, self.games_with(self.useful))
        literals = []
        for atom in self.columns:
            positive = Literal(atom)
            holds = self.holds(positive)
            if atom.predicate == EQUALS:
                if constants and self.games_with(holds & self.useful) >= 3 and not holds.all():
                    literals.append(positive)
                continue
            if self.games_with((self.truth(positive) > 0) & self.useful) >= enough:
                literals.append(positive)
            if negation and self.games_with(holds & ~self.useful) >= enough:
                literals.append(Literal(atom, negated=True))
        return literals

    def clause(self, body: Iterable[Literal]) -> Clause:
        """A clause for this template. A test for a name moves into the head."""
        body = list(body)
        tests = [literal.atom.terms for literal in body if literal.atom.predicate == EQUALS]
        names = {terms[0]: terms[1] for terms in tests}
        rest = [literal for literal in body if literal.atom.predicate != EQUALS]
        rest.sort(key=lambda literal: (literal.negated, len(literal.atom.terms), str(literal)))
        return Clause(self.head.replaced(names), tuple(literal.replaced(names) for literal in rest))


def build_matrices(examples: Sequence[Example]) -> dict[Template, FeatureMatrix]:
    """A matrix for each template that was ever useful."""
    rows: defaultdict[tuple[str, int], list[tuple[int, Command, float]]] = defaultdict(list)
    for index, example in enumerate(examples):
        for command, worth in example.returns.items():
            rows[command.verb, len(command.args)].append((index, command, worth))
    games = game_numbers(examples)
    weights = np.array([example.weight for example in examples], dtype=np.float32)
    atoms = _Atoms(examples, actions=set(rows))
    matrices = {}
    for (verb, arity), entries in sorted(rows.items()):
        indices, commands, worths = map(list, zip(*entries, strict=True))
        returns = np.array(worths, dtype=np.float32)
        if (returns > 0).any():
            head = Atom(verb, tuple(map(variable, range(arity))))
            columns = atoms.columns(head, indices, commands) | _name_columns(head, commands, returns > 0)
            matrices[head.template] = FeatureMatrix(
                head, commands, np.array(indices), games[indices], weights[indices], returns, columns
            )
    return matrices


class _Atoms:
    """Looks up the truth of every predicate for many commands at once."""

    def __init__(self, examples: Sequence[Example], actions: set[tuple[str, int]]) -> None:
        self._examples = examples
        self._subjects: dict[tuple[int, str], int] = {}
        self._unary: defaultdict[str, dict[int, float]] = defaultdict(dict)
        arities: set[tuple[str, int]] = set()
        shapes: dict[int, tuple[set[int], list[tuple[str, float]]]] = {}
        for index, example in enumerate(examples):
            for predicate, table in example.facts.tables.items():
                if id(table) not in shapes:
                    unary = [(args[0], truth) for args, truth in table.items() if len(args) == 1]
                    shapes[id(table)] = (set(map(len, table)), unary)
                lengths, unary = shapes[id(table)]
                arities.update((predicate, length) for length in lengths)
                for name, truth in unary:
                    subject = self._subjects.setdefault((index, name), len(self._subjects))
                    self._unary[predicate][subject] = truth
        # A body that used a command's own name would turn that command into a derived predicate.
        self._predicates = sorted(arities - actions)

    def columns(self, head: Atom, indices: list[int], commands: list[Command]) -> dict[Atom, Floats]:
        places = range(len(head.terms))
        nobody = len(self._subjects)
        subjects = [
            np.array(
                [
                    self._subjects.get((i, c.args[place]), nobody)
                    for i, c in zip(indices, commands, strict=True)
                ]
            )
            for place in places
        ]
        keys: dict[tuple[int, ...], list[tuple[str, ...]]] = {}
        columns = {}
        for predicate, arity in self._predicates:
            for order in permutations(places, arity):
                if arity == 1:
                    truths = np.zeros(nobody + 1, dtype=np.float32)
                    truths[list(self._unary[predicate])] = list(self._unary[predicate].values())
                    column = truths[subjects[order[0]]]
                else:
                    if order not in keys:
                        keys[order] = [
                            tuple([command.args[place] for place in order]) for command in commands
                        ]
                    tables = [example.facts.tables.get(predicate, {}) for example in self._examples]
                    found = [tables[i].get(key, 0.0) for i, key in zip(indices, keys[order], strict=True)]
                    column = np.array(found, dtype=np.float32)
                if column.any():
                    columns[Atom(predicate, tuple(head.terms[place] for place in order))] = column
        return columns


def _name_columns(head: Atom, commands: list[Command], useful: Bools) -> dict[Atom, Floats]:
    """`X = name`, for the names that useful commands had in that place."""
    columns = {}
    for place, term in enumerate(head.terms):
        names, codes = np.unique([command.args[place] for command in commands], return_inverse=True)
        for code in np.unique(codes[useful]):
            columns[Atom(EQUALS, (term, str(names[code])))] = (codes == code).astype(np.float32)
    return columns
