"""Propositionalisation: the relational features of one template's commands, as rows of bits."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np

from nesta_core.rules.model import Literal, Variable
from nesta_plugins.learners.arrays import (
    Bits,
    Bools,
    Floats,
    Ints,
    count_bits,
    packed,
    run_starts,
    transposed,
    unpacked,
)
from nesta_plugins.learners.clauses import OWN, Feature
from nesta_plugins.learners.features import NEGATION_COST, Features
from nesta_plugins.learners.joins import Bindings, Joiner
from nesta_plugins.learners.options import InductionOptions
from nesta_plugins.learners.refinement import Tests, links, tests
from nesta_plugins.learners.vocabulary import Catalogue

_LONGEST_FEATURE = 4
_NO_BITS: Bits = np.zeros(0, np.uint64)


class _Rows(NamedTuple):
    """Features as arrays. Thousands are tried for each one that is used, so they are not yet objects."""

    bits: Bits
    costs: Floats
    rankings: Bits
    """A hash of the graded facts by which each feature ranks commands."""
    recipes: Ints
    """[features, 4]: the number of a refinement, the column of its test or -1, and if each is negated."""

    def at(self, positions: Ints | Bools) -> _Rows:
        return _Rows(
            self.bits[positions], self.costs[positions], self.rankings[positions], self.recipes[positions]
        )


@dataclass(frozen=True)
class _Refinement:
    literals: tuple[Literal, ...]
    tests: list[Tests]

    def feature(self, column: int, negated: bool, absent: bool) -> Feature:
        if column < 0:
            return Feature(self.literals, absent)
        for some in self.tests:
            if column < len(some.catalogue.rankings):
                break
            column -= len(some.catalogue.rankings)
        return Feature((*self.literals, Literal(some.atom(column), negated)), absent)


class FeatureSpace:
    """The features found so far. Of those that hold of the same commands, a dearer one is not added."""

    def __init__(self, joiner: Joiner, useful: Bools, features: Features, options: InductionOptions) -> None:
        """The joiner's commands may be a sample of those of `features`."""
        self._joiner, self._index, self._features, self._options = joiner, joiner.index, features, options
        self._column_costs: dict[Catalogue, Floats] = {}
        self._useful, self._everything = packed(useful), packed(np.ones_like(useful))
        self._least_support = min(2, int(useful.sum()))
        self._salt = np.random.default_rng(0).integers(1, 1 << 63, len(self._useful), np.uint64) | 1
        """Random odd numbers, with which a row of bits is hashed."""
        self._refinements: list[_Refinement] = []
        self._rows = [self._none()]
        self._least_costs: dict[int, float] = {}
        self._tested: set[tuple[Literal, ...]] = set()
        self._linked: set[tuple[Literal, ...]] = set()
        self.links: list[Feature] = []
        """The literals that join a variable to the command. Alone they may tell nothing."""
        self.add_tests(Feature(()))
        self.add_links(Feature(()))

    @property
    def table(self) -> tuple[Bits, Floats]:
        """The commands of which each feature holds, and its cost."""
        if len(self._rows) > 1:
            self._rows = [_Rows(*map(np.concatenate, zip(*self._rows, strict=True)))]
        return self._rows[0].bits, self._rows[0].costs

    def feature(self, row: int) -> Feature:
        """A row of the table."""
        refinement, column, negated, absent = self._rows[0].recipes[row].tolist()
        feature: Feature = self._refinements[refinement].feature(column, bool(negated), bool(absent))
        return feature

    def add_tests(self, feature: Feature) -> bool:
        """Add the features that have one test more than this one. False if there is nothing to do."""
        if not self._is_open(feature, self._tested):
            return False
        self._add(feature.literals, self._joiner.bindings(feature.literals), feature.variables)
        return True

    def add_links(self, feature: Feature) -> bool:
        """Add the features that have one variable more, alone and with each test of it."""
        if len(feature.variables) >= self._options.max_variables or not self._is_open(feature, self._linked):
            return False
        bindings, new = self._joiner.bindings(feature.literals), OWN[len(feature.variables)]
        # A second number of the command's is worth bringing in, to be compared with the first.
        numeric = not any(
            np.isnan(self._index.numbers[bindings.nodes[own]]).any() for own in feature.variables
        )
        further = list(links(self._index, list(bindings.nodes) if numeric else feature.variables, new))
        if len(feature.literals) == 1 and not numeric:
            # The same link again can say that there are two such things.
            further.append(feature.literals[0].replaced({OWN[0]: new}))
        testable = self._joiner.testable_bindings
        for link in dict.fromkeys(further):
            linked = Feature((*feature.literals, link))
            if feature.literals or linked.unlinked:
                joined = self._joiner.extended(bindings, link, most=testable)
            else:
                # A first link is kept even if it has too many bindings to test, as a second may narrow it.
                joined = self._joiner.extended(bindings, link)
                if len(run_starts(joined.commands)) >= self._least_support:
                    self.links.append(linked)
            if len(joined.commands) <= testable:
                self._add(linked.literals, joined, [new])
        return True

    def _is_open(self, feature: Feature, done: set[tuple[Literal, ...]]) -> bool:
        literals = feature.literals
        if literals in done or len(literals) >= _LONGEST_FEATURE or (literals and not feature.variables):
            return False
        done.add(literals)
        return True

    def _add(self, literals: tuple[Literal, ...], bindings: Bindings, own: Sequence[Variable]) -> None:
        """Add the literals, alone and with each further test."""
        if len(run_starts(bindings.commands)) < self._least_support:
            return
        if not (found := list(tests(self._joiner, bindings, own, self._options.constants))):
            return
        self._refinements.append(_Refinement(literals, [some._replace(bits=_NO_BITS) for some in found]))
        rows = self._tested_rows(literals, bindings, found)
        self._keep(rows if literals else rows.at(rows.recipes[:, 1] >= 0))
        if own and self._options.negation:
            self._keep(self._absences(rows, literals, found))

    def _tested_rows(self, literals: tuple[Literal, ...], bindings: Bindings, found: list[Tests]) -> _Rows:
        """A row for each test that is worth making, and a last one for no test."""
        bits = np.concatenate([some.bits for some in found], axis=1)
        costs = np.concatenate([self._costs_of(some.catalogue) for some in found])
        rankings = np.concatenate([some.catalogue.rankings for some in found])
        signs = np.concatenate([some.catalogue.signs for some in found], axis=1)[: 1 + self._options.negation]
        ever = unpacked(np.bitwise_or.reduce(bits), len(costs))
        always = unpacked(np.bitwise_and.reduce(bits), len(costs))
        # A graded fact that always holds still ranks the commands.
        ranks = (rankings != 0) & (self._features.ranking(literals) == 0)
        negated, columns = np.nonzero(signs & ever & (~always | ranks) & (len(literals) < _LONGEST_FEATURE))

        # One pass finds, for every test and its negation, the commands with a binding that passes it.
        starts = run_starts(bindings.commands)
        outcomes = np.concatenate([bits, ~bits, np.ones((len(bits), 1), np.uint64)], axis=1)
        if len(starts) < len(outcomes):
            outcomes = np.bitwise_or.reduceat(outcomes, starts)
        passed = np.zeros((self._joiner.size, outcomes.shape[1]), np.uint64)
        passed[bindings.commands[starts]] = outcomes
        holds = transposed(passed, np.append(columns + negated * len(costs), 2 * len(costs)))

        recipes = np.zeros((len(holds), 4), np.int64)
        recipes[:, 0] = len(self._refinements) - 1
        recipes[:, 1] = np.append(columns, -1)
        recipes[:-1, 2] = negated
        own_costs = np.append(costs[columns] + NEGATION_COST * negated, 0).astype(np.float32)
        own_rankings = np.append(rankings[columns] * (negated == 0), np.uint64(0))
        cost, ranking = self._features.cost(Feature(literals)), np.uint64(self._features.ranking(literals))
        return _Rows(holds, own_costs + cost, own_rankings + ranking, recipes)

    def _absences(self, rows: _Rows, literals: tuple[Literal, ...], found: list[Tests]) -> _Rows:
        """The features that hold where these do not, if a definition could bind all their variables."""
        bound = {
            variable
            for literal in literals
            if not literal.negated and not literal.atom.is_comparison
            for variable in literal.atom.variables
        }
        if any(not bound.issuperset(literal.atom.variables) for literal in literals):
            return self._none()
        sizes = [len(some.catalogue.rankings) for some in found]
        is_bound = np.repeat(
            [bool(some.variables) and bound.issuperset(some.variables) for some in found], sizes
        )
        binds = np.repeat([bool(some.variables) for some in found], sizes)
        _, columns, negated, _ = rows.recipes.T
        safe = (columns < 0) | is_bound[columns] | (binds[columns] & (negated == 0))
        bits, costs, rankings, recipes = rows.at(safe)
        return _Rows(
            ~bits & self._everything,
            costs + NEGATION_COST,
            np.zeros_like(rankings),
            np.c_[recipes[:, :3], np.ones(len(recipes), np.int64)],
        )

    def _keep(self, rows: _Rows) -> None:
        rows = rows.at(count_bits(rows.bits & self._useful) >= self._least_support)
        mixed = (rows.bits ^ rows.bits >> np.uint64(31)) * self._salt
        hashes = (mixed ^ mixed >> np.uint64(29)).sum(axis=1) + rows.rankings
        kept = []
        for position, (key, cost) in enumerate(zip(hashes.tolist(), rows.costs.tolist(), strict=True)):
            if cost < self._least_costs.get(key, inf):
                self._least_costs[key] = cost
                kept.append(position)
        self._rows.append(rows.at(np.array(kept, np.int64)))

    def _costs_of(self, catalogue: Catalogue) -> Floats:
        if catalogue not in self._column_costs:
            costs = self._column_costs[catalogue] = np.zeros(len(catalogue.rankings), np.float32)
            costs[: len(catalogue.atoms)] = list(map(self._features.atom_cost, catalogue.atoms))
        return self._column_costs[catalogue]

    def _none(self) -> _Rows:
        bits = np.zeros((0, len(self._useful)), np.uint64)
        return _Rows(bits, np.zeros(0, np.float32), np.zeros(0, np.uint64), np.zeros((0, 4), np.int64))
