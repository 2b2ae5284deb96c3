"""Sorts runs by the roles of their axes: what makes a row, what makes a column, and what is averaged."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from nesta_registry.reports.collecting import Entry

_LEVEL_AXES = ("suite", "games", "level")
_TASK_AXES = ("task", "game")
_NEEDS_ITS_AXIS = re.compile(r"[-+.\de]+|true|false|none|default")


@dataclass(frozen=True)
class Group:
    """The runs of one variant on one set of games, a run per seed."""

    variant: str
    level: str
    task: str
    """The label on the axis of task types, where each type has runs of its own."""
    runs: list[Entry]

    @property
    def games_name(self) -> str:
        return f"{self.level} {self.task}".strip()

    def mean_cost(self, cost: str) -> float:
        """The mean over seeds of a field of `TrainResult`."""
        return fmean(getattr(run.result.train, cost) for run in self.runs)


def variant_axes(entries: Sequence[Entry]) -> list[str]:
    others = ("seed", *_LEVEL_AXES, *_task_axes(entries))
    return [axis for axis in entries[0].labels if axis not in others]


def grouped(entries: Sequence[Entry]) -> list[Group]:
    task_axes = _task_axes(entries)
    tasks = [" ".join(entry.labels[axis] for axis in task_axes) for entry in entries]
    keys = zip(_variant_names(entries), _level_names(entries), tasks, strict=True)
    runs: dict[tuple[str, str, str], list[Entry]] = {}
    for key, entry in zip(keys, entries, strict=True):
        runs.setdefault(key, []).append(entry)
    return [Group(*key, found) for key, found in runs.items()]


def _task_axes(entries: Sequence[Entry]) -> list[str]:
    """The axes, such as `scienceworld.task`, whose labels share out the task types of one suite."""
    named = [axis for axis in entries[0].labels if axis.rpartition(".")[2] in _TASK_AXES]
    if len({entry.result.config["suite"] for entry in entries}) > 1:
        return []
    return [axis for axis in named if _divides_tasks(entries, axis)]


def _divides_tasks(entries: Sequence[Entry], axis: str) -> bool:
    pairs = {
        (game.task, entry.labels[axis])
        for entry in entries
        for split in entry.result.splits.values()
        for game in split.games
    }
    tasks = {task for task, _ in pairs}
    return "" not in tasks and len(tasks) == len(pairs) > 1


def _variant_names(entries: Sequence[Entry]) -> list[str]:
    axes = variant_axes(entries)
    named = {axis for axis in axes if any(_NEEDS_ITS_AXIS.fullmatch(entry.labels[axis]) for entry in entries)}

    def name(entry: Entry) -> str:
        labels = [(axis, entry.labels[axis]) for axis in axes if entry.labels[axis]]
        words = [f"{axis}={label}" if axis in named else label for axis, label in labels]
        return ", ".join(words) or entry.result.config["policy"]

    return list(map(name, entries))


def _level_names(entries: Sequence[Entry]) -> list[str]:
    axes = [axis for axis in _LEVEL_AXES if axis in entries[0].labels]
    if not axes:
        names = {_games_of(entry) for entry in entries}
        return [names.pop() if len(names) == 1 else "games"] * len(entries)
    full = [[entry.labels[axis] for axis in axes if entry.labels[axis] != "default"] for entry in entries]
    long = [" ".join(labels) or "default" for labels in full]
    short = [" ".join(Path(label).name for label in labels) or "default" for labels in full]
    return short if len(set(short)) == len(set(long)) else long


def _games_of(entry: Entry) -> str:
    config = entry.result.config
    return str(Path(config["games"]).name if config["games"] else config["level"] or config["suite"])
