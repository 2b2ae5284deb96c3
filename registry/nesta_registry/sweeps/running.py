"""Runs the cells of a sweep that are still missing."""

import os
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from nesta_core.component import Progress, silent
from nesta_core.errors import NestaError
from nesta_registry.config.settings import Settings
from nesta_registry.config.yaml_files import read_yaml
from nesta_registry.discovery.catalog import catalog
from nesta_registry.runs.digests import content_digest
from nesta_registry.sweeps.folder import Cell, Manifest, SweepFolder
from nesta_registry.sweeps.grid import described, points, report_choices
from nesta_registry.sweeps.jobs import Job, Product, plan, validate
from nesta_registry.sweeps.workers import run_locally


@dataclass(frozen=True, repr=False)
class Sweep:
    """How a sweep ended. `report` takes it, as it would the folder."""

    folder: Path
    cells: list[Cell]
    reused: int
    """How many cells were finished already."""

    @property
    def failed(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.error]

    def __fspath__(self) -> str:
        return str(self.folder)

    def __repr__(self) -> str:
        failures = [f"Failed: {described(c.labels)}: {c.error.splitlines()[0]}" for c in self.failed]
        ran = len(self.cells) - self.reused - len(failures)
        counts = f"{ran} run, {self.reused} reused, {len(failures)} failed"
        return "\n".join([*failures, f"{len(self.cells)} cells in {self.folder}: {counts}."])


def sweep(
    definition: Path | str | Settings,
    out: Path | str,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    tensorboard: Path | str | None = None,
    progress: Progress = silent,
) -> Sweep:
    """Run a sweep file, or a mapping with its `base` and `grid`, and keep one run folder per cell in `out`.

    Cells run on `jobs` local processes (by default one per core), or on the Dask cluster at `scheduler`.
    """
    if jobs is not None and (jobs < 1 or scheduler):
        raise NestaError("--jobs counts local processes. Give 1 or more, and no --scheduler with it.")
    folder = SweepFolder(Path(out))
    logs = Path(tensorboard).expanduser().absolute() if tensorboard else None
    is_file = isinstance(definition, Path | str)
    document = read_yaml(Path(definition)) if isinstance(definition, Path | str) else definition
    progress("Validating", 0, 0)
    try:
        grid, choices = points(document), report_choices(document)
        planned = plan(grid, logs)
        finished = folder.finished()
        validate([cell for cell, job in zip(grid, planned, strict=True) if job.fingerprint not in finished])
    except NestaError as error:
        raise NestaError(f"{definition}: {error}" if is_file else error) from error

    cells = [Cell(labels=point.labels, folder=job.name) for point, job in zip(grid, planned, strict=True)]
    runs = len({job.fingerprint for job in planned})
    manifest = Manifest(report=choices, cells=cells)

    with folder.claimed():
        folder.arrange(manifest, finished)
        missing = list({job.fingerprint: job for job in planned if job.fingerprint not in finished}.values())
        done = runs - len(missing)
        with closing(_products(missing, jobs, scheduler)) as products:
            progress(f"{done} of {runs} runs done", done, runs)
            for job, product in products:
                _keep(job, product, folder, manifest)
                done += 1
                progress(f"{done} of {runs} runs done", done, runs)
    return Sweep(folder.root, cells, sum(job.fingerprint in finished for job in planned))


def _products(
    missing: Sequence[Job], jobs: int | None, scheduler: str | None
) -> Generator[tuple[Job, Product]]:
    if scheduler and missing:
        try:
            from nesta_registry.sweeps.cluster import run_on_cluster
        except ImportError as error:
            raise NestaError("--scheduler needs Dask. Install nesta with its extra 'dask'.") from error
        return run_on_cluster(missing, catalog().files, scheduler)
    return run_locally(missing, catalog().files, jobs or os.process_cpu_count() or 1)


def _keep(job: Job, product: Product, folder: SweepFolder, manifest: Manifest) -> None:
    if error := product.error or _changed_input(job):
        for cell in manifest.cells:
            if cell.folder == job.name:
                cell.error = error
        folder.save(manifest)
    else:
        folder.store(job.name, product.files)


def _changed_input(job: Job) -> str:
    for path, digest in job.digests.items():
        if not path.exists() or content_digest(path) != digest:
            return f"{path} changed while the sweep ran. Repeat the command."
    return ""
