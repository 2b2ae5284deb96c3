"""The suite `gymnasium`: any registered Gymnasium text environment, with a game for each seed."""

import hashlib
import json
from functools import partial
from typing import Any

import gymnasium
from pydantic import Field

from nesta_core.component import Component
from nesta_core.errors import NestaError, nearest
from nesta_core.games import Game
from nesta_core.protocols import Engine
from nesta_plugins.suites.gymnasium.environment import Conventions, GymnasiumEnvironment

_SEEDS_PER_SPLIT = 10_000
_SPLITS = ("train", "valid", "test")
_HOW_TO_REGISTER = (
    "Give --plugin a Python file that registers the environment, or imports the package that does."
)


class Gymnasium(Component):
    """A Gymnasium environment that lists its admissible commands. It needs no engine."""

    class Options(Conventions):
        id: str = ""
        """The id under which the environment is registered."""
        arguments: str = "{}"
        """Keyword arguments for `gymnasium.make`, as a JSON object."""
        test_arguments: str = "{}"
        """Keyword arguments that replace some of those in the split `test`, as a JSON object."""
        train_games: int = Field(10, ge=1, le=_SEEDS_PER_SPLIT)
        """Seeds in the training split."""
        games: int = Field(10, ge=1, le=_SEEDS_PER_SPLIT)
        """Seeds in each other split."""

    options: Options

    def splits(self, engine: Engine) -> dict[str, list[Game]]:
        id_ = _registered(self.options.id)
        arguments = _keywords("arguments", self.options.arguments)
        test_arguments = arguments | _keywords("test_arguments", self.options.test_arguments)
        splits = {}
        for index, split in enumerate(_SPLITS):
            first = index * _SEEDS_PER_SPLIT
            count = self.options.train_games if split == "train" else self.options.games
            keywords = test_arguments if split == "test" else arguments
            splits[split] = [self._game(id_, keywords, seed) for seed in range(first, first + count)]
        return splits

    def _game(self, id_: str, arguments: dict[str, Any], seed: int) -> Game:
        digest = hashlib.sha256(json.dumps([id_, arguments, seed], sort_keys=True).encode()).hexdigest()
        return Game(f"seed-{seed}", digest, partial(GymnasiumEnvironment, id_, arguments, seed, self.options))


def _registered(id_: str) -> str:
    """Gymnasium would import the module of an id such as `module:Env-v0`, so that form is refused."""
    if not id_:
        raise NestaError("The suite 'gymnasium' needs an environment. Name it with --set gymnasium.id=ID.")
    if ":" in id_:
        raise NestaError(
            f"gymnasium.id: '{id_}' would import a module, and settings never do. {_HOW_TO_REGISTER}"
        )
    if id_ in gymnasium.registry:
        return id_
    match = nearest(id_, gymnasium.registry)
    hint = f" Did you mean '{match}'?" if match else ""
    raise NestaError(f"gymnasium.id: no environment is registered as '{id_}'.{hint} {_HOW_TO_REGISTER}")


def _keywords(option: str, text: str) -> dict[str, Any]:
    try:
        keywords = json.loads(text)
    except ValueError, RecursionError:
        keywords = None
    if not isinstance(keywords, dict):
        raise NestaError(f'gymnasium.{option} is not a JSON object. Write it as {{"rooms": 3}}.')
    # Gymnasium's environments for the older Gym library pass this argument on to its `make`.
    if ":" in str(keywords.get("env_id", "")):
        raise NestaError(f"gymnasium.{option}: settings never import a module. {_HOW_TO_REGISTER}")
    return keywords
