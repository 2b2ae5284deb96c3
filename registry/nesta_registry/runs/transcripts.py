"""Episodes as JSON lines. Each turn stores only what changed since the turn before."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import count
from operator import or_
from typing import Any, get_type_hints

from pydantic import BaseModel, Field, NonNegativeInt, StrictInt, TypeAdapter
from pydantic_core import to_json

from nesta_core.episodes import Choice, Episode, Situation, Step
from nesta_core.facts import Args, Fact, Facts
from nesta_core.observation import Command, Observation

_OBSERVATION = TypeAdapter(Observation)
_FIELDS = {name: TypeAdapter[Any](hint) for name, hint in get_type_hints(Observation).items()}
_FIELDS["commands"] = TypeAdapter(list[StrictInt | Command])


class Turn(BaseModel):
    observation: dict[str, Any]
    """The fields of the observation that changed to a new value.

    A command that the episode has listed before is a number: its index among those written out so far.
    """
    as_in_turn: dict[str, NonNegativeInt] = {}
    """The fields that changed back to an earlier value, each with the index of the turn that holds it."""
    facts: dict[str, list[Fact]]
    """By source, the facts whose truth changed. Truth 0 removes a fact."""
    command: Command | None = None
    """What was played next, if anything."""
    notes: dict[str, Any] = {}


class Transcript(BaseModel):
    """One line, as it is read."""

    split: str
    game: str
    digest: str
    max_score: float | None
    """None where the game has no maximum."""
    turns: list[Turn] = Field(min_length=1)

    def episode(self) -> Episode:
        situations = list(self._situations())
        steps = tuple(
            Step(before, Choice(turn.command, turn.notes), after.observation.score - before.observation.score)
            for turn, before, after in zip(self.turns, situations, situations[1:], strict=False)
            if turn.command
        )
        return self._episode(steps, situations[-1])

    def ending(self) -> Episode:
        """An episode with the last observation alone, which is quicker to rebuild."""
        return self._episode((), Situation(self.observations()[-1]))

    def _episode(self, steps: tuple[Step, ...], final: Situation) -> Episode:
        max_score = math.inf if self.max_score is None else self.max_score
        return Episode(self.game, self.digest, steps, final, max_score)

    def observations(self) -> list[Observation]:
        """A value is validated once, and the turns that have it share it."""
        observations: list[Observation] = []
        known: list[Command] = []
        for turn in self.turns:
            values = {name: _FIELDS[name].validate_python(value) for name, value in turn.observation.items()}
            if "commands" in values:
                known += [entry for entry in values["commands"] if not isinstance(entry, int)]
                values["commands"] = tuple(known[e] if isinstance(e, int) else e for e in values["commands"])
            values |= {name: getattr(observations[index], name) for name, index in turn.as_in_turn.items()}
            observations.append(
                replace(observations[-1], **values) if observations else _OBSERVATION.validate_python(values)
            )
        return observations

    def _situations(self) -> Iterator[Situation]:
        sources: dict[str, Facts] = {}
        history: tuple[Command, ...] = ()
        repeats_by_scene: dict[Hashable, tuple[Command, ...]] = {}
        for turn, observation in zip(self.turns, self.observations(), strict=True):
            sources = sources | {
                source: _updated(sources.get(source, Facts()), changes)
                for source, changes in turn.facts.items()
            }
            facts = reduce(or_, sources.values(), Facts())
            repeats = repeats_by_scene.get(observation.scene, ())
            yield Situation(observation, facts, sources, history, repeats=repeats)
            if turn.command:
                history += (turn.command,)
                repeats_by_scene[observation.scene] = (*repeats, turn.command)


def transcript_line(split: str, episode: Episode) -> bytes:
    """The line that `Transcript` reads back."""
    situations = episode.situations
    choices = [*(step.choice for step in episode.steps), None]
    previous = [None, *situations[:-1]]
    turns = list(map(_turn, previous, situations, choices, strict=True))
    _refer_to_earlier_values(turns)
    _number_known_commands(turns)
    record = {
        "split": split,
        "game": episode.game,
        "digest": episode.digest,
        "max_score": episode.max_score,
        "turns": turns,
    }
    return to_json(record, inf_nan_mode="null", bytes_mode="hex", fallback=_plain) + b"\n"


def _plain(value: Any) -> object:
    """A plugin's arrays and tensors become numbers, and anything else text, so that no run is lost."""
    return value.tolist() if hasattr(value, "tolist") else repr(value)


def _turn(before: Situation | None, now: Situation, choice: Choice | None) -> dict[str, Any]:
    observation = {
        name: getattr(now.observation, name)
        for name in _FIELDS
        if before is None or getattr(now.observation, name) != getattr(before.observation, name)
    }
    known = before.sources if before else {}
    facts = {
        source: changes
        for source, facts in now.sources.items()
        if (changes := _changes(known.get(source, Facts()), facts)) or source not in known
    }
    played = {"command": choice.command, "notes": dict(choice.notes)} if choice else {}
    return {"observation": observation, "facts": facts, **played}


def _refer_to_earlier_values(turns: Sequence[dict[str, Any]]) -> None:
    """An agent that walks to and fro sees the same long texts and lists of commands again and again."""
    first_turn: dict[tuple[str, Hashable], int] = {}
    for index, turn in enumerate(turns):
        for name, value in list(turn["observation"].items()):
            if (
                isinstance(value, str | tuple)
                and (first := first_turn.setdefault((name, value), index)) < index
            ):
                turn.setdefault("as_in_turn", {})[name] = first
                del turn["observation"][name]


def _number_known_commands(turns: Sequence[dict[str, Any]]) -> None:
    """A game may admit thousands of commands, of which a step changes few."""
    numbers: dict[Command, int] = {}
    written = count()
    for observation in (turn["observation"] for turn in turns if "commands" in turn["observation"]):
        entries = observation["commands"] = [numbers.get(each, each) for each in observation["commands"]]
        numbers |= {entry: next(written) for entry in entries if not isinstance(entry, int)}


def _changes(old: Facts, new: Facts) -> list[Fact]:
    changes: list[Fact] = []
    for predicate in old.tables.keys() | new.tables.keys():
        before, after = old.tables.get(predicate, {}), new.tables.get(predicate, {})
        if before is not after and before != after:
            changes += [Fact(predicate, args, truth) for args, truth in after.items() - before.items()]
            changes += [Fact(predicate, args, 0.0) for args in before.keys() - after.keys()]
    return sorted(changes)


def _updated(facts: Facts, changes: Sequence[Fact]) -> Facts:
    """Tables that do not change are shared, which keeps a long episode small."""
    touched: dict[str, dict[Args, float]] = {
        predicate: dict(facts.tables.get(predicate, {}))
        for predicate in dict.fromkeys(fact.predicate for fact in changes)
    }
    for predicate, args, truth in changes:
        if truth > 0:
            touched[predicate][args] = truth
        else:
            touched[predicate].pop(args, None)
    return Facts.from_tables({name: table for name, table in {**facts.tables, **touched}.items() if table})
