"""Stock ALFWorld, set up as its own environment sets it up. It needs the extra `alfworld`."""

import sys
import warnings
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch


class Turn(NamedTuple):
    feedback: str
    commands: list[str]
    won: bool


class StockAlfWorld:
    """One interpreter for many games, because each new one loads its own copy of the planner."""

    def __init__(self) -> None:
        import textworld
        from alfworld.agents.environment.alfred_tw_env import AlfredDemangler
        from textworld.envs.pddl import PddlEnv

        self._environment = AlfredDemangler(PddlEnv(textworld.EnvInfos(won=True, admissible_commands=True)))

    def start(self, path: Path) -> Turn:
        # The planner overwrites sys.argv, and TextWorld leaves the game's file open.
        with (
            patch.object(sys, "argv", []),
            warnings.catch_warnings(action="ignore", category=ResourceWarning),
        ):
            self._environment.load(str(path))
            return _turn(self._environment.reset())

    def step(self, command: str) -> Turn:
        return _turn(self._environment.step(command)[0])


def _turn(state: Any) -> Turn:
    return Turn(state.feedback, state.admissible_commands, state.won)
