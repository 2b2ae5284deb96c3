"""What an episode has tried, been told and seen, as facts that any game has."""

from collections import defaultdict

from nesta_core.component import Component
from nesta_core.facts import NO_FACTS, Facts, RunningUnion
from nesta_core.observation import Command, Observation, Template
from nesta_core.protocols import Read, Recorder
from nesta_plugins.memories.action_history import ActionHistory
from nesta_plugins.memories.answer_facts import confirms
from nesta_plugins.memories.answers import Answer, Answers, Turn
from nesta_plugins.memories.goals import Goals
from nesta_plugins.memories.known_things import KnownThings
from nesta_plugins.memories.navigation import Navigation
from nesta_plugins.memories.predicates import PLAYER_AT
from nesta_plugins.memories.speech import SpelledCommands
from nesta_plugins.memories.world_state import WorldState


class Episodic(Component):
    predicates = frozenset(
        Template(predicate, arity)
        for arity, predicates in (
            (0, "done_* explored"),
            (1, "tried rewarded futile_* done_* unexplored visited told told_* objective instructed"),
            (2, "tried rewarded done_* seen_in toward quoted kind attribute quantity unit"),
            (3, "tried rewarded done_*"),
        )
        for predicate in predicates.split()
    )

    def begin(self, read: Read) -> Recorder:
        return _EpisodeMemory(read).record


class _EpisodeMemory:
    """Hands each turn to the parts of the memory. A part works only when its input has changed."""

    def __init__(self, read: Read) -> None:
        self._read = read
        self._things = KnownThings()
        self._goals = Goals(self._things)
        self._world = WorldState()
        self._answers = Answers(read, self._things, self._goals, self._world)
        self._navigation = Navigation()
        self._spelled = SpelledCommands()
        self._histories: defaultdict[str | None, ActionHistory] = defaultdict(ActionHistory)
        self._union = RunningUnion()
        self._before: Observation | None = None
        self._room = ""
        self._has_exits = False
        self._names: set[str] = set()
        self._names_in_sight: set[str] = set()
        self._description = NO_FACTS

    def record(self, command: Command | None, now: Observation) -> Facts:
        before, self._before = self._before, now
        new_commands = before is None or before.commands != now.commands
        self._read_objective(before, now, self._learn_names(now) if new_commands else [])
        description = self._read(now.description) if now.description else NO_FACTS
        if now.facts:
            description |= Facts(now.facts)
        answer = self._hear(Turn(command, before, now), description)
        origin, self._room = self._room, now.room or self._unnamed_room(description)
        if self._room or self._has_exits:
            self._navigate(command, origin, now, new_commands)
        if description is not self._description or origin != self._room:
            self._description = description
            self._read_description(now)
        if command and before:
            self._note_action(command, origin, before, now, answer)
        self._note_orders(now, answer)
        world = self._world.facts
        return self._union(
            self._things.facts,
            self._navigation.facts(world, self._goals.terms),
            self._goals.facts,
            world,
            self._answers.told.facts,
            self._histories[None].facts,
            self._histories[self._room].facts,
            self._spelled.facts(now),
            answer.momentary,
        )

    def _learn_names(self, now: Observation) -> list[str]:
        """Note the names in the commands, and return those that are new."""
        self._names_in_sight = names = {name for command in now.commands for name in command.args}
        if names <= self._names:
            return []
        new = sorted(names - self._names)
        self._names |= names
        self._has_exits = not self._names.isdisjoint(self._navigation.graph.exit_names)
        self._goals.note_names(self._things.add(new))
        return new

    def _read_objective(self, before: Observation | None, now: Observation, new_names: list[str]) -> None:
        earlier = self._answers.objective
        if before is None or before.objective != now.objective:
            self._answers.set_objective(now.objective)
            self._spelled.hear(now.objective)
        if new_names and before:
            self._answers.read_again(new_names)
        if self._answers.objective is not earlier:
            self._spelled.set_orders("objective", self._answers.objective)
            self._navigation.read_map(self._room, self._answers.objective)

    def _hear(self, turn: Turn, description: Facts) -> Answer:
        command, before, now = turn
        scene = (description, self._read(now.inventory) if now.inventory else NO_FACTS)
        if now.description:
            answer = self._answers.hear_beside_description(turn, scene)
        else:
            answer = self._answers.hear_alone(turn)
        for shown in scene:
            self._world.retract_contradicted(shown)
        if command and before:
            self._world.note_handling(command, before, now, answer.reading)
        return answer

    def _unnamed_room(self, description: Facts) -> str:
        """Where a game with exits gives no room's name, the place that its text last put the player in."""
        if not self._has_exits:
            return ""
        places = description.tables.get(PLAYER_AT) or self._world.facts.tables.get(PLAYER_AT, {})
        return next((args[0] for args in places if args), self._room)

    def _navigate(self, command: Command | None, origin: str, now: Observation, new_commands: bool) -> None:
        graph, moved = self._navigation.graph, origin != self._room
        if moved and command:
            graph.walk(origin, command, self._room)
        if moved or new_commands:
            self._navigation.look(self._room, now.commands, self._names_in_sight)
        if moved and command:
            graph.assume_way_back(origin, command, self._room)

    def _read_description(self, now: Observation) -> None:
        self._navigation.read_room(self._room, self._description)
        if self._navigation.graph.recognise_travel(self._room):
            self._navigation.look(self._room, now.commands, self._names_in_sight)
        self._goals.set_source(("room", self._room), self._description, incidental=True)
        self._spelled.set_orders("description", self._description)
        self._spelled.hear(now.description)

    def _note_action(
        self, command: Command, origin: str, before: Observation, now: Observation, answer: Answer
    ) -> None:
        # An exit's name means another thing in each room.
        at_exit = not self._navigation.graph.exit_names.isdisjoint(command.args)
        history = self._histories[origin if at_exit else None]
        reward, moved, unchanged = now.score - before.score, origin != self._room, now.looks_like(before)
        confirmed = unchanged and confirms(command, now.feedback, answer.reading)
        if moved or reward or not unchanged or confirmed or answer.informative:
            history.note_done(command)
        if not moved:
            # With no description, the answer is all that is in sight.
            futile = unchanged and bool(now.description or not (confirmed or answer.informative))
            history.note_tried(command, reward, futile)
        if reward > 0:
            for each in self._histories.values():
                each.forget_futility()

    def _note_orders(self, now: Observation, answer: Answer) -> None:
        self._spelled.set_orders("answer", answer.reading)
        if answer.reading.tables:
            self._navigation.read_map(self._room, answer.reading)
        self._spelled.hear(now.feedback)
