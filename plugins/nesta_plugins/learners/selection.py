"""Chooses and orders clauses, by local search on one objective.

The objective is the summed return of the commands that the ordered clauses would play in the examples,
less the clauses' description length and a charge for each one's imprecision.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np

from nesta_core.examples import Example
from nesta_core.observation import Template
from nesta_core.rules.model import Clause
from nesta_plugins.learners.arrays import Floats, Ints, game_numbers
from nesta_plugins.learners.clauses import Body
from nesta_plugins.learners.commands import Guesses, Outcomes
from nesta_plugins.learners.options import InductionOptions

_INSERTIONS_TRIED = 4
_TOLERANCE = 1e-4
_FATALITY_WEIGHT = 4
"""In the charge for imprecision, a fatal choice counts as so many useless ones more."""


@dataclass(frozen=True, eq=False)
class Candidate:
    """A clause that may be chosen, or the pinned clauses of one priority, which must be."""

    template: Template
    body: Body
    played: Body
    """The body with its guard, if it needs one."""
    outcomes: Outcomes
    cost: float
    """The description length and the charge for imprecision, in literals."""
    guesses: Guesses | None = None
    pinned: tuple[Clause, ...] = ()


DecisionList = list[Candidate]


class Objective:
    def __init__(self, examples: Sequence[Example], options: InductionOptions) -> None:
        self.weights = np.array([example.weight for example in examples], np.float32)
        self.games = game_numbers(examples)
        self.literal_cost = options.literal_cost * log(100 * (1 + self.weights.sum()))
        self._imprecision_cost = options.imprecision_cost
        # Where no clause fires, play picks a command blindly.
        self._blind = np.array([sum(e.returns.values()) / len(e.returns) for e in examples], np.float32).clip(
            max=0
        )

    def play(self, clauses: DecisionList) -> tuple[Ints, Floats]:
        """For each example, the position of the deciding clause (or one past the last), and its return."""
        positions, returns = np.full(len(self.weights), len(clauses)), self._blind.copy()
        highest = np.zeros(len(returns), np.float32)
        for examples, own, values in filter(None, (clause.guesses for clause in clauses)):
            higher = values > highest[examples]
            returns[examples[higher]], highest[examples[higher]] = own[higher], values[higher]
        for position in reversed(range(len(clauses))):
            examples, own = clauses[position].outcomes
            positions[examples], returns[examples] = position, own
        return positions, returns

    def __call__(self, clauses: DecisionList) -> float:
        return self.returns(clauses) - self.literal_cost * sum(clause.cost for clause in clauses)

    def imprecision(self, outcomes: Outcomes) -> float:
        """In literals: a charge for the share of a clause's choices that would be useless by itself."""
        return float(self._imprecisions(outcomes).sum())

    def by_game(self, clauses: DecisionList) -> np.ndarray:
        """What each game adds to the objective."""
        values = np.bincount(self.games, self.weights * self.play(clauses)[1])
        for clause in clauses:
            charges = self.literal_cost * self._imprecisions(clause.outcomes)
            values -= np.bincount(self.games[clause.outcomes.examples], charges, len(values))
        return values

    def _imprecisions(self, outcomes: Outcomes) -> Floats:
        weights = self.weights[outcomes.examples]
        harms = (outcomes.returns <= 0) * (1 - _FATALITY_WEIGHT * outcomes.returns)
        charges: Floats = self._imprecision_cost * weights * harms / (weights.sum() + 1)
        return charges

    def returns(self, clauses: DecisionList) -> float:
        return float(self.weights @ self.play(clauses)[1])


