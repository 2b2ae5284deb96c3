"""A suite's games as a Gymnasium environment."""

from dataclasses import replace
from typing import Any

import gymnasium

from nesta_core.errors import NestaError, unknown
from nesta_core.games import Environment, Game
from nesta_registry.config.settings import Config
from nesta_registry.environments.spaces import UnicodeText
from nesta_registry.runs.composition import Composition

NOT_ADMISSIBLE = "That is not one of the admissible commands."
_MOST_OPEN_GAMES = 256


class SuiteEnv(gymnasium.Env[str, str]):
    """Each episode is one game of a split. Observations and actions are text, and `info` has the rest."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        suite: str,
        split: str = "train",
        engine: str = "auto",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        settings = {f"suite.{suite}.{option}": value for option, value in options.items()}
        splits = Composition(Config.of(suite=suite, engine=engine, set=settings)).splits
        if split not in splits:
            raise unknown("split", split, splits)
        self.games = splits[split]
        self.render_mode = render_mode
        self.observation_space = UnicodeText(100_000)
        self.action_space = UnicodeText(1000)
        self._open: dict[str, Environment] = {}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, dict[str, Any]]:
        """Start a game at random, or the one whose name or position is `options["game"]`."""
        super().reset(seed=seed)
        self._game = self._choose((options or {}).get("game"))
        self._environment = self._opened(self._game)
        self._observation = self._environment.reset()
        return self._observation.feedback, self._info()

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        """Play a command. One that is not admissible changes nothing."""
        if not isinstance(action, str):
            raise NestaError(f"An action is the text of a command, not {action!r}.")
        before = self._observation
        if (command := self._admissible(action)) is None:
            after = replace(before, feedback=NOT_ADMISSIBLE)
        else:
            after = self._environment.step(command)
        self._observation = after
        terminated = after.done or not after.commands
        return after.feedback, float(after.score - before.score), terminated, False, self._info()

    def render(self) -> Any:
        return self._observation.feedback if self.render_mode == "ansi" else None

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].close()

    def _choose(self, wanted: int | str | None) -> Game:
        if wanted is None:
            return self.games[self.np_random.integers(len(self.games))]
        if isinstance(wanted, str):
            named = {game.name: game for game in self.games}
            if wanted in named:
                return named[wanted]
        elif 0 <= wanted < len(self.games):
            return self.games[wanted]
        raise NestaError(
            f"There is no game {wanted!r}. Give a game's name, or a number below {len(self.games)}."
        )

    def _opened(self, game: Game) -> Environment:
        if game.digest not in self._open:
            if len(self._open) >= _MOST_OPEN_GAMES:
                self._open.pop(next(iter(self._open))).close()
            self._open[game.digest] = game.open()
        return self._open[game.digest]

    def _admissible(self, action: str) -> str | None:
        """The admissible command that `action` spells, letter case and spacing aside."""
        if self._observation.done:
            return None
        texts = [command.text for command in self._observation.commands]
        if action in texts:
            return action
        words = action.lower().split()
        return next((text for text in texts if text.lower().split() == words), None)

    def _info(self) -> dict[str, Any]:
        seen = self._observation
        return {
            "admissible_commands": [command.text for command in seen.commands],
            "description": seen.description,
            "inventory": seen.inventory,
            "objective": seen.objective,
            "room": seen.room,
            "score": float(seen.score),
            "max_score": float(self._environment.max_score),
            "won": seen.won,
            "game": self._game.name,
            "task": self._game.task,
        }
