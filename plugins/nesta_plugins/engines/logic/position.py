"""A game in progress, without its text."""

from nesta_plugins.engines.logic.task import Move, Task


class Position:
    """The state and the score. It is the fast engine's `Snapshot`."""

    __slots__ = ("_moves", "_quest_facts", "_task", "completed", "done", "ghosts", "score", "state", "won")

    def __init__(self, task: Task, moves: dict[str, list[Move]], quest_facts: int) -> None:
        """`quest_facts` are those that any quest asks about."""
        self._task = task
        self._moves = moves
        self._quest_facts = quest_facts
        self.state = task.start
        self.ghosts = 0
        """Facts that have ended without TextWorld's noticing. It offers commands as if they held."""
        self.completed, _ = task.settle(task.start, 0)
        self.score = float(task.points(self.completed))
        self.done = self.won = False

    def find(self, command: str) -> Move | None:
        """The move behind a command, if the command is admissible."""
        for move in self._moves.get(command, ()):
            if self._task.allows(move, self.state | self.ghosts):
                return move
        return None

    def misses_thing(self, move: Move) -> bool:
        """Whether an admissible move names a thing that is gone."""
        return bool(move.things and move.needs & self.ghosts)

    def play(self, move: Move) -> None:
        if not move.adds | move.removes or move.needs & self.ghosts or move.refusal(self.state):
            return
        task = self._task
        if task.surplus and task.is_too_much(move, self.state):
            return
        self.ghosts |= move.unnoticed
        self.state = self.state & ~move.removes | move.adds
        if not move.adds & self._quest_facts:
            return
        before = self.completed
        self.completed, self.done = task.settle(self.state, before)
        # A lost game ends before TextWorld reads the score.
        if self.completed != before and not self.done:
            self.score = float(task.points(self.completed))
            self.done = self.won = task.is_won(self.completed)

    def advance(self, command: str) -> bool:
        move = None if self.done else self.find(command)
        if move is not None:
            self.play(move)
        return move is not None
