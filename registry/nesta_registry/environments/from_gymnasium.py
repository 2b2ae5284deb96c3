"""Hands a Gymnasium environment from Python to a run."""

import json
import re
from collections.abc import Callable
from copy import deepcopy
from itertools import count
from typing import Any

import gymnasium

from nesta_core.errors import NestaError

Env = gymnasium.Env[Any, Any]


def from_gymnasium(source: Env | Callable[..., Env] | str, **options: Any) -> dict[str, Any]:
    """The settings that make `run` play an environment, a function that makes one, or a registered id.

    The keywords are options of the suite `gymnasium`: `run(from_gymnasium(Maze, games=20), episodes=5)`.
    """
    for option in ("arguments", "test_arguments"):
        if isinstance(options.get(option), dict):
            options[option] = json.dumps(options[option])
    options["id"] = source if isinstance(source, str) else _register(source)
    return {"suite": "gymnasium", "set": {f"suite.gymnasium.{key}": value for key, value in options.items()}}


def _register(source: Env | Callable[..., Env]) -> str:
    """Settings are plain data, so they name the object by an id in Gymnasium's registry."""
    if isinstance(source, gymnasium.Env):
        name, factory = type(source.unwrapped).__name__, _copier(source)
    elif callable(source):
        name, factory = getattr(source, "__name__", "environment"), source
    else:
        raise NestaError(f"{type(source).__name__} is neither a gymnasium.Env nor a function that makes one.")
    name = re.sub(r"\W", "", name)
    ids = (f"python/{name}{number if number > 1 else ''}-v0" for number in count(1))
    for id_ in ids:
        if id_ not in gymnasium.registry:
            gymnasium.register(id_, entry_point=factory)
        if gymnasium.registry[id_].entry_point is factory:
            break
    return id_


def _copier(env: Env) -> Callable[..., Env]:
    """Games are played side by side, so each needs an environment of its own."""
    try:
        original = deepcopy(env)
    except Exception as error:
        raise NestaError(
            f"{type(env.unwrapped).__name__} cannot be copied ({error}). "
            "Pass its class, or a function that makes one."
        ) from error
    return lambda: deepcopy(original)
