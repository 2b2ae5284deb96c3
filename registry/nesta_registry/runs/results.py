"""What `result.json` holds."""

from typing import Any

from pydantic import BaseModel

from nesta_core.findings import Finding
from nesta_core.training import Outcome

FORMAT = 1
"""The version of a run folder's layout and files."""


class GameResult(BaseModel):
    """Means over the game's evaluation episodes."""

    name: str
    digest: str
    engine: str
    score: float
    steps: float
    optimal_steps: int | None


class SplitResult(BaseModel):
    """Means over the split's games. An episode that is not won counts as `max-steps` long."""

    score: float
    steps: float
    optimal_steps: float | None
    seconds_per_step: float
    games: list[GameResult]


class TrainResult(BaseModel):
    """Totals. `steps` are learned from; `replay_steps` are the pruner's, and teach the learner nothing."""

    episodes: int = 0
    steps: int = 0
    replay_steps: int = 0
    seconds: float = 0.0
    games: dict[str, str] = {}
    """Each training game's digest, by name."""
    curve: list[Outcome] = []
    """The game, steps and score of each episode, in the order played."""


class Result(BaseModel):
    format: int = FORMAT
    config: dict[str, Any]
    versions: dict[str, str]
    knowledge: list[str]
    """The knowledge sources that the policy had."""
    parser: dict[str, Any] | None
    """The parser's back end, and how many sentences it was given."""
    rules: str | None
    findings: list[Finding]
    train: TrainResult
    splits: dict[str, SplitResult]
