"""The figures that papers publish, and how to tell that games are the ones they used."""

import hashlib
import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from nesta_core.errors import unknown
from nesta_registry.config.yaml_files import read_yaml
from nesta_registry.runs.results import GameResult

DEFAULT_TABLES = ("nesta", "alfworld", "express", "scienceworld")
SIMULATORS = ("express", "scienceworld")
"""The suites whose games a simulator makes, so that their split `test` is always of the official fold."""
_TRIAL = re.compile(r"trial_T\d+_\d+_\d+")


class Figures(NamedTuple):
    score: float
    score_spread: float | None = None
    steps: float | None = None
    steps_spread: float | None = None


class PublishedTable(BaseModel):
    title: str
    note: str
    max_steps: int | None = None
    games_per_task: int | None = None
    tasks: int | None = None
    """How many task types a figure for a whole split is the mean of."""
    options: dict[str, Any] = {}
    """The suite's options that give the published setting."""
    rows: dict[str, dict[str, Figures]]
    """By agent, then by official split (`hard/test`) or by split and task type (`express/test/sorting`)."""

    def of_task(self, official: str | None, task: str) -> dict[str, Figures]:
        return self._at(f"{official}/{task}")

    def of_split(self, official: str | None, tasks: Collection[str]) -> dict[str, Figures]:
        """By agent, the figures to set beside a split that has these task types."""
        if len(tasks) == 1:
            return self.of_task(official, *tasks)
        return self._at(official) if self.tasks in (None, len(tasks)) else {}

    def _at(self, key: str | None) -> dict[str, Figures]:
        return {agent: figures[key] for agent, figures in self.rows.items() if key in figures}


class _Published(BaseModel):
    twc: dict[str, str]
    alfworld: dict[str, str]
    tables: dict[str, PublishedTable]


@cache
def _published() -> _Published:
    return _Published.model_validate(read_yaml(Path(__file__).with_suffix(".yaml")))


def published_table(name: str) -> PublishedTable:
    tables = _published().tables
    if name not in tables:
        raise unknown("published table", name, tables)
    return tables[name]


def digest_of(identities: Iterable[str]) -> str:
    return hashlib.sha256("".join(sorted(identities)).encode()).hexdigest()[:16]


def is_twc(official: str | None) -> bool:
    return official in _published().twc


def official_split(games: Sequence[GameResult]) -> str | None:
    """Which split of TextWorld Commonsense or ALFWorld has exactly these games, if any has."""
    known = {digest: name for name, digest in (_published().twc | _published().alfworld).items()}
    # ALFWorld's releases word the same trial differently, so its files have no one digest.
    trials = (match[0] if (match := _TRIAL.search(game.name)) else game.name for game in games)
    return known.get(digest_of(game.digest for game in games)) or known.get(digest_of(trials))
