"""The environment of a `.tw-pddl` game."""

from copy import copy
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from nesta_core.errors import NestaError
from nesta_core.files import read_text
from nesta_core.games import MAX_GAME_MEGABYTES
from nesta_core.observation import Observation
from nesta_plugins.engines.pddl.definitions import read_domain, read_problem
from nesta_plugins.engines.pddl.grammar import read_grammar
from nesta_plugins.engines.pddl.operators import Operator
from nesta_plugins.engines.pddl.syntax import UnplayableError
from nesta_plugins.engines.pddl.world import World
from nesta_plugins.engines.text import inadmissible


class _GameData(BaseModel):
    pddl_domain: str
    pddl_problem: str
    grammar: str


def _refusal(path: Path, problem: object) -> NestaError:
    return NestaError(f"{path}: cannot be played exactly, because {problem}. Correct it, or move it away.")


class Position:
    """A state that commands move on, with no text."""

    __slots__ = ("_path", "_world", "done", "state")

    def __init__(self, path: Path, world: World) -> None:
        self._path = path
        self._world = world
        self.state = world.start
        self.done = False

    @property
    def score(self) -> float:
        return float(self.done)

    def branch(self) -> Self:
        return copy(self)

    def advance(self, command: str) -> bool:
        return self.play(command) is not None

    def play(self, command: str) -> Operator | None:
        before = self.state
        try:
            operator = None if self.done else self._world.operator(command, before)
            if operator is not None:
                self.state = operator.applied(before)
                self.done = self._world.reaches_goal(before, self.state)
        except UnplayableError as error:
            raise _refusal(self._path, error) from error
        return operator


class PddlEnvironment:
    """Gives what TextWorld gives a player: each answer and the admissible commands. A win scores 1."""

    engine = "fast"
    max_score = 1.0

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            data = _GameData.model_validate_json(read_text(path, MAX_GAME_MEGABYTES))
            grammar = read_grammar(data.grammar)
            self._world = world = World(
                read_domain(data.pddl_domain), read_problem(data.pddl_problem), grammar
            )
            if world.is_goal(world.start):
                raise UnplayableError("its goal holds from the start")
            objective = world.statement_of_task() if "task" in grammar.productions else ""
            commands = world.commands(world.start)
            self._first = Observation(world.introduction(), "", "", objective, "", commands, 0.0)
        except ValidationError as error:
            first = error.errors()[0]
            raise _refusal(
                path, f"it is not a whole game ({' '.join([*map(str, first['loc']), first['msg']])})"
            ) from error
        except UnplayableError as error:
            raise _refusal(path, error) from error
        self._position = self.snapshot()

    def snapshot(self) -> Position:
        return Position(self._path, self._world)

    def reset(self) -> Observation:
        self._position = self.snapshot()
        return self._first

    def step(self, command: str) -> Observation:
        position = self._position
        operator = position.play(command)
        if operator is None:
            raise inadmissible(self._path, command)
        try:
            feedback = self._world.feedback(operator, position.state)
            commands = self._world.commands(position.state)
        except UnplayableError as error:
            raise _refusal(self._path, error) from error
        won = position.done
        return Observation(feedback, "", "", self._first.objective, "", commands, position.score, won, won)

    def close(self) -> None:
        """Nothing is held but memory."""
