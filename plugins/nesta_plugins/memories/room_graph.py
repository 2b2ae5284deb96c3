"""The rooms that the player has seen, and the exits between them."""

from collections import deque

from nesta_core.observation import Command, Observation

_AXES = (
    "north south",
    "east west",
    "northeast southwest",
    "northwest southeast",
    "up down",
    "inside outside",
)
_OPPOSITE = {one: other for axis in _AXES for one, other in (axis.split(), axis.split()[::-1])}


class RoomGraph:
    """Rooms and their exits. An exit is a compass direction, or any name whose command changed the room."""

    def __init__(self) -> None:
        self._exits: dict[str, dict[str, str | None]] = {}
        self._names = set(_OPPOSITE)

    def is_exit(self, name: str) -> bool:
        return name in self._names

    def survey(self, observation: Observation, names: set[str]) -> bool:
        """Note the exits among the names in sight, and say whether any is new."""
        exits = self._exits.setdefault(observation.room, {})
        new = sorted((names & self._names) - exits.keys())
        exits.update(dict.fromkeys(new))
        return bool(new)

    def walk(self, origin: str, command: Command, destination: str) -> None:
        if len(command.args) != 1:
            return
        (exit_,) = command.args
        self._names.add(exit_)
        self._exits[origin][exit_] = destination
        # The opposite exit is taken to lead back, until walking it shows otherwise.
        back, exits = _OPPOSITE.get(exit_), self._exits[destination]
        if back in exits and exits[back] is None:
            exits[back] = origin

    def routes(self, start: str) -> dict[str, tuple[str, int]]:
        """For each other room that can be reached, the first exit to take and the number of moves."""
        routes: dict[str, tuple[str, int]] = {}
        queue = deque([(start, "", 0)])
        while queue:
            room, first, distance = queue.popleft()
            for exit_, destination in self._exits[room].items():
                if destination is not None and destination != start and destination not in routes:
                    routes[destination] = (first or exit_, distance + 1)
                    queue.append((destination, *routes[destination]))
        return routes

    def untaken(self, room: str) -> list[str]:
        return [exit_ for exit_, destination in self._exits[room].items() if destination is None]
