"""A finished run, and the folder that stores it."""

import json
import shutil
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

import yaml
from pydantic import ValidationError

from nesta_core.episodes import Episode
from nesta_core.errors import NestaError
from nesta_core.files import read_text, staged, unwritable
from nesta_core.protocols import Persistent
from nesta_registry.runs.migration import from_format_1
from nesta_registry.runs.results import FORMAT, Result
from nesta_registry.runs.summary import summary
from nesta_registry.runs.transcripts import Transcript, transcript_line

MAX_RESULT_MEGABYTES = 256
MAX_TRANSCRIPT_MEGABYTES = 2048
TRANSCRIPTS = "transcripts.jsonl"
_DRAFT = ".draft"


@dataclass(frozen=True, repr=False)
class Run:
    """Printing it gives the rules and scores, as `nesta run` does."""

    result: Result
    episodes: dict[str, list[Episode]]
    """The evaluation episodes, by split."""
    policy: object = None
    """The trained policy, unless the run was loaded from a folder."""

    def __repr__(self) -> str:
        return summary(self.result)

    def save(self, folder: Path | str) -> None:
        """Write a new run folder. It appears whole or not at all."""
        with new_folder(Path(folder)) as draft:
            files = {
                "result.json": self.result.model_dump_json(indent=2) + "\n",
                "config.yaml": yaml.safe_dump(self.result.config, sort_keys=False, allow_unicode=True),
                "rules.lp": self.result.rules,
            }
            for name, text in files.items():
                if text is not None:
                    (draft / name).write_text(text, encoding="utf-8")
            with (draft / TRANSCRIPTS).open("wb") as file:
                for split, episodes in self.episodes.items():
                    file.writelines(transcript_line(split, episode) for episode in episodes)
            if isinstance(self.policy, Persistent):
                self.policy.save(draft)


class UnsavedError(NestaError):
    """A run finished, and its folder could not be written. `run.save` can try another."""

    def __init__(self, message: str, run: Run) -> None:
        super().__init__(message)
        self.run = run


def require_free(folder: Path) -> None:
    """Refuse a place that holds anything or takes no file, before any work is done."""
    try:
        if (folder / _DRAFT).is_dir():
            raise NestaError(
                f"{folder} holds an unfinished run. Unless that is still going, delete {folder / _DRAFT}."
            )
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise NestaError(f"{folder} already exists and is not an empty folder. Choose another --out.")
    except OSError as error:
        raise unwritable(folder, error) from error
    require_writable(folder)


def require_writable(target: Path) -> None:
    """Refuse a file or folder that could not be written."""
    try:
        with suppress(FileNotFoundError, NotADirectoryError):
            target.stat()  # `exists` hides other faults, such as a name that is too long.
        places = [target] if target.is_dir() else target.resolve().parents
        nearest = next(place for place in places if place.exists())
        if not nearest.is_dir():
            raise NestaError(f"{target} cannot be made, as part of its path is a file. Choose another place.")
        TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise unwritable(target, error) from error


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """Yield an empty draft, whose files become those of a free folder once they are all written."""
    require_free(folder)
    if not folder.exists():
        with staged(folder.resolve()) as draft:
            draft.mkdir()
            yield draft
        return
    # A folder that exists may be a mount point or a shell's working folder, so it is filled, not replaced.
    draft = folder / _DRAFT
    try:
        draft.mkdir()  # Fails if another run is saving here.
        try:
            yield draft
            for path in sorted(draft.iterdir(), key=lambda path: path.name == "result.json"):
                path.rename(folder / path.name)
        finally:
            shutil.rmtree(draft)
    except OSError as error:
        raise unwritable(folder, error) from error


def load_result(folder: Path | str) -> Result:
    """The result in a run folder, in the current format."""
    path = Path(folder) / "result.json"
    if not path.exists():
        raise NestaError(f"{folder} is not a run folder: it has no result.json. Name one that a run wrote.")
    try:
        document = json.loads(read_text(path, MAX_RESULT_MEGABYTES))
        found = document.get("format") if isinstance(document, dict) else None
        if isinstance(found, int) and found > FORMAT:
            raise NestaError(f"{path}: format {found} is newer than this nesta. Upgrade nesta.")
        if found == 1:
            endings = read_transcripts(Path(folder), lambda line: (line.split, line.ending()))
            document = from_format_1(document, endings.values())
        return Result.model_validate(document)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise _damaged(f"{path}", error) from error


def load_run(folder: Path | str) -> Run:
    """A run folder's result and episodes."""
    result = load_result(folder)
    episodes: dict[str, list[Episode]] = {split: [] for split in result.splits}
    read_transcripts(Path(folder), lambda line: episodes[line.split].append(line.episode()))
    for split, scores in result.splits.items():
        if len(episodes[split]) < len(scores.games):
            missing = ValueError(f"episodes of the split {split} are missing")
            raise _damaged(f"{Path(folder) / TRANSCRIPTS}", missing)
    return Run(result, episodes)


def load_transcripts(
    folder: Path | str, result: Result, games: Container[tuple[str, str]] | None = None
) -> list[Transcript]:
    """A run folder's episodes, not yet rebuilt. `games` picks some by split and name, and spares the rest."""
    # The file has the episodes in the result's order.
    order = [
        (name, game.name)
        for name, split in result.splits.items()
        for game in split.games
        for _ in game.endings
    ]
    wanted = {index: key for index, key in enumerate(order) if games is None or key in games}
    found = list(read_transcripts(Path(folder), lambda line: line, wanted).values())
    if [(line.split, line.game) for line in found] != list(wanted.values()):
        raise _damaged(f"{Path(folder) / TRANSCRIPTS}", ValueError("episodes are missing"))
    return found


def read_transcripts[Read](
    folder: Path, read: Callable[[Transcript], Read], indices: Container[int] | None = None
) -> dict[int, Read]:
    """What `read` makes of each transcript in a run folder, or of those at `indices`, by line number."""
    path = folder / TRANSCRIPTS
    lines = enumerate(read_text(path, MAX_TRANSCRIPT_MEGABYTES).split("\n"), start=1)
    found = {}
    for index, (number, line) in enumerate((number, line) for number, line in lines if line.strip()):
        try:
            if indices is None or index in indices:
                found[number] = read(Transcript.model_validate_json(line))
        except (ValueError, LookupError, AttributeError) as error:
            raise _damaged(f"{path}:{number}", error) from error
    return found


def _damaged(place: str, error: Exception) -> NestaError:
    cause = str(error)
    if isinstance(error, ValidationError):
        fault = error.errors()[0]
        cause = f"{'.'.join(map(str, fault['loc']))} {fault['msg']}".strip()
    return NestaError(f"{place}: damaged or not nesta's ({cause}). Restore the file, or repeat the run.")
