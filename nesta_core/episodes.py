"""The record of play: situations, steps and episodes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from nesta_core.facts import Fact, Facts
from nesta_core.games import Edge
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


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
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

    @property
    def situations(self) -> tuple[Situation, ...]:
        """The situation before each step, and the one after the last."""
        return (*(step.situation for step in self.steps), self.final)

    def supplier(self, fact: Fact, index: int) -> int | None:
        """The step since which a fact of situation `index` has held, or None if it has from the start."""
        for earlier in reversed(range(index)):
            if not self.steps[earlier].situation.facts.truth(fact.predicate, *fact.args):
                return earlier
        return None

    def told(self, index: int) -> list[Fact]:
        """What a step taught about other things than its own arguments, while changing nothing in sight."""
        step = self.steps[index]
        after = self.steps[index + 1].situation if index + 1 < len(self.steps) else self.final
        if not after.observation.looks_like(step.situation.observation):
            return []
        own, known = set(step.command.args), step.situation.facts
        return [
            fact
            for fact in after.sources.get("memory", ())
            if fact.args and own.isdisjoint(fact.args) and not known.truth(fact.predicate, *fact.args)
        ]
