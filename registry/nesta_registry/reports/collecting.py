"""Finds the runs to report on: a sweep's cells, one run, or a folder of runs."""

from dataclasses import dataclass, field
from math import isfinite
from pathlib import Path
from typing import Any

from nesta_core.errors import NestaError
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
    settings = [_flat(result.config) for result in results.values()]
    # An option tells runs apart only among those that have its component.
    keys = dict.fromkeys(key for flat in settings for key in flat)
    axes = [key for key in keys if len({flat[key] for flat in settings if key in flat}) > 1]
    return Collection(
        [
            Entry({axis: flat.get(axis, "default") for axis in axes}, folder, result)
            for (folder, result), flat in zip(results.items(), settings, strict=True)
        ]
    )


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
    return Collection(entries, missing, manifest.report)


def _loaded(folder: Path) -> Result:
    result = load_result(folder)
    splits = result.splits.values()
    figures = [figure for split in splits for game in split.games for figure in (game.score, game.steps)]
    has_settings = all(isinstance(result.config.get(key, ...), kind) for key, kind in _SETTINGS_READ.items())
    if not (has_settings and splits and all(split.games for split in splits) and all(map(isfinite, figures))):
        raise NestaError(f"{folder / 'result.json'}: settings or scores are missing. Repeat the run.")
    return result


def _flat(config: dict[str, Any]) -> dict[str, str]:
    """Settings and options in one mapping, without the options that repeat `level` and `games`."""
    repeats = {f"suite.{config['suite']}.{option}" for option in ("level", "path")}
    merged = config | config["set"]
    return {key: label_of(value) for key, value in merged.items() if key != "set" and key not in repeats}
