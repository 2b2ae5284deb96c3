"""Plays one seed of a Gymnasium environment, and reads its observations and `info`."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal

import gymnasium
from pydantic import Field

from nesta_core.component import Component
from nesta_core.errors import NestaError
from nesta_core.observation import Command, Observation
from nesta_core.room_names import room_name

# The keys under which well-known text environments give each part of an observation.
_USUAL_KEYS = {
    "commands": ("admissible_commands", "admissible_actions", "valid_actions", "validActions", "valid"),
    "text": ("observation", "text", "feedback", "obs"),
    "description": ("description", "look"),
    "inventory": ("inventory", "inv"),
    "objective": ("objective", "mission", "goal", "taskDescription", "taskDesc"),
    "room": ("room", "location"),
    "won": ("won", "is_success", "success"),
}


class Conventions(Component.Options):
    """How an environment says what nesta needs to know."""

    commands_key: str | None = None
    """The key of the admissible commands, in `info` or in the observation, if it is not a usual one."""
    text_key: str | None = None
    """The key of the game's answer, where the observation is a dictionary."""
    description_key: str | None = None
    """The key of the room's description. `observation` says that each observation is one."""
    inventory_key: str | None = None
    """The key of the inventory's text."""
    objective_key: str | None = None
    """The key of the goal's text."""
    won_key: str | None = None
    """The key of the flag that says that the game is won."""
    action: Literal["text", "index"] = "text"
    """Whether `step` takes a command's text, or its position among the admissible commands."""
    max_score: float | None = Field(None, gt=0)
    """The most reward that an episode can earn, if `info` has no `max_score`."""
    templates: str = ""
    """How to split commands, with semicolons between templates: `trade {} for {}; light {}`."""


class GymnasiumEnvironment:
    """The score is the sum of the rewards."""

    engine = "gymnasium"

    def __init__(self, id_: str, arguments: Mapping[str, Any], seed: int, conventions: Conventions) -> None:
        self._id, self._seed, self._conventions = id_, seed, conventions
        self._templates = tuple(filter(None, map(str.strip, conventions.templates.split(";"))))
        try:
            # Few text environments declare spaces that hold all their text, as the checker asks.
            self._env = gymnasium.make(id_, **{"disable_env_checker": True, **arguments})
        except (gymnasium.error.Error, ImportError, TypeError) as error:
            raise NestaError(f"{id_}: Gymnasium cannot make this environment. {error}") from error
        self.replayable = not gymnasium.spec(id_).nondeterministic
        self.max_score = math.inf
        self.reset()
        indexed = isinstance(getattr(self._env, "action_space", None), gymnasium.spaces.Discrete)
        if indexed and conventions.action == "text":
            raise NestaError(
                f"{id_} takes numbers as actions. If a number is a position among the admissible commands, "
                "set gymnasium.action=index."
            )

    def reset(self) -> Observation:
        fields = _fields(*self._env.reset(seed=self._seed))
        for part in ("description", "inventory", "objective"):
            if (key := getattr(self._conventions, f"{part}_key")) and key not in fields:
                raise self._missing(f"'{key}'", part, fields)
        self._score, self._objective = 0.0, ""
        self.max_score = float(self._conventions.max_score or fields.get("max_score") or math.inf)
        return self._observe(fields)

    def step(self, command: str) -> Observation:
        action = command if self._conventions.action == "text" else self._admissible.index(command)
        observation, reward, terminated, truncated, info = self._env.step(action)
        self._score += float(reward)
        return self._observe(_fields(observation, info), float(reward), bool(terminated), bool(truncated))

    def close(self) -> None:
        self._env.close()

    def _observe(
        self, fields: Mapping[str, Any], reward: float = 0, terminated: bool = False, truncated: bool = False
    ) -> Observation:
        self._admissible = self._commands(fields, required=not (terminated or truncated))
        # An episode that is cut short is neither won nor lost. It ends because no command is left.
        texts = () if truncated and not terminated else dict.fromkeys(self._admissible)
        self._objective = self._text("objective", fields) or self._objective
        description = self._text("description", fields)
        won = self._won(fields, reward, terminated)
        return Observation(
            feedback=self._text("text", fields, required=True),
            description=description,
            inventory=self._text("inventory", fields),
            objective=self._objective,
            room=self._text("room", fields) or room_name(description),
            commands=tuple(_command(text, self._templates) for text in texts),
            score=self._score,
            done=terminated or won,
            won=won,
        )

    def _won(self, fields: Mapping[str, Any], reward: float, terminated: bool) -> bool:
        if (flag := self._find("won", fields)) is not None:
            return bool(flag)
        if self.max_score < math.inf:
            return terminated and (self._score > self.max_score or math.isclose(self._score, self.max_score))
        return terminated and reward > 0

    def _commands(self, fields: Mapping[str, Any], required: bool) -> list[str]:
        found = self._find("commands", fields)
        if found is None and not required:
            return []
        if isinstance(found, Iterable) and not isinstance(found, str):
            commands = list(found)
            if all(isinstance(command, str) for command in commands):
                # The order of a set of strings differs from one process to the next.
                return sorted(commands) if isinstance(found, set | frozenset) else list(map(str, commands))
        raise self._missing("list of admissible commands", "commands", fields)

    def _text(self, part: str, fields: Mapping[str, Any], required: bool = False) -> str:
        found = self._find(part, fields)
        if isinstance(found, str):
            return found.strip()
        if required:
            raise self._missing("text", part, fields)
        if part == "inventory" and isinstance(found, list | tuple):
            return f"You are carrying {', '.join(map(str, found)) or 'nothing'}."
        return ""

    def _find(self, part: str, fields: Mapping[str, Any]) -> Any:
        chosen = getattr(self._conventions, f"{part}_key", None)
        keys = (chosen,) if chosen else _USUAL_KEYS[part]
        return next((fields[key] for key in keys if key in fields), None)

    def _missing(self, what: str, part: str, fields: Mapping[str, Any]) -> NestaError:
        keys = ", ".join(map(str, fields))
        return NestaError(
            f"{self._id} gives no {what}. Its observation and info have these keys: {keys}. "
            f"Name the right one with the option gymnasium.{part}_key."
        )


def _fields(observation: Any, info: Mapping[str, Any]) -> dict[str, Any]:
    """The observation and `info` as one dictionary."""
    return {**info, **(observation if isinstance(observation, Mapping) else {"observation": observation})}


@lru_cache(maxsize=65_536)
def _command(text: str, templates: tuple[str, ...]) -> Command:
    return Command.parse(text, templates=templates)
