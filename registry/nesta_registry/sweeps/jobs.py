"""A cell as work to be done: what identifies it, how it is validated, and how it is run."""

import hashlib
import json
import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nesta_core.errors import NestaError
from nesta_registry.runs.demonstrations import find_demonstrations
from nesta_registry.runs.digests import content_digest
from nesta_registry.runs.experiment import Experiment
from nesta_registry.runs.running import run
from nesta_registry.runs.source_code import sources, versions
from nesta_registry.sweeps.folder import folder_name
from nesta_registry.sweeps.grid import Point, described
from nesta_registry.sweeps.inputs import input_paths


@dataclass(frozen=True)
class Job:
    fingerprint: str
    """Equal for two cells only if they must give the same result."""
    settings: dict[str, Any]
    inputs: dict[str, Path]
    """The file or folder that each setting or option names."""
    digests: dict[Path, str]
    """What each input and each package of source code held when the sweep began."""
    name: str
    """The name of the run folder."""
    tensorboard: Path | None


@dataclass(frozen=True)
class Product:
    """The files of a run folder, or why there are none."""

    files: dict[str, bytes] = field(default_factory=dict)
    error: str = ""


def plan(cells: Sequence[Point], tensorboard: Path | None = None) -> list[Job]:
    """A job for each cell. Cells with one fingerprint are one run, and share a folder."""
    digest = cache(content_digest)
    names: dict[str, str] = {}
    jobs = []
    for cell in cells:
        try:
            inputs, code = input_paths(cell.config), sources(cell.config)
            digests = {path: digest(path) for path in (*inputs.values(), *code.values())}
        except NestaError as error:
            raise NestaError(f"Cell {described(cell.labels)}: {error}") from error
        settings = cell.config.model_dump(mode="json", by_alias=True, exclude_unset=True)
        contents = {key: digests[path] for key, path in (inputs | code).items()}
        identity = json.dumps([versions(), _overridden(settings, contents)], sort_keys=True)
        fingerprint = hashlib.sha256(identity.encode()).hexdigest()[:16]
        name = names.setdefault(fingerprint, folder_name(cell.labels, fingerprint))
        jobs.append(Job(fingerprint, settings, inputs, digests, name, tensorboard))
    return jobs


def validate(cells: Sequence[Point]) -> None:
    """Refuse what a run would refuse as it starts. Cells that differ by seed alone are checked once."""
    distinct = {cell.config.model_dump_json(exclude={"seed"}): cell for cell in reversed(cells)}
    for cell in reversed(distinct.values()):
        try:
            experiment = Experiment(cell.config)
            for kind in ("suite", "engine", *(("pruner", "learner") if experiment.learns else ())):
                experiment.composition.component(kind)
            # A folder's games are read now. Other suites' would have to be made or fetched first.
            if cell.config.games and experiment.evaluated_splits() and experiment.learns:
                experiment.training_games()
                if cell.config.demonstrations:
                    find_demonstrations(cell.config.demonstrations, experiment.composition.splits)
        except NestaError as error:
            raise NestaError(f"Cell {described(cell.labels)}: {error}") from error


def execute(job: Job, copies: Mapping[Path, Path]) -> Product:
    """Run a cell. `copies` says where its inputs lie on this machine, if not where the settings say."""
    moved = {key: path for key, path in job.inputs.items() if path in copies}
    try:
        settings = _overridden(job.settings, {key: str(copies[path]) for key, path in moved.items()})
        finished = run(settings, name=job.name, tensorboard=job.tensorboard)
        originals = {str(copies[path]): str(path) for path in moved.values()}
        result = finished.result.model_copy(update={"config": _restored(finished.result.config, originals)})
        with TemporaryDirectory() as scratch:
            folder = Path(scratch, "run")
            replace(finished, result=result).save(folder)
            files = (path for path in folder.rglob("*") if path.is_file())
            return Product({path.relative_to(folder).as_posix(): path.read_bytes() for path in files})
    except NestaError as error:
        return Product(error=str(error))
    except Exception as error:
        return Product(error=f"{type(error).__name__}: {error}\n{traceback.format_exc()}")


def _overridden(settings: dict[str, Any], values: Mapping[str, str]) -> dict[str, Any]:
    options = {key: value for key, value in values.items() if "." in key}
    plain = {key: value for key, value in values.items() if "." not in key}
    return settings | plain | {"set": settings.get("set", {}) | options}


def _restored(value: Any, originals: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _restored(item, originals) for key, item in value.items()}
    return originals.get(value, value) if isinstance(value, str) else value