class Selection:
    """Local search over the decision lists that a pool of candidates can make."""

    def __init__(self, pool: Sequence[Candidate], objective: Objective) -> None:
        self._pool = pool = _distinct(pool)
        self._objective = objective
        self._owners = np.repeat(np.arange(len(pool)), [len(c.outcomes.examples) for c in pool])
        self._examples = np.concatenate([candidate.outcomes.examples for candidate in pool])
        self._returns = np.concatenate([candidate.outcomes.returns for candidate in pool])
        self._weights = objective.weights[self._examples]
        self._costs = objective.literal_cost * np.array([candidate.cost for candidate in pool])

    def improved(self, clauses: DecisionList) -> DecisionList:
        """Insert, move, replace and delete clauses until no such change raises the objective."""
        objective = self._objective
        value = objective(clauses)
        while True:
            start = value
            for clause in [None, *clauses]:
                while clause is None or clause in clauses:
                    others = [other for other in clauses if other is not clause]
                    changed = max(self._neighbours(others, clause), key=objective)
                    if objective(changed) <= value + _TOLERANCE:
                        break
                    clauses, value = changed, objective(changed)
            if value == start:
                return clauses

    def promising(self, clauses: DecisionList, count: int) -> list[Candidate]:
        """The candidates that come nearest to paying for a place in the list."""
        order = np.argsort(-self._gains(clauses).max(axis=1), kind="stable")
        return [self._pool[index] for index in order[:count]]

    def insertions(self, clauses: DecisionList) -> list[DecisionList]:
        """The list with each of the few candidates that would gain most, at its best position."""
        gains = self._gains(clauses)
        # Of equal positions the last is taken, so that a clause outranks only those that it must.
        positions = len(clauses) - gains[:, ::-1].argmax(axis=1)
        best = np.argsort(-gains.max(axis=1), kind="stable")[:_INSERTIONS_TRIED]
        return [[*clauses[: positions[i]], self._pool[i], *clauses[positions[i] :]] for i in best]

    def _neighbours(self, others: DecisionList, removed: Candidate | None) -> list[DecisionList]:
        if removed is None:
            return [others, *map(self._without_idle, self.insertions(others))]
        if removed.pinned:
            return [[*others[:at], removed, *others[at:]] for at in _free_positions(others, removed)]
        return [others, *self.insertions(others)]

    def _without_idle(self, clauses: DecisionList) -> DecisionList:
        value = self._objective(clauses)
        for clause in reversed(clauses):
            others = [other for other in clauses if other is not clause]
            if not clause.pinned and (without := self._objective(others)) > value:
                clauses, value = others, without
        return clauses

    def _gains(self, clauses: DecisionList) -> np.ndarray:
        """[candidates, positions]: what inserting each would gain."""
        positions, returns = self._objective.play(clauses)
        width = len(clauses) + 1
        cells = self._owners * width + positions[self._examples]
        changes = self._weights * (self._returns - returns[self._examples])
        sums = np.bincount(cells, changes, len(self._pool) * width).reshape(-1, width)
        # A clause decides the examples that its position and all later ones decided before.
        gains: np.ndarray = (sums[:, ::-1].cumsum(axis=1)[:, ::-1] - self._costs[:, None]).round(5)
        return gains


def with_defaults_last(clauses: DecisionList, objective: Objective) -> DecisionList:
    """Move each clause with no body below those with one, as far as the objective does not fall.

    Where the examples do not show the order of two clauses, the one with a reason is the safer to trust.
    """
    for default in reversed([clause for clause in clauses if not clause.body and not clause.pinned]):
        start, others = clauses.index(default), [other for other in clauses if other is not default]
        lower = [at + 1 for at in range(start, len(others)) if others[at].body]
        moved = ([*others[:at], default, *others[at:]] for at in reversed(lower))
        least = objective(clauses) - _TOLERANCE
        clauses = next((order for order in moved if objective(order) >= least), clauses)
    return clauses


def _distinct(pool: Sequence[Candidate]) -> list[Candidate]:
    """The cheapest of the candidates that play alike."""
    cheapest: dict[tuple[bytes, ...], Candidate] = {}
    for candidate in sorted(pool, key=lambda candidate: candidate.cost):
        if not candidate.pinned:
            arrays: list[np.ndarray] = [*candidate.outcomes, *(candidate.guesses or ())]
            cheapest.setdefault(tuple(array.tobytes() for array in arrays), candidate)
    return list(cheapest.values())


def _free_positions(others: DecisionList, pinned: Candidate) -> range:
    """Where pinned clauses may go and keep their order among the other pinned ones."""
    priority = pinned.pinned[0].priority
    above = [at for at, other in enumerate(others) if other.pinned and other.pinned[0].priority > priority]
    below = [at for at, other in enumerate(others) if other.pinned and other.pinned[0].priority < priority]
    return range(max(above, default=-1) + 1, min(below, default=len(others)) + 1)
