"""The page's charts, as coordinates that its template draws in SVG."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, dist, floor, log10
from statistics import fmean

import numpy as np

from nesta_registry.reports.comparison import Column, Comparison
from nesta_registry.reports.grouping import Group
from nesta_registry.reports.page import lines

WIDTH, HEIGHT = 360, 200
MAX_POINTS = 40
DOT_RADIUS = 4


@dataclass(frozen=True)
class Axis:
    label: str
    low: float
    high: float
    ticks: Sequence[float]
    logarithmic: bool = False

    @classmethod
    def spanning(cls, label: str, low: float, high: float, least_step: float = 0) -> Axis:
        """With ticks at round numbers."""
        high = high if high > low else low + 1
        unit = 10.0 ** floor(log10(high - low))
        step = max(
            least_step, next(unit * size for size in (0.2, 0.5, 1, 2) if high - low <= 6 * unit * size)
        )
        ticks = [step * index for index in range(ceil(low / step), floor(round(high / step, 6)) + 1)]
        return cls(label, low, high, ticks)

    @classmethod
    def of_powers(cls, label: str, values: Sequence[float]) -> Axis:
        ticks = [10**power for power in range(floor(log10(min(values))), floor(log10(max(values))) + 2)]
        return cls(label, ticks[0], ticks[-1], ticks, logarithmic=True)

    def share(self, value: float) -> float:
        if self.logarithmic:
            return log10(value / self.low) / log10(self.high / self.low)
        return (value - self.low) / (self.high - self.low)


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    low: float
    high: float
    radius: float
    """Larger for each earlier dot that it would cover, and then it is drawn as a ring."""
    replayed_x: float | None
    """Where it would lie if the replays counted too."""


@dataclass
class Chart:
    """Its marks are by variant."""

    title: str
    across: Axis
    up: Axis
    curves: dict[str, str] = field(default_factory=dict)
    bands: dict[str, str] = field(default_factory=dict)
    dots: dict[str, Dot] = field(default_factory=dict)
    legend: dict[str, str] = field(default_factory=dict)

    def x(self, value: float) -> float:
        return round(WIDTH * self.across.share(value), 1)

    def y(self, value: float) -> float:
        return round(HEIGHT * (1 - self.up.share(value)), 1)

    def add_dot(
        self, variant: str, x: float, mean: float, low: float, high: float, replays: float = 0
    ) -> None:
        at = self.x(x), self.y(mean)
        covered = sum(dist(at, (dot.x, dot.y)) < DOT_RADIUS for dot in self.dots.values())
        replayed_x = self.x(x + replays) if replays else None
        self.dots[variant] = Dot(*at, self.y(low), self.y(high), DOT_RADIUS + 3 * covered, replayed_x)


def learning_curves(comparison: Comparison) -> Iterator[Chart]:
    """Training score and episode length by episode: the mean over seeds, within the range of the seeds."""
    for title, on_these_games in comparison.by_games.items():
        groups = [group for group in on_these_games if all(run.result.train.curve for run in group.runs)]
        if not groups:
            continue
        has_score = all(s.score is not None for g in groups for s in g.runs[0].result.splits.values())
        limit = max(group.runs[0].result.config["max-steps"] for group in groups)
        for metric, label, top in (("score", "score" if has_score else "won", 1), ("steps", "steps", limit)):
            yield _curves(title, label, top, {group.variant: _windows(group, metric) for group in groups})


def _windows(group: Group, metric: str) -> dict[int, list[float]]:
    """By the episode at which a window of whole rounds of games ends, each seed's mean in it."""
    trainings = [run.result.train for run in group.runs]
    length = min(len(training.curve) for training in trainings)
    games = len(trainings[0].games)
    # With many games, a few rounds are all of training, and would give too few points.
    games = games if 0 < games <= length / 2 else 1
    size = games * ceil(length / games / MAX_POINTS)
    return {
        min(start + size, length): [
            fmean([getattr(outcome, metric) for outcome in training.curve[start : start + size]])
            for training in trainings
        ]
        for start in range(0, length, size)
    }


def _curves(title: str, label: str, top: float, variants: Mapping[str, Mapping[int, list[float]]]) -> Chart:
    values = [value for windows in variants.values() for seeds in windows.values() for value in seeds]
    across = Axis.spanning("training episodes", 0, max(map(max, variants.values())), least_step=1)
    up = Axis.spanning(label, min(0, *values), max(top, *values))
    chart = Chart(title, across, up, legend=dict.fromkeys(variants, ""))
    means = {}
    for variant, windows in variants.items():
        mean, low, high = (
            [(chart.x(end), chart.y(summary(seeds))) for end, seeds in windows.items()]
            for summary in (fmean, min, max)
        )
        if len(windows) > 1:
            means[variant], chart.bands[variant] = mean, lines.path([*high, *reversed(low)])
        else:
            ((end, seeds),) = windows.items()
            chart.add_dot(variant, end, fmean(seeds), min(seeds), max(seeds))
    chart.curves = lines.interleaved(means, WIDTH)
    return chart


def efficiency(comparison: Comparison, column: Column) -> Chart | None:
    """The evaluation score against the steps of training, on a logarithmic scale."""
    costs = {
        (variant, level): (steps, comparison.cost(variant, level, "replay_steps") or 0)
        for level, variants in comparison.levels.items()
        for variant in variants
        if (steps := comparison.cost(variant, level, "steps") or 0) >= 1
    }
    measures = {name: m for name, m in comparison.measures[column].items() if (name, column.level) in costs}
    if not measures:
        return None
    estimates = {variant: measure.estimate(measure.success) for variant, measure in measures.items()}
    # One scale serves every column, so that they can be compared by eye.
    across = Axis.of_powers("training steps", [x for cost in costs.values() for x in (cost[0], sum(cost))])
    label = " or ".join(dict.fromkeys(measure.success for measure in measures.values()))
    up = Axis.spanning(label, min(0, *(estimate.low for estimate in estimates.values())), 1)
    chart = Chart(column.title, across, up)
    for variant, estimate in estimates.items():
        steps, replays = costs[variant, column.level]
        chart.add_dot(variant, steps, estimate.mean, estimate.low, estimate.high, replays)
        chart.legend[variant] = f"{estimate.mean:.2f} after {steps:,.0f} steps and {replays:,.0f} replayed"
    return chart


def loss_curve(variant: str, losses: Sequence[float]) -> Chart | None:
    if len(losses) < 2:
        return None
    kept = np.unique(np.linspace(0, len(losses) - 1, 3 * MAX_POINTS).round().astype(int))
    across = Axis.spanning("updates, as recorded", 0, len(losses), least_step=1)
    chart = Chart("Training", across, Axis.spanning("loss", min(0, *losses), max(losses)))
    chart.curves[variant] = lines.path([(chart.x(index + 1), chart.y(losses[index])) for index in kept])
    return chart
