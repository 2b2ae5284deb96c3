"""A game in progress, without its text."""

from copy import copy
from functools import lru_cache
from typing import Self

from nesta_plugins.engines.logic.task import Move, Task, union

_STANDINGS_KEPT = 256


class Referee:
    """What all positions of one game share."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.moves: dict[str, list[Move]] = {}
        for move in task.moves:
            self.moves.setdefault(move.text, []).append(move)
        self.is_limited = task.is_limited
        self.quest_facts = union(facts for quest in task.quests for facts in quest.wins + quest.fails)
        # Replays of an episode complete the same quests again and again.
        self.settle = lru_cache(_STANDINGS_KEPT)(task.settle)
        self.points = lru_cache(_STANDINGS_KEPT)(task.points)


class Position:
    """The state and the score. It is the fast engine's `Snapshot`."""

    __slots__ = ("_referee", "completed", "done", "ghosts", "score", "state", "won")

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self.state = referee.task.start
        self.ghosts = 0
        """Facts that have ended without TextWorld's noticing. It offers commands as if they held."""
        self.completed, _ = referee.settle(self.state & referee.quest_facts, 0)
        self.score = float(referee.points(self.completed))
        self.done = self.won = False

    def find(self, command: str) -> Move | None:
        """The move behind a command, if the command is admissible."""
        referee, state = self._referee, self.state | self.ghosts
        for move in referee.moves.get(command, ()):
            if referee.task.allows(move, state) if referee.is_limited else state & move.needs == move.needs:
                return move
        return None

    def misses_thing(self, move: Move) -> bool:
        """Whether an admissible move names a thing that is gone."""
        return bool(move.things and move.needs & self.ghosts)

    def play(self, move: Move) -> None:
        referee, adds = self._referee, move.adds
        if not (adds or move.removes) or move.needs & self.ghosts:
            return
        if move.checks and move.refusal(self.state):
            return
        if referee.task.surplus and referee.task.is_too_much(move, self.state):
            return
        self.ghosts |= move.unnoticed
        self.state = self.state & ~move.removes | adds
        if not adds & referee.quest_facts:
            return
        before = self.completed
        self.completed, self.done = referee.settle(self.state & referee.quest_facts, before)
        # A lost game ends before TextWorld reads the score.
        if self.completed != before and not self.done:
            self.score = float(referee.points(self.completed))
            self.done = self.won = referee.task.is_won(self.completed)

    def branch(self) -> Self:
        return copy(self)

    def advance(self, command: str) -> bool:
        move = None if self.done else self.find(command)
        if move is not None:
            self.play(move)
        return move is not None
