"""The calls to ScienceWorld's Java classes."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from nesta_plugins.suites.simulators.java import Java

# The simulator iterates over sets of objects in the order of their identity hashes, which differ from
# one load to the next. With a constant hash, the same commands give the same game.
JAVA = Java(
    "scienceworld", "scienceworld", "scienceworld.jar", ("-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2")
)
# Py4J sends a longer answer in two packets, and TCP holds the second back for 40 ms.
_CHARACTERS_PER_CALL = 7000
_IDS_PER_STEP = 100_000
_BRIEFLY = 0


class Variation(NamedTuple):
    """What ScienceWorld builds a game from."""

    task: str
    number: int
    simplifications: str


class Answer(NamedTuple):
    text: str
    score: float
    """From 0 to 1, or -1 once the task has failed."""
    completed: bool


class Action(NamedTuple):
    """What the simulator's parser makes of a command."""

    name: str
    objects: dict[str, int]
    """The id of the object in each role."""


def variation_numbers(task: str) -> dict[str, list[int]]:
    """A task's official splits."""
    with JAVA.errors_explained():
        interface = _interface(JAVA.classes)
        interface.load(task, 0, "", False)
        splits = interface.getVariationsTrain(), interface.getVariationsDev(), interface.getVariationsTest()
        as_list = JAVA.classes.java.util.ArrayList
        train, valid, test = (json.loads(as_list(numbers).toString()) for numbers in splits)
    return {"train": train, "valid": valid, "test": test}


@cache
def _interface(classes: Any) -> Any:
    """What loads games. It holds the objects of all thirty tasks, so the games share one."""
    return classes.scienceworld.runtime.pythonapi.PythonInterface()


def _singleton(package: Any, name: str) -> Any:
    """A Scala `object`, by the name that it has in Java."""
    return getattr(getattr(package, f"{name}$"), "MODULE$")


class Simulator:
    """One variation. Call its methods inside `JAVA.errors_explained()`."""

    def __init__(self, variation: Variation) -> None:
        self._variation = variation
        classes = JAVA.classes
        self._interface = _interface(classes)
        # Looking a static method up is a call to Java too, so it is done once.
        self._collect_objects = classes.scienceworld.input.InputParser.collectObjects
        self._possible_actions = classes.scienceworld.input.ActionDefinitions.mkPossibleActions
        self._simplify = classes.main.scala.scienceworld.runtime.SimplifierProcessor.parseSimplificationStr
        self._set_next_id = getattr(classes.util.UniqueIdentifier, "count_$eq")
        self._seed = _singleton(classes.scala.util, "Random").setSeed
        self._as_sequence = classes.scala.collection.mutable.WrappedArray.make
        self._buffer = classes.scala.collection.mutable.StringBuilder()
        object_class = classes.java.lang.Class.forName("scienceworld.struct.EnvObject")
        self._object_type = _singleton(classes.scala.reflect, "ClassTag").apply(object_class)

    def load(self) -> None:
        self._interface.load(*self._variation, False)
        self._game = self._interface.agentInterface().get()
        self._agent, self._parser = self._game.agent(), self._game.inputParser()
        self._simplifications = self._game.simplificationStr()
        self._steps = 0
        # Only `teleport` names what is out of sight, and rooms keep their names, so this is done once.
        self._everything = self._objects_in(self._game.universe(), hidden=True)
        self._all_referents = self._referents_of(self._everything, self._room())

    def objective(self) -> str:
        return str(self._game.getTaskDescription())

    def gold_actions(self) -> list[str]:
        self._interface.load(*self._variation, True)
        return list(self._interface.getGoldActionSequence())

    def step(self, text: str) -> Answer:
        # All games in the Java process share these three, so each step sets them for itself.
        self._steps += 1
        self._simplify(self._simplifications)
        self._set_next_id(self._steps * _IDS_PER_STEP)
        self._seed(hash((self._variation.number, self._steps)))
        answer = self._game.step(text)
        return Answer(answer._1(), answer._2(), answer._3())

    def listings(self) -> tuple[str, str]:
        """The room and the inventory, which cost no time to look at."""
        return self._game.freeActionLook(), self._game.freeActionInventory()

    def valid_actions(self) -> tuple[list[str], dict[int, str]]:
        """The admissible commands, and the phrase by which they refer to each object."""
        room = self._room()
        visible = self._objects_in(room)
        referents = self._referents_of(visible, room)
        actions = self._possible_actions(
            self._agent, visible, self._everything, referents, self._all_referents
        )
        pairs = (entry.split(" -> ") for entry in self._strings(referents))
        return self._strings(self._as_sequence(actions)), {int(id_): phrase for id_, phrase in pairs}

    def object_lines(self) -> dict[int, str]:
        """How a listing would show each object in the room."""
        return {thing.uuid(): thing.getDescription(_BRIEFLY) for thing in self._objects_in(self._room())}

    def pending_options(self) -> list[list[int]]:
        """The objects in each reading of an ambiguous command, while the simulator asks which was meant."""
        if not self._parser.isInAmbiguousState():
            return []
        return [list(ids) for ids in self._parser.getAmbiguousObjectIDs()]

    def parse(self, text: str, choose: Callable[[list[list[int]]], int]) -> Action | None:
        """What a command would do, without playing it. `choose` picks among its readings."""
        room, monitor, goals = self._room(), self._game.objMonitor(), self._game.task().goalSequence()
        found = self._parser.parse(text, room, self._game.universe(), self._agent, monitor, goals, room)._4()
        if options := self.pending_options():
            found = self._parser.resolveAmbiguity(str(choose(options)), self._agent, monitor, goals)._2()
        if found.isEmpty():
            return None
        action = found.get()
        objects = action.assignments()
        roles = [role for role in self._strings(objects.keys()) if role != "agent"]
        return Action(action.name(), {role: objects.apply(role).uuid() for role in roles})

    def _room(self) -> Any:
        return self._agent.getContainer().get()

    def _objects_in(self, container: Any, hidden: bool = False) -> Any:
        return self._collect_objects(container, hidden).toArray(self._object_type)

    def _referents_of(self, objects: Any, room: Any) -> Any:
        # Identical objects get their phrases at random. A fixed seed gives a state the same commands.
        self._seed(0)
        return self._parser.getAllUniqueReferentsLUTObjList(objects, room, True, True)

    def _strings(self, collection: Any) -> list[str]:
        """A Scala collection's elements as text, in a few calls instead of one for each."""
        self._buffer.clear()
        collection.addString(self._buffer, "|")
        length, size = self._buffer.length(), _CHARACTERS_PER_CALL
        parts = [self._buffer.substring(start, min(start + size, length)) for start in range(0, length, size)]
        return "".join(parts).split("|") if parts else []
