"""The suite `scienceworld`: its tasks, in their official splits."""

import hashlib
import json
import random
from functools import partial
from importlib.metadata import version

from pydantic import Field

from nesta_core.component import Component
from nesta_core.errors import NestaError, unknown
from nesta_core.games import Game
from nesta_core.protocols import Engine
from nesta_plugins.common.cache import DiskCache
from nesta_plugins.suites.scienceworld.environment import ScienceWorldEnvironment
from nesta_plugins.suites.scienceworld.simulator import JAVA, Variation, variation_numbers

_SIMPLIFICATIONS = (
    "noElectricalAction",
    "openContainers",
    "openDoors",
    "selfWateringFlowerPots",
    "teleportAction",
)
_GOLD_PATHS_VERSION = 1
"""Raise it with any change to how gold paths are made, because they are kept on disk."""


class ScienceWorld(Component):
    """ScienceWorld's train, dev and test variations. It plays its games itself, with no engine."""

    class Options(Component.Options):
        task: str = "find-non-living-thing"
        """ScienceWorld's name for the task, several names with commas between them, or `all`."""
        simplifications: str = "easy"
        """`easy`, `none`, or ScienceWorld's names for simplifications with commas between them."""
        train_games: int = Field(10, ge=1)
        """The most variations of each task to train on."""
        games: int = Field(10, ge=1)
        """The most variations of each task in each other split."""
        demonstrations: int = Field(0, ge=0)
        """How many training variations of each task have their gold paths shown to the agent."""
        shorten: bool = True
        """Leave out the steps of a gold path that neither earn points nor are needed to win."""

    options: Options

    def splits(self, engine: Engine) -> dict[str, list[Game]]:
        options = self.options
        variations = {task: self._simplifications(task) for task in self.tasks()}
        splits: dict[str, list[Game]] = {"train": [], "valid": [], "test": []}
        for task, simplifications in variations.items():
            numbers = variation_numbers(task)
            # Neighbouring variations differ little, so training takes them from the whole split.
            random.Random(task).shuffle(numbers["train"])
            for split, games in splits.items():
                shown = options.demonstrations if split == "train" else 0
                count = max(options.train_games, shown) if split == "train" else options.games
                for index, number in enumerate(numbers[split][:count]):
                    games.append(
                        _game(Variation(task, number, simplifications), index < shown, options.shorten)
                    )
        return splits

    def tasks(self) -> list[str]:
        listed = json.loads((JAVA.require_package() / "tasks.json").read_text(encoding="utf-8"))
        known = [task["task_name"] for task in listed]
        chosen = _items(self.options.task.lower()) or [""]
        if chosen == ["all"]:
            return known
        for task in chosen:
            if task not in known:
                raise unknown("scienceworld.task", task, [*known, "all"])
        return chosen

    def _simplifications(self, task: str) -> str:
        chosen = _items(self.options.simplifications.lower())
        if chosen in ([], ["none"], ["easy"]):
            return "easy" if chosen == ["easy"] else ""
        known = {name.lower(): name for name in _SIMPLIFICATIONS}
        for name in chosen:
            if name in ("easy", "none"):
                raise NestaError(f"scienceworld.simplifications: '{name}' cannot be combined with others.")
            if name not in known:
                raise unknown("simplification", name, [*_SIMPLIFICATIONS, "easy", "none"])
        if "noelectricalaction" in chosen and ("power-component" in task or "conductivity" in task):
            raise NestaError(f"The task '{task}' needs electrical actions. Leave out noElectricalAction.")
        return ",".join(sorted({known[name] for name in chosen}))


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _game(variation: Variation, with_gold_path: bool, shorten: bool) -> Game:
    return Game(
        f"{variation.task}-{variation.number}",
        hashlib.sha256(repr(("scienceworld", *variation)).encode()).hexdigest(),
        partial(ScienceWorldEnvironment, variation),
        task=variation.task,
        gold_path=partial(_gold_path, variation, shorten) if with_gold_path else None,
    )


def _gold_path(variation: Variation, shorten: bool) -> list[str]:
    cache = DiskCache("gold-paths", f"scienceworld {version('scienceworld')} {_GOLD_PATHS_VERSION}")
    key = repr((*variation, shorten))
    if stored := cache.read([key]):
        return stored[key].decode().splitlines()
    path = ScienceWorldEnvironment(variation).gold_path(shorten)
    cache.write({key: "\n".join(path).encode()})
    return path
