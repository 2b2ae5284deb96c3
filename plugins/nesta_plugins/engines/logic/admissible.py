"""Finds the admissible commands of a state without looking at every move."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from nesta_core.observation import Command
from nesta_plugins.engines.logic.task import PLACINGS, PLAYER, Task, union


class CommandIndex:
    """Files each move under the player's room and the place of one thing that it needs."""

    def __init__(self, task: Task, names: Mapping[str, str]) -> None:
        self._task = task
        self._names = names
        placings = [(1 << index, fact) for index, fact in enumerate(task.facts) if fact[0] in PLACINGS]
        self._rooms = union(bit for bit, fact in placings if fact[1] == PLAYER)
        changing = union(move.adds | move.removes for move in task.moves)
        self._places = union(bit for bit, _ in placings) & changing & ~self._rooms
        self._needs = [move.needs for move in task.moves]
        self._all_facts = (1 << len(task.facts)) - 1
        self._is_limited = task.is_limited
        self._filed: dict[int, dict[int, list[int]]] = {}
        self._commands: list[Command | None] = [None] * len(task.moves)

    def commands(self, state: int) -> tuple[Command, ...]:
        """In order of text."""
        room = state & self._rooms
        filed = self._filed.get(room) or self._file(room)
        candidates = list(filed[0])
        places = state & self._places
        while places:
            place = places.bit_length()
            candidates += filed.get(place, ())
            places ^= 1 << place - 1
        needs, absent = self._needs, self._all_facts ^ state
        numbers = sorted([number for number in candidates if not needs[number] & absent])
        if self._is_limited:
            numbers = [number for number in numbers if self._task.allows(self._task.moves[number], state)]
        known = self._commands
        return tuple(dict.fromkeys([known[number] or self._read(number) for number in numbers]))

    def _file(self, room: int) -> dict[int, list[int]]:
        filed = self._filed[room] = defaultdict(list)
        elsewhere = self._rooms ^ room
        for number, needs in enumerate(self._needs):
            if not needs & elsewhere:
                filed[(needs & self._places).bit_length()].append(number)
        return filed

    def _read(self, number: int) -> Command:
        move = self._task.moves[number]
        reading = _reading(move.pattern)
        names = tuple(map(self._names.__getitem__, move.things))
        command = self._commands[number] = Command(move.text, reading.verb, names or reading.args)
        return command


@cache
def _reading(pattern: str) -> Command:
    return Command.parse(pattern.replace("{}", "thing"))
