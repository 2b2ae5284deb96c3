"""Runs arranged as the papers' tables are: a row per variant, and a column per level and split."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from nesta_core.errors import unknown
from nesta_core.wording import counted
from nesta_registry.reports.bootstrap import Estimate
from nesta_registry.reports.collecting import Collection
from nesta_registry.reports.grouping import Group, grouped, variant_axes
from nesta_registry.reports.measures import METRICS, Measure
from nesta_registry.reports.published import SIMULATORS, Figures, is_twc, official_split, published_table
from nesta_registry.sweeps.grid import described

_PAPERS_SPLITS = {"valid": "IN", "test": "OUT"}


@dataclass(frozen=True)
class Column:
    level: str
    split: str
    name: str
    """`IN` or `OUT` where the split is of the papers' kind, and otherwise the split's own name."""
    official: str | None
    """The official split that these games are, if they are one."""
    optimal_steps: float | None
    tasks: tuple[str, ...]
    """The task types, if every game has one."""
    metrics: tuple[str, ...]

    @property
    def title(self) -> str:
        return f"{self.level} {self.name}"


class Comparison:
    def __init__(self, collection: Collection, baseline: str | None, published: Sequence[str]) -> None:
        self.missing = collection.missing
        self.axes = variant_axes(collection.entries)
        self.groups = grouped(collection.entries)
        self.variants = {
            group.variant: {axis: group.runs[0].labels[axis] for axis in self.axes} for group in self.groups
        }
        self.levels: dict[str, dict[str, list[Group]]] = {}
        """By level and variant. There are several groups where each task type has runs of its own."""
        self.by_games: dict[str, list[Group]] = {}
        for group in self.groups:
            self.by_games.setdefault(group.games_name, []).append(group)
            self.levels.setdefault(group.level, {}).setdefault(group.variant, []).append(group)
        self.measures: dict[Column, dict[str, Measure]] = {}
        for level in self.levels:
            self._measure(level)
        self.baseline = baseline or next(iter(self.variants))
        self.baselines = self._pair_with(self.baseline)
        """The variant that each is compared with. A baseline has none."""
        self.published = list(map(published_table, published))

    @property
    def has_training(self) -> bool:
        return any(group.mean_cost("steps") for group in self.groups)

    def cost(self, variant: str, level: str, cost: str) -> float | None:
        """What one seed's training took, as a field of `TrainResult`."""
        groups = self.levels[level].get(variant)
        return sum(group.mean_cost(cost) for group in groups) if groups else None

    def label(self, variant: str, level: str | None = None) -> str:
        """A variant's name as every table shows it, which says if it had demonstrations."""
        counts = {
            name: round(count)
            for name in ([level] if level else self.levels)
            if (count := self.cost(variant, name, "demonstrations")) is not None
        }
        if not any(counts.values()):
            return variant
        if len(set(counts.values())) == 1:
            return f"{variant} ({counted(max(counts.values()), 'demonstration')})"
        return f"{variant} (demonstrations: {', '.join(f'{n} on {name}' for name, n in counts.items())})"

    def difference(self, column: Column, variant: str, metric: str) -> Estimate | None:
        """The variant's figure less its baseline's, where both have one in this column."""
        measures = self.measures[column]
        mine, theirs = measures.get(variant), measures.get(self.baselines.get(variant, ""))
        if mine and theirs and metric in mine.metrics and metric in theirs.metrics:
            return mine.estimate(metric) - theirs.estimate(metric)
        return None

    def published_rows(self, columns: Sequence[Column]) -> dict[str, dict[str, list[Figures | None]]]:
        """By the table's title and the agent, the published figures in these columns."""
        sections = {}
        for table in self.published:
            found = [table.of_split(column.official, column.tasks) for column in columns]
            if agents := [agent for agent in table.rows if any(agent in figures for figures in found)]:
                sections[table.title] = {agent: [figures.get(agent) for figures in found] for agent in agents}
        return sections

    def _measure(self, level: str) -> None:
        variants = self.levels[level]
        results = [run.result for groups in variants.values() for group in groups for run in group.runs]
        suites = {result.config["suite"] for result in results}
        for split in dict.fromkeys(split for result in results for split in result.splits):
            measures = {
                variant: measure
                for variant, groups in variants.items()
                if (measure := Measure.of(groups, split))
            }
            self.measures[_column(level, split, suites, list(measures.values()))] = measures

    def _pair_with(self, baseline: str) -> dict[str, str]:
        """One label of one axis, as a baseline, leaves each variant's other labels as they are."""
        choices: dict[str, dict[str, str]] = {}
        for labels in self.variants.values():
            for axis, label in labels.items():
                choices.setdefault(label, {axis: label})
                choices[f"{axis}={label}"] = {axis: label}
            choices |= dict.fromkeys((described(labels), described(labels).replace(", ", ",")), labels)
        choices |= self.variants
        if baseline not in choices:
            raise unknown("baseline", baseline, self.variants)
        names = {tuple(labels.values()): name for name, labels in self.variants.items()}
        return {
            name: other
            for name, labels in self.variants.items()
            if (other := names.get(tuple((labels | choices[baseline]).values()), name)) != name
        }


def _column(level: str, split: str, suites: set[str], measures: Sequence[Measure]) -> Column:
    played = [games for measure in measures for games in measure.games.values()]
    alike = len({frozenset(game.digest for game in games) for games in played}) == 1
    official = official_split(played[0]) if alike else None
    if len(suites) == 1 and suites.issubset(SIMULATORS):
        official = f"{min(suites)}/{split}"
    like_twc = is_twc(official) or suites == {"household"}
    optima = [game.optimal_steps for game in played[0] if game.optimal_steps is not None]
    tasks = tuple(dict.fromkeys(game.task for games in played for game in games))
    return Column(
        level,
        split,
        _PAPERS_SPLITS.get(split, split) if like_twc else split,
        official,
        fmean(optima) if alike and len(optima) == len(played[0]) else None,
        tasks if all(tasks) else (),
        tuple(metric for metric in METRICS if any(metric in measure.metrics for measure in measures)),
    )
