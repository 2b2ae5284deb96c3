"""A control for the learners: how far does the knowledge graph alone get an agent?"""

import random
from collections import Counter

from nesta_core.component import Component
from nesta_core.episodes import Choice, Situation
from nesta_core.facts import THRESHOLD
from nesta_core.observation import Command, Observation, Template
from nesta_core.protocols import Actor

_IDLE, _WANDER, _UNDO, _GUESS, _SEEK, _EXPLORE, _FETCH, _DELIVER = range(8)
"""The kinds of step, from the least wanted to the most."""


class Follower(Component):
    """Gathers things and tries each one's best untried place, by the knowledge facts. It learns nothing.

    It tells commands apart by their arguments and by the extractor's facts, never by their verbs.
    """

    def begin(self, rng: random.Random) -> Actor:
        return _FollowerEpisode(rng).choose


class _FollowerEpisode:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._before: Observation | None = None
        self._played: Counter[tuple[str, Command]] = Counter()
        self._tried: set[tuple[str, ...]] = set()
        self._rewarded: set[str] = set()
        self._useless: set[Template] = set()

    def choose(self, situation: Situation) -> Choice:
        now = situation.observation
        if self._before:
            last = situation.history[-1]
            self._tried.add(last.args)
            if now.score > self._before.score:
                self._rewarded.update(last.args[:1])
            elif now.looks_like(self._before) or _only_removed_commands(self._before, now):
                self._useless.add(last.template)
        self._before = now
        target_elsewhere = self._has_target_elsewhere(situation)
        command = max(
            now.commands,
            key=lambda c: (
                self._priority(c, situation, target_elsewhere),
                -self._played[now.room, c],
                self._rng.random(),
            ),
        )
        self._played[now.room, command] += 1
        return Choice(command)

    def _has_target_elsewhere(self, situation: Situation) -> bool:
        """Whether a carried thing has a known, untried place that no command here offers."""
        here = {name for command in situation.observation.commands for name in command.args}
        return any(
            fact.truth >= THRESHOLD and fact.args not in self._tried and not here.issuperset(fact.args)
            for fact in situation.sources["knowledge"]
            if situation.sources["text"].truth("carry", *fact.args[:1])
        )

    def _priority(self, command: Command, situation: Situation, target_elsewhere: bool) -> tuple[int, float]:
        text, args = situation.sources["text"], command.args
        if not args or args[0] in self._rewarded or command.template in self._useless:
            return _IDLE, 0
        belongs = situation.sources["knowledge"].truth("atlocation", *args)
        played = self._played[situation.observation.room, command]
        if text.truth("direction", args[0]):
            return _EXPLORE if not played else _SEEK if target_elsewhere else _WANDER, 0
        if text.truth("carry", args[0]):
            if len(args) == 1 or args in self._tried:
                return _IDLE, 0
            return _DELIVER if belongs >= THRESHOLD else _GUESS, belongs
        if len(args) == 1:
            return _IDLE if text.truth("opened", *args) else _UNDO if played else _FETCH, 0
        return _UNDO if belongs >= THRESHOLD and args not in self._tried else _FETCH, 0


def _only_removed_commands(before: Observation, now: Observation) -> bool:
    """Whether a step took choices away and moved nothing, as shutting something does."""
    unmoved = (now.room, now.inventory) == (before.room, before.inventory)
    return unmoved and len(now.commands) < len(before.commands)
