"""A variant's figures on one split: the mean of each metric with its interval, and the worst seed."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from statistics import fmean

from nesta_registry.reports.bootstrap import Estimate
from nesta_registry.reports.grouping import Group
from nesta_registry.runs.results import GameResult

METRICS = {"score": 2, "points": 1, "won": 2, "steps": 1}
"""The fields of a `GameResult` that are reported, with their decimal places."""


class Measure:
    def __init__(self, games: Mapping[int, Sequence[GameResult]]) -> None:
        self.games = games
        """By seed."""
        self._estimates: dict[str, Estimate] = {}

    @classmethod
    def of(cls, groups: Iterable[Group], split: str) -> Measure | None:
        games: dict[int, list[GameResult]] = {}
        for run in (run for group in groups for run in group.runs if split in run.result.splits):
            games.setdefault(run.seed, []).extend(run.result.splits[split].games)
        return cls(games) if games else None

    @property
    def seeds(self) -> int:
        return len(self.games)

    @property
    def size(self) -> int:
        """How many games a seed played."""
        return max(map(len, self.games.values()))

    @cached_property
    def has_score(self) -> bool:
        """A score is a share of the maximum, which some games do not have."""
        return all(game.score is not None for games in self.games.values() for game in games)

    @property
    def metrics(self) -> tuple[str, ...]:
        """What a table shows."""
        return ("score" if self.has_score else "points", "won", "steps")

    @property
    def success(self) -> str:
        """The metric, from 0 to 1, that says how well the games went."""
        return "score" if self.has_score else "won"

    def mean(self, metric: str) -> float:
        return fmean(self._by_seed(metric))

    @property
    def worst_seed(self) -> float:
        """The lowest mean of `success` that a seed has."""
        return min(self._by_seed(self.success))

    def estimate(self, metric: str) -> Estimate:
        if metric not in self._estimates:
            values = {
                seed: {game.digest + game.name: getattr(game, metric) for game in games}
                for seed, games in self.games.items()
            }
            self._estimates[metric] = Estimate.of(values)
        return self._estimates[metric]

    def by_task(self) -> dict[str, Measure]:
        tasks: dict[str, dict[int, list[GameResult]]] = {}
        for seed, games in self.games.items():
            for game in games:
                tasks.setdefault(game.task, {}).setdefault(seed, []).append(game)
        return {task: Measure(games) for task, games in tasks.items()}

    def _by_seed(self, metric: str) -> list[float]:
        return [fmean(list(map(attrgetter(metric), games))) for games in self.games.values()]
