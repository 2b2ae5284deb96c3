"""Runs arranged as the papers' tables are: a row per variant, and a column per level and split."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from nesta_core.errors import unknown
from nesta_registry.reports.bootstrap import Estimate
from nesta_registry.reports.collecting import Collection, Entry
from nesta_registry.reports.published import PublishedTable, official_split, published_table, split_digest
from nesta_registry.runs.results import GameResult, SplitResult
from nesta_registry.sweeps.grid import described

_PLACE_AXES = ("suite", "games", "level")
_PAPERS_SPLITS = {"valid": "IN", "test": "OUT"}
_NEEDS_ITS_AXIS = re.compile(r"[-+.\de]+|true|false|none|default")


@dataclass(frozen=True)
class Group:
    """The runs of one variant on one set of games, a run per seed."""

    variant: str
    place: str
    runs: list[Entry]

    @property
    def train_steps(self) -> float:
        return fmean(run.result.train.steps for run in self.runs)

    @property
    def replay_steps(self) -> float:
        return fmean(run.result.train.replay_steps for run in self.runs)


@dataclass(frozen=True)
class Column:
    place: str
    split: str
    """`IN` and `OUT` where the splits are the papers' kind, and otherwise the split's own name."""
    official: str | None
    """The official split that these games are, if they are one."""
    optimal_steps: float | None

    @property
    def title(self) -> str:
        return f"{self.place} {self.split}"


@dataclass(frozen=True)
class Measure:
    """A variant's figures in one column."""

    group: Group
    games: int
    score: Estimate
    steps: Estimate


class Comparison:
    def __init__(self, collection: Collection, baseline: str | None, published: Sequence[str]) -> None:
        self.missing = collection.missing
        entries = collection.entries
        self.axes = [axis for axis in entries[0].labels if axis not in ("seed", *_PLACE_AXES)]
        names, places = _variant_names(entries, self.axes), _place_names(entries)
        self.variants = {
            name: {axis: entry.labels[axis] for axis in self.axes}
            for name, entry in zip(names, entries, strict=True)
        }
        self.places = list(dict.fromkeys(places))
        by_seed: dict[tuple[str, str], dict[int, Entry]] = {}
        for name, place, entry in zip(names, places, entries, strict=True):
            by_seed.setdefault((name, place), {})[entry.result.config["seed"]] = entry
        self.groups = {key: Group(*key, list(runs.values())) for key, runs in by_seed.items()}
        self.measures: dict[Column, dict[str, Measure]] = {}
        for place in self.places:
            self._measure(place)
        self.baseline = baseline or next(iter(self.variants))
        self._baselines = self._pair_with(self.baseline)
        official = {column.official for column in self.measures}
        self.published: list[PublishedTable] = [
            table
            for table in map(published_table, published)
            if any(official & figures.keys() for figures in table.rows.values())
        ]

    def has_baseline(self, variant: str) -> bool:
        return self._baselines.get(variant, variant) != variant

    def difference(self, column: Column, variant: str) -> tuple[Estimate, Estimate] | None:
        """The variant's score and steps less its baseline's, where it has one in this column."""
        measures, baseline = self.measures[column], self._baselines.get(variant)
        if baseline == variant or baseline not in measures or variant not in measures:
            return None
        mine, theirs = measures[variant], measures[baseline]
        return mine.score - theirs.score, mine.steps - theirs.steps

    def _measure(self, place: str) -> None:
        groups = [group for group in self.groups.values() if group.place == place]
        runs = [run.result for group in groups for run in group.runs]
        for split in dict.fromkeys(split for run in runs for split in run.splits):
            played = [run.splits[split] for run in runs if split in run.splits]
            alike = len(set(map(split_digest, played))) == 1
            official = official_split(split_digest(played[0])) if alike else None
            like_twc = official or all(run.config["suite"] == "household" for run in runs)
            title = _PAPERS_SPLITS.get(split, split) if like_twc else split
            column = Column(place, title, official, played[0].optimal_steps if alike else None)
            self.measures[column] = {
                group.variant: _measure(group, split)
                for group in groups
                if any(split in run.result.splits for run in group.runs)
            }

    def _pair_with(self, baseline: str) -> dict[str, str]:
        """Each variant's baseline. One label of one axis leaves the variant's other labels as they are."""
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
            name: names[key]
            for name, labels in self.variants.items()
            if (key := tuple((labels | choices[baseline]).values())) in names
        }


def _measure(group: Group, split: str) -> Measure:
    results = (run.result for run in group.runs)
    played: dict[int, SplitResult] = {r.config["seed"]: r.splits[split] for r in results if split in r.splits}

    def estimate(value: Callable[[GameResult], float]) -> Estimate:
        return Estimate.of(
            {seed: {g.digest + g.name: value(g) for g in result.games} for seed, result in played.items()}
        )

    games = max(len(result.games) for result in played.values())
    return Measure(group, games, estimate(lambda game: game.score), estimate(lambda game: game.steps))


def _variant_names(entries: Sequence[Entry], axes: Sequence[str]) -> list[str]:
    named = {axis for axis in axes if any(_NEEDS_ITS_AXIS.fullmatch(entry.labels[axis]) for entry in entries)}
    return [
        ", ".join(f"{axis}={entry.labels[axis]}" if axis in named else entry.labels[axis] for axis in axes)
        or entry.result.config["policy"]
        for entry in entries
    ]


def _place_names(entries: Sequence[Entry]) -> list[str]:
    axes = [axis for axis in _PLACE_AXES if axis in entries[0].labels]
    if not axes:
        places = {_games_of(entry) for entry in entries}
        return [places.pop() if len(places) == 1 else "games"] * len(entries)
    full = [[entry.labels[axis] for axis in axes if entry.labels[axis] != "default"] for entry in entries]
    long = [" ".join(labels) or "default" for labels in full]
    short = [" ".join(Path(label).name for label in labels) or "default" for labels in full]
    return short if len(set(short)) == len(set(long)) else long


def _games_of(entry: Entry) -> str:
    config = entry.result.config
    return str(Path(config["games"]).name if config["games"] else config["level"] or config["suite"])
