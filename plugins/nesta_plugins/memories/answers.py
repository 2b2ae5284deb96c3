"""What is kept of the objective and of the game's answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from nesta_core.facts import Fact, Facts
from nesta_core.observation import Command, Observation
from nesta_core.protocols import Read
from nesta_plugins.common.english.noun_phrases import noun_phrase
from nesta_plugins.memories.fact_store import FactStore
from nesta_plugins.memories.goals import Goals
from nesta_plugins.memories.known_things import KnownThings
from nesta_plugins.memories.predicates import (
    CARRY,
    CONNECT,
    KIND,
    LOCATED_AT,
    MOMENTARY_PREDICATES,
    NAME_PREDICATES,
    PLAYER_AT,
    is_goal_or_speech,
)
from nesta_plugins.memories.world_state import WorldState

_PLAYERS_VERB = re.compile(r"\b[Yy]ou (?:are )?(\w+)")
# Anything but a plain report of the player's own act: another subject, a quotation, or an obligation.
_MORE_THAN_A_REPORT = re.compile(
    r"""(?:^|[.!?]\s)\s*(?!Your? )\S|[":“]| '|\b(?:must|should|need|have to|is to)\b"""
)
_OBSTACLES = {"closed", "locked"}
_ANSWER = "answer"
_NO_FACTS = Facts()


class Answer(NamedTuple):
    reading: Facts = _NO_FACTS
    informative: bool = False
    """Whether it said something new, other than that a thing is closed or locked."""


@dataclass(slots=True)
class _KeptText:
    """A text that is read again as names appear, since a name is best recognised once it is known."""

    text: str
    topics: tuple[str, ...] | None = None
    """The arguments of the command that it answered, if that command changed nothing in sight."""
    shown: tuple[Facts, ...] = ()
    """What the description and the inventory said at the time."""
    state: list[Fact] = field(default_factory=list)
    told: list[tuple[str, ...]] = field(default_factory=list)


