"""What `result.json` holds."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Any, Literal

from pydantic import BaseModel

from nesta_core.episodes import Episode
from nesta_core.findings import Finding
from nesta_core.training import Outcome

FORMAT = 2
"""The version of a run folder's layout and files."""

Ending = Literal["won", "lost", "no commands", "step limit"]


def why_ended(episode: Episode) -> Ending:
    if episode.won:
        return "won"
    if episode.lost:
        return "lost"
    return "step limit" if episode.final.observation.commands else "no commands"


def outcome_fields(episodes: Sequence[Episode]) -> dict[str, Any]:
    """The fields of a `GameResult` that say how the game's episodes came out."""
    maximum = fmean(episode.max_score for episode in episodes)
    has_maximum = math.isfinite(maximum)
    return {
        "score": fmean(episode.score for episode in episodes) if has_maximum else None,
        "won": fmean(episode.won for episode in episodes),
        "points": fmean(episode.final.observation.score for episode in episodes),
        "max_points": maximum if has_maximum else None,
        "endings": [why_ended(episode) for episode in episodes],
    }


class GameResult(BaseModel):
    """Means over the game's evaluation episodes."""

    name: str
    digest: str
    engine: str
    task: str = ""
    """The type of task, where the suite has types."""
    score: float | None
    """Points as a share of the maximum, or None where the game has no maximum."""
    won: float
    """The share of the episodes that were won."""
    points: float
    max_points: float | None
    steps: float
    optimal_steps: int | None
    endings: list[Ending]
    """Why each episode ended."""


class SplitResult(BaseModel):
    """Means over the split's games. An episode that is not won counts as `max-steps` long."""

    score: float | None
    """None if any game has no maximum."""
    won: float
    points: float
    steps: float
    optimal_steps: float | None
    seconds_per_step: float
    games: list[GameResult]

    @classmethod
    def of(cls, games: Sequence[GameResult], seconds_per_step: float) -> SplitResult:
        return cls(
            score=_mean_if_all_known([game.score for game in games]),
            won=fmean(game.won for game in games),
            points=fmean(game.points for game in games),
            steps=fmean(game.steps for game in games),
            optimal_steps=_mean_if_all_known([game.optimal_steps for game in games]),
            seconds_per_step=seconds_per_step,
            games=list(games),
        )


def _mean_if_all_known(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if len(known) == len(values) else None


class TrainResult(BaseModel):
    """Totals. Every step that training took in an environment is in `steps` or in `replay_steps`."""

    episodes: int = 0
    steps: int = 0
    """The steps of the training episodes and of the demonstrations."""
    replay_steps: int = 0
    """The steps that repeated an episode's commands, for example to test which of them matter."""
    demonstrations: int = 0
    """How many episodes the policy was shown. They are not among `episodes`."""
    demonstration_steps: int = 0
    """How many of `steps` were theirs."""
    seconds: float = 0.0
    games: dict[str, str] = {}
    """Each training game's digest, by name."""
    curve: list[Outcome] = []
    """The game, steps and score of each episode, in the order played."""
    losses: list[float] = []
    """The loss as training went on, if the policy keeps it."""


class Result(BaseModel):
    format: int = FORMAT
    config: dict[str, Any]
    versions: dict[str, str]
    device: str | None = None
    """`cuda` if any component computed there, and otherwise `cpu`. Format 1 did not record it."""
    knowledge: list[str]
    """The knowledge sources that the policy had."""
    parser: dict[str, Any] | None
    """The parser's back end, and how many sentences it was given."""
    rules: str | None
    findings: list[Finding]
    usage: dict[str, int] = {}
    """What the policy counted of its own use, such as a language model's tokens."""
    train: TrainResult
    splits: dict[str, SplitResult]
