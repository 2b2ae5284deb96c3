"""The figures that the papers publish, and how to tell that games are the ones they used."""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from nesta_core.errors import unknown
from nesta_registry.config.yaml_files import read_yaml
from nesta_registry.runs.results import SplitResult

MAX_STEPS = 50
"""The papers' limit on an episode."""


class Figures(NamedTuple):
    score: float
    score_spread: float
    steps: float
    steps_spread: float


class PublishedTable(BaseModel):
    title: str
    note: str
    rows: dict[str, dict[str, Figures]]
    """By agent, then by official split, such as `hard/test`."""


class _Published(BaseModel):
    official: dict[str, str]
    tables: dict[str, PublishedTable]


@cache
def _published() -> _Published:
    return _Published.model_validate(read_yaml(Path(__file__).with_suffix(".yaml")))


def published_table(name: str) -> PublishedTable:
    tables = _published().tables
    if name not in tables:
        raise unknown("published table", name, tables)
    return tables[name]


def split_digest(split: SplitResult) -> str:
    return hashlib.sha256("".join(sorted(game.digest for game in split.games)).encode()).hexdigest()[:16]


def official_split(digest: str) -> str | None:
    """Which official split has exactly these games, if any has."""
    return next((name for name, known in _published().official.items() if known == digest), None)
