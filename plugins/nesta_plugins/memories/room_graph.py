"""The rooms that the player has seen or read of, and the ways between them."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nesta_core.observation import Command

_AXES = (
    "north south",
    "east west",
    "northeast southwest",
    "northwest southeast",
    "up down",
    "inside outside",
)
_OPPOSITE = {one: other for axis in _AXES for one, other in (axis.split(), axis.split()[::-1])}


class Route(NamedTuple):
    first_exit: str
    moves: int


class RoomGraph:
    """An exit is a compass direction, or any name whose command changed the room.

    Once a command has led to the room that it names, every command with its verb names an exit.
    Rooms are told apart without regard to letter case, since texts are read in lower case.
    """

    def __init__(self) -> None:
        self.exit_names = set(_OPPOSITE)
        self.changes = 0
        """Goes up whenever a route may have changed."""
        self._travel_verbs: set[str] = set()
        self._affixes: set[tuple[str, str]] = set()
        self._offered: dict[str, tuple[Sequence[Command], set[str]]] = {}
        self._walked: dict[str, dict[str, str | None]] = {}
        self._signposted: dict[str, dict[str, str]] = {}
        self._adjacent: dict[str, dict[str, None]] = {}

    def survey(self, room: str, commands: Sequence[Command], names: set[str]) -> None:
        """Note the exits that a room's commands offer. `names` are the commands' arguments."""
        exits = self._walked.setdefault(room.lower(), {})
        self._offered[room] = commands, names
        if self._travel_verbs:
            for _, verb, args in commands:
                if verb in self._travel_verbs and len(args) == 1:
                    self.exit_names.add(args[0])
                    self.signpost(room, args[0], self._room_named_by(args[0]))
        if new := (names & self.exit_names) - exits.keys():
            exits.update(dict.fromkeys(sorted(new)))
            self.changes += 1

    def walk(self, origin: str, command: Command, destination: str) -> None:
        if len(command.args) != 1:
            return
        (exit_,) = command.args
        self.exit_names.add(exit_)
        self._walked.setdefault(origin.lower(), {})[exit_] = destination.lower()
        self.changes += 1
        prefix, named, suffix = f" {exit_.lower()} ".partition(f" {destination.lower()} ")
        affixes = (f"{prefix} ".lstrip(), f" {suffix}".rstrip())
        if named and not (command.verb in self._travel_verbs and affixes in self._affixes):
            self._travel_verbs.add(command.verb)
            self._affixes.add(affixes)
            for room, offered in self._offered.items():
                self.survey(room, *offered)

    def recognise_travel(self, room: str) -> bool:
        """Take `go to attic` for a move before any was made, if a text has put the attic beside the room.

        Say whether that has shown new exits.
        """
        if self._travel_verbs or not (neighbours := self._adjacent.get(room.lower())):
            return False
        commands, _ = self._offered.get(room, ((), ()))
        naming = (verb for _, verb, args in commands if len(args) == 1 and args[0].lower() in neighbours)
        self._travel_verbs = {verb for verb in naming if verb.endswith("_to")}
        return bool(self._travel_verbs)

    def _room_named_by(self, exit_: str) -> str:
        """Once `attic door` has led to the attic, `cellar door` is taken to lead to the cellar."""
        name = exit_.lower()
        rooms = [
            name.removeprefix(prefix).removesuffix(suffix)
            for prefix, suffix in sorted(self._affixes)
            if name.startswith(prefix) and name.endswith(suffix)
        ]
        return min(rooms, key=len, default=name)

    def assume_way_back(self, origin: str, command: Command, destination: str) -> None:
        """The opposite exit is taken to lead back, until walking it shows otherwise."""
        exits = self._walked[destination.lower()]
        for back in (_OPPOSITE.get(exit_) for exit_ in command.args):
            if back in exits and exits[back] is None:
                exits[back] = origin.lower()

    def signpost(self, room: str, exit_: str, destination: str) -> None:
        """Note where a text says that an exit leads."""
        signs = self._signposted.setdefault(room.lower(), {})
        if signs.get(exit_) != destination.lower():
            signs[exit_] = destination.lower()
            self.changes += 1

    def connect(self, one: str, other: str) -> None:
        """Note that a text puts two rooms side by side."""
        for room, neighbour in ((one.lower(), other.lower()), (other.lower(), one.lower())):
            if neighbour not in self._adjacent.setdefault(room, {}):
                self._adjacent[room][neighbour] = None
                self.changes += 1

    def routes(self, start: str) -> dict[str, Route]:
        """The shortest known way to each other room, nearest first. The rooms are in lower case."""
        start = start.lower()
        routes: dict[str, Route] = {}
        for exit_, neighbour in self._exits(start).items():
            if neighbour != start:
                routes.setdefault(neighbour, Route(exit_, 1))
        queue = deque(routes)
        while queue:
            room = queue.popleft()
            for neighbour in (*self._exits(room).values(), *self._adjacent.get(room, ())):
                if neighbour != start and neighbour not in routes:
                    routes[neighbour] = Route(routes[room].first_exit, routes[room].moves + 1)
                    queue.append(neighbour)
        return routes

    def visited(self) -> Iterable[str]:
        return self._walked.keys()

    def unexplored(self, room: str) -> list[str]:
        """The exits that were not walked, except those that are named after a room that was visited."""
        exits, signs = self._walked.get(room.lower(), {}), self._signposted.get(room.lower(), {})
        return [
            exit_
            for exit_, destination in exits.items()
            if destination is None and (exit_ in _OPPOSITE or signs.get(exit_) not in self._walked)
        ]

    def _exits(self, room: str) -> dict[str, str]:
        walked = {exit_: end for exit_, end in self._walked.get(room, {}).items() if end is not None}
        return self._signposted[room] | walked if room in self._signposted else walked