class Answers:
    def __init__(self, read: Read, things: KnownThings, goals: Goals) -> None:
        self.world = WorldState()
        self.told = FactStore()
        self.objective = _NO_FACTS
        self.momentary = _NO_FACTS
        """What the last answer says that is not kept, where the game gives no description."""
        self._read = read
        self._things = things
        self._goals = goals
        self._kept: dict[str, _KeptText] = {}
        self._goal_texts: dict[str, str] = {}
        self._objective = _KeptText("")

    def set_objective(self, text: str) -> None:
        self._objective.text = text
        self.objective = reading = self._read(text)
        self._goals.set_objective(text, reading)
        known = self._things.names
        state = [
            fact
            for fact in _lasting(reading, text)
            if fact.args[0] in known or fact.predicate in (LOCATED_AT, CONNECT)
        ]
        self._revise(self._objective, state)

    def read_again(self, new_names: Sequence[str]) -> None:
        nouns = {noun_phrase(name).noun for name in new_names}
        if _mentions(self._objective.text, nouns):
            self.set_objective(self._objective.text)
        for kept in self._kept.values():
            if _mentions(kept.text, nouns):
                self._keep(kept, self._read(kept.text))
        for source, text in self._goal_texts.items():
            if _mentions(text, nouns):
                self._goals.set_source((_ANSWER, source), self._read(text))

    def hear_beside_description(
        self, command: Command | None, before: Observation | None, now: Observation, scene: tuple[Facts, ...]
    ) -> Answer:
        """Keep what an answer says that the description and the inventory do not show."""
        text = now.feedback
        if not text or text == now.inventory or now.description.strip() in text:
            return Answer()
        changed = before is None or (before.description, before.inventory) != (now.description, now.inventory)
        if changed and now.inventory and not _MORE_THAN_A_REPORT.search(text):
            if command and self.world.mentions(command.args):
                self.world.retract_contradicted(self._read(text))
            return Answer()
        topics = command.args if command and before and now.looks_like(before) else None
        kept = self._kept.setdefault(text, _KeptText(text, topics, scene))
        reading = self._read(text)
        new_goals = self._note_goals(command, text, reading)
        return Answer(reading, _is_informative(self._keep(kept, reading)) or new_goals)

    def hear_alone(self, command: Command | None, before: Observation | None, now: Observation) -> Answer:
        """Follow the state of a game that does not describe the room from its answer."""
        text = now.feedback
        reading = self._read(text)
        state = _lasting(reading, text)
        for at, (predicate, args, _) in enumerate(state):
            # "go to desk 1" may be answered with a place that no command names.
            if (
                predicate == PLAYER_AT
                and command
                and _leads_to(command)
                and args[0] not in self._things.names
            ):
                state[at] = Fact(PLAYER_AT, command.args)
        news = self.world.update(state)
        kept = {fact.predicate for fact in state}
        self.momentary = Facts.from_tables(
            {p: t for p, t in reading.tables.items() if p not in kept and p != KIND}
        )
        placed = [fact.args[0] for fact in news if fact.predicate in (LOCATED_AT, CARRY)]
        # A bare noun is left out, as it may be short for a name that is still to come.
        self._goals.note_names(self._things.add(name for name in placed if noun_phrase(name).noun != name))
        new_goals = self._note_goals(command, text, reading)
        if command and before and now.looks_like(before):
            for args in _told(news + _goals_in(reading), command.args):
                self.told.add("told", args)
        return Answer(reading, _is_informative(news) or new_goals)

    def _note_goals(self, command: Command | None, text: str, reading: Facts) -> bool:
        """The goals in an answer replace those that the same command gave before."""
        if not any(map(is_goal_or_speech, reading.tables)):
            return False
        source = command.text if command else ""
        self._goal_texts[source] = text
        return self._goals.set_source((_ANSWER, source), reading)

    def _keep(self, kept: _KeptText, reading: Facts) -> list[Fact]:
        state = [f for f in _lasting(reading, kept.text) if not _holds(f, kept.shown)]
        if kept.topics is not None:
            told = _told(state + _goals_in(reading), kept.topics)
            for args in set(kept.told).difference(told):
                self.told.discard("told", args)
            for args in told:
                self.told.add("told", args)
            kept.told = told
        return self._revise(kept, state)

    def _revise(self, kept: _KeptText, state: list[Fact]) -> list[Fact]:
        """Replace an earlier reading of a text. What was retracted since then does not come back."""
        earlier, kept.state = set(kept.state), state
        self.world.retract(earlier.difference(state))
        return self.world.update([fact for fact in state if fact not in earlier])


def players_verbs(text: str) -> list[str]:
    """The verbs of the player's own acts, as "pull" in "You pull the lever."."""
    return _PLAYERS_VERB.findall(text)


def _lasting(reading: Facts, text: str) -> list[Fact]:
    """The facts about how things are, without goals, events, and what holds only for the moment."""
    events = players_verbs(text)
    return [
        Fact(predicate, args, truth)
        for predicate, table in reading.tables.items()
        if predicate == CARRY or (_may_last(predicate) and predicate.partition("_")[0] not in events)
        for args, truth in table.items()
        if args
    ]


@lru_cache(maxsize=1 << 12)
def _may_last(predicate: str) -> bool:
    return predicate != KIND and predicate not in MOMENTARY_PREDICATES and not is_goal_or_speech(predicate)


def _holds(fact: Fact, scene: tuple[Facts, ...]) -> bool:
    return any(facts.truth(fact.predicate, *fact.args) for facts in scene)


def _goals_in(reading: Facts) -> list[Fact]:
    return [fact for fact in reading if fact.args and is_goal_or_speech(fact.predicate)]


def _told(facts: list[Fact], topics: tuple[str, ...]) -> list[tuple[str, ...]]:
    """The things that facts speak of, other than those that the command itself named."""
    return [
        f.args[:1] for f in facts if f.predicate not in NAME_PREDICATES and set(topics).isdisjoint(f.args)
    ]


def _is_informative(news: list[Fact]) -> bool:
    return any(_OBSTACLES.isdisjoint((fact.predicate, fact.args[-1])) for fact in news)


def _leads_to(command: Command) -> bool:
    return command.verb.endswith("_to") and len(command.args) == 1


def _mentions(text: str, nouns: set[str]) -> bool:
    # Without its last letter, a noun also matches its plural: "berr" is in "berries".
    text = text.lower()
    return any(noun[: max(3, len(noun) - 1)] in text for noun in nouns)
