"""Episodes as JSON lines. Each turn stores only what changed since the turn before."""

from collections.abc import Iterator
from dataclasses import fields
from functools import reduce
from operator import or_
from typing import Any

from pydantic import BaseModel, TypeAdapter

from nesta_core.episodes import Choice, Episode, Situation, Step
from nesta_core.facts import Fact, Facts
from nesta_core.observation import Command, Observation

_OBSERVATION = TypeAdapter(Observation)
_FIELDS = [field.name for field in fields(Observation)]


class Turn(BaseModel):
    observation: dict[str, Any]
    """The fields of the observation that changed."""
    facts: dict[str, list[Fact]]
    """By source, the facts whose truth changed. Truth 0 removes a fact."""
    command: Command | None = None
    """What was played next, if anything."""
    notes: dict[str, Any] = {}


class Transcript(BaseModel):
    split: str
    game: str
    digest: str
    max_score: float
    turns: list[Turn]

    @classmethod
    def of(cls, split: str, episode: Episode) -> "Transcript":
        situations = episode.situations
        choices = [*(step.choice for step in episode.steps), None]
        turns = list(map(_turn, (None, *situations), situations, choices))
        return cls(
            split=split, game=episode.game, digest=episode.digest, max_score=episode.max_score, turns=turns
        )

    def episode(self) -> Episode:
        situations = list(self._situations())
        steps = tuple(
            Step(before, Choice(turn.command, turn.notes), after.observation.score - before.observation.score)
            for turn, before, after in zip(self.turns, situations, situations[1:], strict=False)
            if turn.command
        )
        return Episode(self.game, self.digest, steps, situations[-1], self.max_score)

    def _situations(self) -> Iterator[Situation]:
        seen: dict[str, Any] = {}
        sources: dict[str, Facts] = {}
        history: tuple[Command, ...] = ()
        for turn in self.turns:
            seen |= turn.observation
            sources = sources | {
                source: _updated(sources.get(source, Facts()), changes)
                for source, changes in turn.facts.items()
            }
            facts = reduce(or_, sources.values(), Facts())
            yield Situation(_OBSERVATION.validate_python(seen), facts, sources, history)
            history += (turn.command,) if turn.command else ()


def _turn(before: Situation | None, now: Situation, choice: Choice | None) -> Turn:
    observation = {
        name: getattr(now.observation, name)
        for name in _FIELDS
        if before is None or getattr(now.observation, name) != getattr(before.observation, name)
    }
    facts = {
        source: changes
        for source, facts in now.sources.items()
        if (changes := _changes(before.sources[source] if before else Facts(), facts)) or before is None
    }
    command, notes = (choice.command, dict(choice.notes)) if choice else (None, {})
    return Turn.model_construct(observation=observation, facts=facts, command=command, notes=notes)


def _changes(old: Facts, new: Facts) -> list[Fact]:
    if old is new:
        return []
    changed = [fact for fact in new if fact.truth != old.truth(fact.predicate, *fact.args)]
    removed = [fact._replace(truth=0.0) for fact in old if not new.truth(fact.predicate, *fact.args)]
    return sorted(changed + removed)


def _updated(facts: Facts, changes: list[Fact]) -> Facts:
    return Facts({fact[:2]: fact for fact in (*facts, *changes)}.values())
