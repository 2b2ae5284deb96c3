"""A sweep's folder: one run folder per cell, and `sweep.json`, which lists the cells of the current grid."""

import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field

from nesta_core.errors import NestaError
from nesta_core.files import read_text, staged, write_text
from nesta_registry.runs.folder import load_result, require_free
from nesta_registry.sweeps.grid import ReportChoices

FORMAT = 1
MANIFEST = "sweep.json"
MAX_MANIFEST_MEGABYTES = 64
_EARLIER = "earlier"
_LOCK = ".lock"
_CELL = re.compile(r"[\w=,+-][\w=,.+-]*\.([0-9a-f]{16})")
_DRAFT = re.compile(r"\.[0-9a-f]{12}\..+")


class Cell(BaseModel):
    labels: dict[str, str]
    """Its label on each axis of the grid."""
    folder: str = Field(pattern=f"^{_CELL.pattern}$")
    error: str = ""
    """Why it failed when it was last tried."""


class Manifest(BaseModel):
    format: int = FORMAT
    report: ReportChoices = ReportChoices()
    cells: list[Cell]


def read_manifest(root: Path) -> Manifest:
    path = root / MANIFEST
    try:
        manifest = Manifest.model_validate_json(read_text(path, MAX_MANIFEST_MEGABYTES))
    except ValueError as error:
        raise NestaError(f"{path}: damaged or not nesta's. Repeat the sweep; it keeps its cells.") from error
    if manifest.format != FORMAT:
        raise NestaError(f"{path}: format {manifest.format} is newer than this nesta. Upgrade nesta.")
    return manifest


class SweepFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        ours = root.is_dir() and ((root / MANIFEST).exists() or (root / _LOCK).exists())
        if not ours:
            require_free(root)

    def finished(self) -> dict[str, Path]:
        """The sound run folders, by fingerprint."""
        return {fingerprint: path for fingerprint, path in self._cells() if _is_sound(path)}

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Keep other sweeps out. The system frees the lock if this process is killed."""
        lock = FileLock(self.root / _LOCK, blocking=False)
        try:
            lock.acquire()
        except Timeout as error:
            raise NestaError(f"{self.root}: another sweep is at work here. Choose another --out.") from error
        except OSError as error:
            raise NestaError(f"{self.root}: {error.strerror}. Choose another --out.") from error
        try:
            yield
        finally:
            lock.release()

    def arrange(self, manifest: Manifest, finished: Mapping[str, Path]) -> None:
        """Put the grid's finished cells in their places, and every other run under `earlier`."""
        self.save(manifest)
        places = {cell.folder.rpartition(".")[2]: self.root / cell.folder for cell in manifest.cells}
        for fingerprint, path in self._cells():
            place = places.get(fingerprint) if finished.get(fingerprint) == path else None
            if place is None and path.parent == self.root:
                place = self.root / _EARLIER / path.name
                place.parent.mkdir(exist_ok=True)
                shutil.rmtree(place, ignore_errors=True)  # At most a damaged copy of the same cell.
            if place and place != path:
                path.rename(place)
        for draft in self.root.iterdir():
            if _DRAFT.fullmatch(draft.name):
                shutil.rmtree(draft, ignore_errors=True)

    def save(self, manifest: Manifest) -> None:
        write_text(self.root / MANIFEST, manifest.model_dump_json(indent=2) + "\n")

    def store(self, name: str, files: Mapping[str, bytes]) -> None:
        with staged(self.root / name) as draft:
            for file, content in files.items():
                (draft / file).parent.mkdir(parents=True, exist_ok=True)
                (draft / file).write_bytes(content)

    def _cells(self) -> list[tuple[str, Path]]:
        paths = [*sorted(self.root.glob(f"{_EARLIER}/*")), *sorted(self.root.glob("*"))]
        return [(match[1], path) for path in paths if (match := _CELL.fullmatch(path.name))]


def folder_name(labels: Mapping[str, str], fingerprint: str) -> str:
    words = ",".join(f"{axis}={label[-40:]}" for axis, label in labels.items())
    return f"{re.sub(r'[^A-Za-z0-9=,.+_]+', '-', words)[:150].lstrip('.-') or 'cell'}.{fingerprint}"


def _is_sound(folder: Path) -> bool:
    try:
        result = load_result(folder)
        with (folder / "transcripts.jsonl").open("rb") as transcripts:
            episodes = sum(line.endswith(b"\n") for line in transcripts)
    except NestaError, OSError:
        return False
    games = sum(len(split.games) for split in result.splits.values())
    has_rules = result.rules is None or (folder / "rules.lp").is_file()
    return has_rules and episodes == games * result.config.get("eval-episodes", 1)
