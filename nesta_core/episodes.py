"""The record of play: situations, steps and episodes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from nesta_core.facts import Fact, Facts
from nesta_core.games import Edge
from nesta_core.history_predicates import is_action_history
from nesta_core.observation import Command, Observation


@dataclass(frozen=True, slots=True)
class Situation:
    """Everything that a policy may use to choose a command."""

    observation: Observation
    facts: Facts = field(default_factory=Facts)
    sources: Mapping[str, Facts] = field(default_factory=dict)
    """The same facts by where they came from: `text`, `knowledge` and `memory`."""
    history: tuple[Command, ...] = ()
    """The commands played so far in this episode."""
    graphs: tuple[Sequence[Edge], ...] = ()
    """The whole graph that each knowledge source holds for this game."""
    repeats: tuple[Command, ...] = ()
    """The commands played so far in this episode from the same `Observation.scene`."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A policy's answer."""

    command: Command
    notes: Mapping[str, Any] = field(default_factory=dict)
    """JSON values for the transcript, such as the clause that fired."""


@dataclass(frozen=True, slots=True)
class Step:
    situation: Situation
    choice: Choice
    reward: float
    """The change in score."""

    @property
    def command(self) -> Command:
        return self.choice.command


@dataclass(frozen=True, eq=False)
class Episode:
    """One game played from its start to its end, or to the step limit."""

    game: str
    digest: str
    steps: tuple[Step, ...]
    final: Situation
    max_score: float

    @property
    def won(self) -> bool:
        return self.final.observation.won

    @property
    def lost(self) -> bool:
        return self.final.observation.done and not self.won

    @property
    def score(self) -> float:
        """Final points as a share of the maximum. Where a game has none, whether it was won."""
        if 0 < self.max_score < math.inf:
            return self.final.observation.score / self.max_score
        return float(self.won)

    @cached_property
    def situations(self) -> tuple[Situation, ...]:
        """The situation before each step, and the one after the last."""
        return (*(step.situation for step in self.steps), self.final)

    @cached_property
    def peak(self) -> int:
        """The number of steps after which the game was won, or else first had its highest score."""
        scores = [situation.observation.score for situation in self.situations]
        return len(self.steps) if self.won else scores.index(max(scores))

    @property
    def best_score(self) -> float:
        """The points at the peak."""
        return self.situations[self.peak].observation.score

    def is_fatal(self, index: int) -> bool:
        """Whether a step lost the game and earned nothing."""
        return index == len(self.steps) - 1 and self.lost and self.steps[index].reward <= 0

    def told(self, index: int) -> list[Fact]:
        """The new facts after a step that changed nothing in sight, other than the record of the step."""
        before, after = self.situations[index : index + 2]
        if after.observation.done or after.observation.scene != before.observation.scene:
            return []
        known = before.facts.tables
        return [
            Fact(predicate, args)
            for predicate, table in after.facts.tables.items()
            if table is not known.get(predicate) and not is_action_history(predicate)
            for args in table
            if args not in known.get(predicate, ())
        ]
