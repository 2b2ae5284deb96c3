"""What is kept of the objective and of the game's answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nesta_core.facts import NO_FACTS, Args, Fact, Facts
from nesta_core.observation import Command, Observation
from nesta_core.protocols import Read
from nesta_plugins.common.english.noun_phrases import noun_phrase
from nesta_plugins.memories.answer_facts import (
    is_informative,
    is_plain_report,
    lasting_state,
    momentary_facts,
    things_told_of,
)
from nesta_plugins.memories.fact_store import FactStore
from nesta_plugins.memories.goals import Goals
from nesta_plugins.memories.known_things import KnownThings
from nesta_plugins.memories.predicates import CARRY, CONNECT, LOCATED_AT, PLAYER_AT, is_goal_or_speech
from nesta_plugins.memories.world_state import WorldState

_PLACING = (LOCATED_AT, CARRY, PLAYER_AT, CONNECT)


class Turn(NamedTuple):
    """A command, with what the player saw before and after it. The first turn has only `now`."""

    command: Command | None
    before: Observation | None
    now: Observation

    @property
    def is_general(self) -> bool:
        """Whether the command names nothing. Its answer may be a help text, whose examples are not facts."""
        return self.command is not None and not self.command.args

    @property
    def idle_topics(self) -> Args | None:
        """The command's arguments, if it changed nothing in sight."""
        return (
            self.command.args if self.command and self.before and self.now.looks_like(self.before) else None
        )


class Answer(NamedTuple):
    reading: Facts = NO_FACTS
    informative: bool = False
    momentary: Facts = NO_FACTS
    """What it says that is not kept, where the game gives no description."""


@dataclass(slots=True)
class _KeptText:
    """A text that is read again as names appear, since a name is best recognised once it is known."""

    text: str
    idle_topics: Args | None = None
    scene: Sequence[Facts] = ()
    """What the description and the inventory showed at the time."""
    state: list[Fact] = field(default_factory=list)
    told: list[Args] = field(default_factory=list)


class Answers:
    def __init__(self, read: Read, things: KnownThings, goals: Goals, world: WorldState) -> None:
        self.told = FactStore()
        self.objective = NO_FACTS
        self._read = read
        self._things = things
        self._goals = goals
        self._world = world
        self._kept: dict[str, _KeptText] = {}
        self._kept_objective = _KeptText("")
        self._goal_turns: dict[Command | None, Turn] = {}

    def set_objective(self, text: str) -> None:
        self._kept_objective.text = text
        self.objective = self._read(text)
        self._goals.set_objective(text, self.objective)
        self._revise(self._kept_objective, self._about_known_things(lasting_state(self.objective, text)))

    def read_again(self, new_names: Sequence[str]) -> None:
        nouns = {noun_phrase(name).noun for name in new_names}
        if _mentions(self._kept_objective.text, nouns):
            self.set_objective(self._kept_objective.text)
        for kept in self._kept.values():
            if _mentions(kept.text, nouns):
                self._keep(kept, self._read(kept.text))
        for turn in self._goal_turns.values():
            if _mentions(turn.now.feedback, nouns):
                self._note_goals(turn, self._read(turn.now.feedback))

    def hear_beside_description(self, turn: Turn, scene: Sequence[Facts]) -> Answer:
        """Keep what an answer says that the description and the inventory do not show."""
        command, before, now = turn
        text = now.feedback
        if text in ("", now.inventory, now.objective) or now.description.strip() in text:
            return Answer()
        changed = before is None or (before.description, before.inventory) != (now.description, now.inventory)
        if changed and now.inventory and is_plain_report(text):
            if command and self._world.has_fluents_about(command.args):
                self._world.retract_contradicted(self._read(text))
            return Answer()
        reading = self._read(text)
        new_goals = self._note_goals(turn, reading)
        if text in self._kept and self._world.holds(self._kept[text].state):
            return Answer(reading, new_goals)
        self._kept[text] = _KeptText(text, turn.idle_topics, scene)
        return Answer(reading, is_informative(self._keep(self._kept[text], reading)) or new_goals)

    def hear_alone(self, turn: Turn) -> Answer:
        """Follow, from its answer, the state of a game that does not describe the room."""
        reading = self._read(turn.now.feedback)
        state = [self._with_known_place(fact, turn) for fact in lasting_state(reading, turn.now.feedback)]
        if turn.is_general:
            state = self._about_known_things(state)
        news = self._world.update(state)
        placed = [fact.args[0] for fact in news if fact.predicate in (LOCATED_AT, CARRY)]
        # A bare noun is left out, as it may be short for a name that is still to come.
        self._goals.note_names(self._things.add(name for name in placed if noun_phrase(name).noun != name))
        new_goals = self._note_goals(turn, reading)
        if (topics := turn.idle_topics) is not None:
            for args in things_told_of(news, reading, topics):
                if not turn.is_general or args[0] in self._things.names:
                    self.told.add("told", args)
        momentary = momentary_facts(turn.command, turn.now.feedback, reading)
        return Answer(reading, is_informative(news) or new_goals, momentary)

    def _about_known_things(self, facts: list[Fact]) -> list[Fact]:
        """Facts about places pass too, since that is how things become known."""
        return [fact for fact in facts if fact.args[0] in self._things.names or fact.predicate in _PLACING]

    def _with_known_place(self, fact: Fact, turn: Turn) -> Fact:
        """A command that goes to a thing arrives there, even if the answer calls the place something else."""
        command = turn.command
        goes_to_thing = command and command.verb.endswith("_to") and len(command.args) == 1
        if (
            command
            and goes_to_thing
            and fact.predicate == PLAYER_AT
            and fact.args[0] not in self._things.names
        ):
            return Fact(PLAYER_AT, command.args)
        return fact

    def _note_goals(self, turn: Turn, reading: Facts) -> bool:
        """The goals in an answer replace those that the same command gave before. Say whether they differ."""
        if not any(map(is_goal_or_speech, reading.tables)):
            return False
        self._goal_turns[turn.command] = turn
        return self._goals.set_source(turn.command, reading, incidental=turn.is_general)

    def _keep(self, kept: _KeptText, reading: Facts) -> list[Fact]:
        state = [
            fact
            for fact in lasting_state(reading, kept.text)
            if not any(shown.truth(fact.predicate, *fact.args) for shown in kept.scene)
        ]
        if kept.idle_topics is not None:
            earlier, kept.told = kept.told, things_told_of(state, reading, kept.idle_topics)
            for args in set(earlier).difference(kept.told):
                self.told.discard("told", args)
            for args in kept.told:
                self.told.add("told", args)
        return self._revise(kept, state)

    def _revise(self, kept: _KeptText, state: list[Fact]) -> list[Fact]:
        """Replace an earlier reading of a text, and return the news. A retracted fact does not come back."""
        earlier, kept.state = set(kept.state), state
        self._world.retract(earlier.difference(state))
        return self._world.update([fact for fact in state if fact not in earlier])


def _mentions(text: str, nouns: set[str]) -> bool:
    # Without its last letter, a noun also matches its plural: "berr" is in "berries".
    text = text.lower()
    return any(noun[: max(3, len(noun) - 1)] in text for noun in nouns)
