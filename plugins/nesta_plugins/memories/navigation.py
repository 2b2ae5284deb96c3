"""Where things were seen, and the exits that lead to them or to rooms that are still unseen."""

from collections.abc import Iterator, Sequence

from nesta_core.facts import NO_FACTS, THRESHOLD, Args, Facts, Table
from nesta_core.history_predicates import UNEXPLORED
from nesta_core.observation import Command
from nesta_plugins.memories.fact_store import FactStore
from nesta_plugins.memories.predicates import CONNECT, KIND, LEAD, LOCATED_AT, VISITED
from nesta_plugins.memories.room_graph import RoomGraph, Route

# Truth falls a little with distance, so that the nearer of two equal goals wins and a walk never oscillates.
_DECAY_PER_MOVE = 0.002


class Navigation:
    def __init__(self) -> None:
        self.graph = RoomGraph()
        self._here = ""
        self._room_of: dict[str, str] = {}
        self._seen_in = FactStore()
        self._descriptions: dict[str, Facts] = {}
        self._left_behind: dict[str, dict[str, Table]] = {}
        self._had_unexplored = False
        self._inputs: object = None
        self._facts = NO_FACTS

    def look(self, room: str, commands: Sequence[Command], names: set[str]) -> None:
        """Note the exits and the things that a room's commands name."""
        self._here = room
        self.graph.survey(room, commands, names)
        exits, room_of = self.graph.exit_names, self._room_of
        for name in exits & room_of.keys():
            self._forget(name)
        for name in sorted([name for name in names - exits if room_of.get(name) != room]):
            if name in room_of:
                self._forget(name)
            room_of[name] = room
            self._seen_in.add("seen_in", (name, room))

    def _forget(self, name: str) -> None:
        room = self._room_of.pop(name)
        self._seen_in.discard("seen_in", (name, room))
        self._left_behind.pop(room, None)

    def read_room(self, room: str, description: Facts) -> None:
        self._descriptions[room] = description
        self._left_behind.pop(room, None)
        self.read_map(room, description)

    def read_map(self, room: str, reading: Facts) -> None:
        for args in reading.tables.get(LEAD, ()):
            if len(args) == 2 and args[0] in self.graph.exit_names:
                self.graph.signpost(room, *args)
        for args in reading.tables.get(CONNECT, ()):
            if len(args) == 2:
                self.graph.connect(*args)

    def facts(self, world: Facts, goal_terms: set[str]) -> Facts:
        """`world` may say where unseen things are, and `goal_terms` may name rooms to go to."""
        locations = world.tables.get(LOCATED_AT, {})
        seen_in = self._seen_in.facts
        inputs = (self._here, self.graph.changes, seen_in.tables, locations, len(goal_terms))
        if inputs != self._inputs:
            self._inputs = inputs
            routes = self.graph.routes(self._here)
            tables: dict[str, Table] = {
                **self._elsewhere(routes),
                **seen_in.tables,
                VISITED: {(room,): 1.0 for room in self.graph.visited() if self._is_named(room)},
                "toward": dict(self._toward(routes, locations, goal_terms)),
                UNEXPLORED: (unexplored := self._unexplored(routes)),
                "explored": {(): 1.0} if self._had_unexplored and not unexplored else {},
            }
            self._had_unexplored |= bool(unexplored)
            self._facts = Facts.from_tables({name: table for name, table in tables.items() if table})
        return self._facts

    def _is_named(self, room: str) -> bool:
        return room in self.graph.exit_names or room in self._room_of

    def _unexplored(self, routes: dict[str, Route]) -> Table:
        table: dict[Args, float] = {(exit_,): 1.0 for exit_ in self.graph.unexplored(self._here)}
        for room, (exit_, moves) in routes.items():
            if (exit_,) not in table and self.graph.unexplored(room):
                table[exit_,] = _nearness(moves)
        return table

    def _toward(
        self, routes: dict[str, Route], locations: Table, goal_terms: set[str]
    ) -> Iterator[tuple[Args, float]]:
        if not routes:
            return
        ways = {room: (exit_, _nearness(moves - 1)) for room, (exit_, moves) in routes.items()}
        reported = {args[0]: self._room_of.get(args[-1], args[-1]) for args in locations}
        named_rooms = {room: room for room in routes if room in goal_terms}
        for name, room in (named_rooms | reported | self._room_of).items():
            if way := ways.get(room.lower()):
                yield (way[0], name), way[1]

    def _elsewhere(self, routes: dict[str, Route]) -> dict[str, dict[Args, float]]:
        """What the other rooms' descriptions said of the things that were left there."""
        tables: dict[str, dict[Args, float]] = {}
        for room in self._descriptions:
            if room.lower() not in routes:
                continue
            if room not in self._left_behind:
                self._left_behind[room] = self._about_things_in(room)
            for predicate, table in self._left_behind[room].items():
                tables.setdefault(predicate, {}).update(table)
        return tables

    def _about_things_in(self, room: str) -> dict[str, Table]:
        room_of = self._room_of.get
        return {
            predicate: {args: truth for args, truth in table.items() if args and room_of(args[0]) == room}
            for predicate, table in self._descriptions[room].tables.items()
            if predicate != KIND
        }


def _nearness(moves: int) -> float:
    return max(THRESHOLD, 1 - _DECAY_PER_MOVE * moves)
