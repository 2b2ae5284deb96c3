"""What an episode has tried, been told and seen, as facts that any game has."""

import re
from collections import defaultdict
from collections.abc import Iterator

from nesta_core.component import Component
from nesta_core.facts import THRESHOLD, Fact, Facts
from nesta_core.observation import Command, Observation, Template
from nesta_core.perception import OBJECTIVE, UNEXPLORED
from nesta_core.protocols import Read, Recorder
from nesta_plugins.memories.action_history import ActionHistory
from nesta_plugins.memories.room_graph import RoomGraph

# Truth falls a little with distance, so that the nearer of two equal goals wins and a walk never dithers.
_FADE_PER_MOVE = 0.002


class Episodic(Component):
    predicates = frozenset(
        Template(predicate, arity)
        for arity, predicates in (
            (1, "tried futile_* rewarded unexplored told told_* objective"),
            (2, "tried rewarded seen_in toward"),
        )
        for predicate in predicates.split()
    )

    def begin(self, read: Read) -> Recorder:
        return _EpisodeMemory(read).record


class _EpisodeMemory:
    """Places, what was told and what was done, each rebuilt only when a step bears on it."""

    def __init__(self, read: Read) -> None:
        self._read = read
        self._rooms = RoomGraph()
        self._before: Observation | None = None
        self._room_of: dict[str, str] = {}
        self._last_description: dict[str, str] = {}
        self._messages: dict[str, tuple[str, ...]] = {}
        self._histories: defaultdict[str | None, ActionHistory] = defaultdict(ActionHistory)
        self._places = self._feedback_facts = Facts()

    def record(self, command: Command | None, now: Observation) -> Facts:
        before, self._before = self._before, now
        names = {name for admissible in now.commands for name in admissible.args}
        new_exits = self._rooms.survey(now, names)
        arrivals = sorted(n for n in names if self._room_of.get(n) != now.room and not self._rooms.is_exit(n))
        new_things = before is None or any(name not in self._room_of for name in arrivals)
        self._room_of.update(dict.fromkeys(arrivals, now.room))
        self._last_description[now.room] = now.description
        moved = before is not None and before.room != now.room
        informed = False
        if command and before:
            if moved:
                self._rooms.walk(before.room, command, now.room)
            else:
                # An exit's name means another thing in each room.
                scope = now.room if any(map(self._rooms.is_exit, command.args)) else None
                self._histories[scope].note(command, before, now)
                informed = self._heard_news(command, before, now)
            if now.score > before.score:
                for deeds in self._histories.values():
                    deeds.forget_futility()
        if moved or new_exits or arrivals:
            self._places = Facts(self._whereabouts(now.room))
        if informed or new_things:
            # Texts are read again as names appear, since a name is best recognised once it is known.
            self._feedback_facts = Facts(self._things_told(now.objective))
        return (
            self._places
            | self._feedback_facts
            | self._histories[None].facts
            | self._histories[now.room].facts
        )

    def _heard_news(self, command: Command, before: Observation, now: Observation) -> bool:
        """Keep the answer to a command that changed nothing in sight, if it says more than the scene."""
        if not now.looks_like(before) or now.feedback in self._messages:
            return False
        scene = self._read(now.description) | self._read(now.inventory)
        news = (f for f in self._message(now.feedback, command.args) if not scene.truth(f.predicate, *f.args))
        if not any(news):
            return False
        self._messages[now.feedback] = command.args
        return True

    def _message(self, text: str, topics: tuple[str, ...]) -> Iterator[Fact]:
        return (fact for fact in self._read(text) if fact.args and set(topics).isdisjoint(fact.args))

    def _things_told(self, objective: str) -> Iterator[Fact]:
        for text, topics in self._messages.items():
            for fact in self._message(text, topics):
                yield fact
                yield Fact("told", fact.args[:1])
        yield from (fact for fact in self._read(objective) if fact.args and fact.args[0] in self._room_of)
        words = _spaced(objective)
        yield from (Fact(OBJECTIVE, (name,)) for name in self._room_of if _spaced(name) in words)

    def _whereabouts(self, here: str) -> Iterator[Fact]:
        routes = self._rooms.routes(here)
        yield from (Fact(UNEXPLORED, (exit_,)) for exit_ in self._rooms.untaken(here))
        for room, (exit_, distance) in routes.items():
            if self._rooms.untaken(room):
                yield Fact(UNEXPLORED, (exit_,), _nearness(distance))
            scene = self._read(self._last_description[room])
            yield from (fact for fact in scene if fact.args and self._room_of.get(fact.args[0]) == room)
        for name, room in self._room_of.items():
            yield Fact("seen_in", (name, room))
            if room in routes:
                exit_, distance = routes[room]
                yield Fact("toward", (exit_, name), _nearness(distance - 1))


def _nearness(moves: int) -> float:
    return max(THRESHOLD, 1 - _FADE_PER_MOVE * moves)


def _spaced(text: str) -> str:
    return re.sub(r"\W+", " ", f" {text.lower()} ")
