"""What a plan takes for granted that the player could not have known.

A shortened plan goes straight to things that its episode had to search for.
"""

from collections.abc import Collection, Iterator
from itertools import pairwise
from math import inf

from nesta_core.episodes import Episode
from nesta_core.facts import THRESHOLD
from nesta_core.observation import Command
from nesta_core.plans import Plan

_FORESIGHT = slice(1, 3)
"""The commands of a plan that its first one prepares for."""


class Hindsight:
    def __init__(self, episode: Episode) -> None:
        self._steps = episode.steps
        self._rooms = rooms = [situation.observation.room for situation in episode.situations]
        self._moves = {
            step.command.template
            for step, (here, there) in zip(episode.steps, pairwise(rooms), strict=True)
            if here != there
        }
        self._first_named: dict[str, int] = {}
        for index, situation in reversed(list(enumerate(episode.situations))):
            names = (name for command in situation.observation.commands for name in command.args)
            self._first_named |= dict.fromkeys(names, index)
        self._room_reached = {name: rooms.index(rooms[index]) for name, index in self._first_named.items()}

    def is_guess(self, plan: Plan, index: int) -> bool:
        """Whether the plan has one way to begin, and soon acts on a thing that the player has not met."""
        names = (name for command in plan.commands[_FORESIGHT] for name in command.args)
        unmet = (name for name in names if self._first_named.get(name, inf) > index)
        return len(plan.first_commands) == 1 and self._is_sought(next(unmet, None), plan, index)

    def is_search(self, plan: Plan, index: int) -> bool:
        """Whether the plan is to walk toward a thing in a room that the player has not been to.

        Nothing tells the right way from a wrong one there, so any way to a new room is as good.
        """
        exits = {command.args for command in plan.commands[:2] if command.template in self._moves}
        if not all(c.template in self._moves or c.args in exits for c in plan.first_commands):
            return False
        names = (name for command in plan.commands for name in command.args)
        unmet = (name for name in names if self._room_reached.get(name, inf) > index)
        return self._is_sought(next(unmet, None), plan, index)

    def searching_commands(self) -> Iterator[tuple[int, Collection[Command]]]:
        """Each step that led toward a new room, with the commands that would have done so."""
        for index in self._moves_to_new_rooms():
            step, visited = self._steps[index], {(room,) for room in self._rooms[: index + 1]}
            if step.command.args == (self._rooms[index + 1],):
                # Where a move names its room, the others show whether they lead to a new one.
                moves = (
                    c for c in step.situation.observation.commands if c.template == step.command.template
                )
                yield index, [move for move in moves if move.args not in visited]
            else:
                yield index, [step.command]
            if (opening := self._opening_of(index)) is not None:
                yield opening, [self._steps[opening].command]

    def _is_sought(self, name: str | None, plan: Plan, index: int) -> bool:
        """A thing needs no search if a fact links it to the plan's first command, as a map does."""
        if name is None:
            return False
        links = [pair for way in plan.commands[0].args for pair in ((way, name), (name, way))]
        tables = self._steps[index].situation.facts.tables.values()
        return not any(table.get(link, 0.0) >= THRESHOLD for table in tables for link in links)

    def _opening_of(self, move: int) -> int | None:
        """The last other step in the same room that acted on a move's exit and changed the scene."""
        exit_ = self._steps[move].command.args
        for index in reversed(range(move)):
            step, after = self._steps[index], self._steps[index + 1].situation
            if self._rooms[index] != self._rooms[move]:
                break
            if step.command.args == exit_ and not after.observation.looks_like(step.situation.observation):
                return index
        return None

    def _moves_to_new_rooms(self) -> Iterator[int]:
        """The steps on the way to each room that had not been seen, without their detours."""
        way: dict[str, int] = {}
        for index, (here, there) in enumerate(pairwise(self._rooms)):
            if here == there:
                continue
            way[here] = index
            if there not in self._rooms[:index]:
                yield from way.values()
                way = {}
            elif there in way:
                way = {room: left for room, left in way.items() if left < way[there]}
