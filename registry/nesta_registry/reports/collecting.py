"""Finds the runs to report on: a sweep's cells, one run, or a folder of runs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isfinite
from pathlib import Path
from typing import Any

from nesta_core.errors import NestaError
from nesta_core.rules.model import RuleSet
from nesta_core.rules.syntax import parse_rules
from nesta_registry.runs.folder import load_result
from nesta_registry.runs.results import Result
from nesta_registry.sweeps.folder import MANIFEST, read_manifest
from nesta_registry.sweeps.grid import ReportChoices, described, label_of

_SETTINGS_READ: dict[str, Any] = {
    **dict.fromkeys(("seed", "max-steps"), int),
    **dict.fromkeys(("suite", "policy"), str),
    **dict.fromkeys(("games", "level"), str | None),
    "set": dict,
}


@dataclass(frozen=True)
class Entry:
    """A finished run, and its label on each axis along which the runs differ."""

    labels: dict[str, str]
    folder: Path
    result: Result

    @property
    def seed(self) -> int:
        return int(self.result.config["seed"])

    @cached_property
    def rules(self) -> RuleSet | None:
        text = self.result.rules
        return None if text is None else parse_rules(text, str(self.folder / "result.json"))


@dataclass(frozen=True)
class Collection:
    entries: list[Entry]
    missing: list[str] = field(default_factory=list)
    """A line for each cell that has no result."""
    choices: ReportChoices = field(default_factory=ReportChoices)


def collect(root: Path) -> Collection:
    if (root / MANIFEST).exists():
        return _from_sweep(root)
    found = [*root.glob("result.json")] or sorted(root.glob("[!.]*/result.json"))
    if not found:
        raise NestaError(
            f"{root} holds no runs. Name the --out folder of a sweep or a run, or a folder of runs."
        )
    results = {file.parent: _loaded(file.parent) for file in found}
    entries = [Entry(_flat(result.config), folder, result) for folder, result in results.items()]
    return Collection(_with_repeats_apart(_on_differing_axes(_with_rule_versions(entries))))


def _with_rule_versions(entries: Sequence[Entry]) -> list[Entry]:
    """Where a rule file was edited between runs, its label names the first run that played each version."""
    first_players: dict[str, list[tuple[RuleSet, str]]] = {}
    versions = {}
    for entry in entries:
        if entry.result.config.get("rules") and entry.rules:
            rules = replace(entry.rules, components={})
            known = first_players.setdefault(entry.labels["rules"], [])
            if all(rules != other for other, _ in known):
                known.append((rules, entry.folder.name))
            versions[entry.folder] = next(name for other, name in known if other == rules)

    def relabelled(entry: Entry) -> Entry:
        file = entry.labels.get("rules", "")
        if entry.folder not in versions or len(first_players[file]) == 1:
            return entry
        return replace(entry, labels=entry.labels | {"rules": f"{file} as in {versions[entry.folder]}"})

    return list(map(relabelled, entries))


def _on_differing_axes(entries: Sequence[Entry]) -> list[Entry]:
    # An option tells runs apart only among those that have its component.
    keys = dict.fromkeys(key for entry in entries for key in entry.labels)
    axes = [key for key in keys if len({entry.labels[key] for entry in entries if key in entry.labels}) > 1]
    return [
        replace(entry, labels={axis: entry.labels.get(axis, "default") for axis in axes}) for entry in entries
    ]


def _with_repeats_apart(entries: list[Entry]) -> list[Entry]:
    """Runs with equal settings and an equal seed may have had other code or files, so each gets a row."""

    def settings(entry: Entry) -> tuple[str, ...]:
        return tuple(label for axis, label in entry.labels.items() if axis != "seed")

    counts = Counter((settings(entry), entry.seed) for entry in entries)
    repeated = {labels for (labels, _), count in counts.items() if count > 1}
    if not repeated:
        return entries
    return [
        replace(
            entry, labels=entry.labels | {"run": entry.folder.name if settings(entry) in repeated else ""}
        )
        for entry in entries
    ]


def _from_sweep(root: Path) -> Collection:
    manifest = read_manifest(root)
    entries, missing = [], []
    for cell in manifest.cells:
        if (folder := root / cell.folder).exists():
            entries.append(Entry(cell.labels, folder, _loaded(folder)))
        else:
            missing.append(f"{described(cell.labels)}: {(cell.error or 'not run yet').splitlines()[0]}")
    if not entries:
        raise NestaError(f"{root}: no cell has finished. Run the sweep again. {' '.join(missing[:1])}")
    return Collection(_with_repeats_apart(entries), missing, manifest.report)


def _loaded(folder: Path) -> Result:
    result = load_result(folder)
    splits = result.splits.values()
    games = (game for split in splits for game in split.games)
    figures = (figure for game in games for figure in (game.score or 0, game.won, game.points, game.steps))
    has_settings = all(isinstance(result.config.get(key, ...), kind) for key, kind in _SETTINGS_READ.items())
    if not (has_settings and splits and all(split.games for split in splits) and all(map(isfinite, figures))):
        raise NestaError(f"{folder / 'result.json'}: settings or scores are missing. Repeat the run.")
    return result


def _flat(config: dict[str, Any]) -> dict[str, str]:
    """Settings and options in one mapping, without the options that repeat `level` and `games`."""
    repeats = {f"suite.{config['suite']}.{option}" for option in ("level", "path")}
    merged = config | config["set"]
    return {key: label_of(value) for key, value in merged.items() if key != "set" and key not in repeats}
