"""A game in progress, without its text."""

from copy import copy
from functools import lru_cache
from typing import Self

from nesta_plugins.engines.logic.task import Move, Task, union

_CACHED_QUEST_STATES = 256


class IndexedTask:
    """A task with the look-up tables that all its positions share."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.moves: dict[str, list[Move]] = {}
        for move in task.moves:
            self.moves.setdefault(move.text, []).append(move)
        self.quest_facts = union(facts for quest in task.quests for facts in quest.wins + quest.fails)
        # Replays of an episode complete the same quests again and again.
        self.settle = lru_cache(_CACHED_QUEST_STATES)(task.settle)
        self.points = lru_cache(_CACHED_QUEST_STATES)(task.points)


class Position:
    """The state and the score. It is the fast engine's `Snapshot`."""

    __slots__ = ("_indexed", "completed", "done", "ghosts", "score", "state", "won")

    def __init__(self, indexed: IndexedTask) -> None:
        self._indexed = indexed
        self.state = indexed.task.start
        self.ghosts = 0
        """Facts that have ended without TextWorld's noticing. It offers commands as if they held."""
        self.completed, _ = indexed.settle(self.state & indexed.quest_facts, 0)
        self.score = float(indexed.points(self.completed))
        self.done = self.won = False

    def find(self, command: str) -> Move | None:
        """The move behind a command, if the command is admissible."""
        indexed, state = self._indexed, self.state | self.ghosts
        for move in indexed.moves.get(command, ()):
            if indexed.task.allows(move, state):
                return move
        return None

    def misses_thing(self, move: Move) -> bool:
        """Whether an admissible move names a thing that is gone."""
        return bool(move.things and move.needs & self.ghosts)

    def play(self, move: Move) -> None:
        indexed, adds = self._indexed, move.adds
        if not (adds or move.removes) or move.needs & self.ghosts:
            return
        if move.checks and move.refusal(self.state):
            return
        if indexed.task.surplus and indexed.task.is_too_much(move, self.state):
            return
        self.ghosts |= move.unnoticed
        self.state = self.state & ~move.removes | adds
        if not adds & indexed.quest_facts:
            return
        before = self.completed
        self.completed, self.done = indexed.settle(self.state & indexed.quest_facts, before)
        # A lost game ends before TextWorld reads the score.
        if self.completed != before and not self.done:
            self.score = float(indexed.points(self.completed))
            self.done = self.won = indexed.task.is_won(self.completed)

    def branch(self) -> Self:
        return copy(self)

    def advance(self, command: str) -> bool:
        move = None if self.done else self.find(command)
        if move is not None:
            self.play(move)
        return move is not None
