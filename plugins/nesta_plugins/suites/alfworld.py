"""The suite `alfworld`: ALFWorld's official text games, downloaded on first use."""

import os
import zipfile
from pathlib import Path

from filelock import FileLock
from pydantic import Field

from nesta_core.component import Component
from nesta_core.errors import NestaError
from nesta_core.files import cache_folder, expanded, staged
from nesta_core.games import Game
from nesta_core.protocols import Engine
from nesta_plugins.common.downloads import download
from nesta_plugins.suites.alfworld_layout import GAME_FILE, splits_folder
from nesta_plugins.suites.layout import read_split

SPLITS = ("train", "valid_seen", "valid_unseen")
MAX_UNPACKED_BYTES = 4 << 30

_REMEDY = "With a copy of ALFWorld's data, set ALFWORLD_DATA to its folder instead."


class AlfWorld(Component):
    """Household tasks of six types. `valid_unseen` is the split that papers report."""

    class Options(Component.Options):
        url: str = Field(
            "https://github.com/alfworld/alfworld/releases/download/0.4.0/json_2.1.2_tw-pddl.zip",
            pattern="^https?://",
        )
        """Where ALFWorld's archive of game files is served. It is not used if `ALFWORLD_DATA` is set."""

    options: Options

    def splits(self, engine: Engine) -> dict[str, list[Game]]:
        root = _own_copy() or self._downloaded()
        splits = {}
        for done, split in enumerate(SPLITS):
            self.context.progress("Reading the ALFWorld games", done, len(SPLITS))
            splits[split] = read_split(root / split, engine) if (root / split).is_dir() else []
        if not any(splits.values()):
            raise NestaError(
                f"{root}: no ALFWorld games in {', '.join(SPLITS)}. Set ALFWORLD_DATA to the folder that "
                "alfworld-download filled, or unset it to have the games downloaded."
            )
        return {split: games for split, games in splits.items() if games}

    def downloads(self) -> dict[str, bool]:
        return {"the ALFWorld games": _own_copy() is not None or self._unpacked().is_dir()}

    def _unpacked(self) -> Path:
        return cache_folder("alfworld") / Path(self.options.url).stem

    def _downloaded(self) -> Path:
        folder = self._unpacked()
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                archive = Path(f"{folder}.zip")
                download(self.options.url, None, archive, what="the ALFWorld games", remedy=_REMEDY)
                _unpack(archive, folder)
                archive.unlink()
        return splits_folder(folder)


def _own_copy() -> Path | None:
    folder = os.environ.get("ALFWORLD_DATA")
    return splits_folder(expanded(Path(folder))) if folder else None


def _unpack(archive: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as contents, staged(folder) as draft:
            games = [member for member in contents.infolist() if Path(member.filename).name == GAME_FILE]
            if not games or sum(member.file_size for member in games) > MAX_UNPACKED_BYTES:
                raise zipfile.BadZipFile("it holds no games, or more than 4 GB of them")
            contents.extractall(draft, games)
    except zipfile.BadZipFile as error:
        archive.unlink()
        raise NestaError(f"{archive}: not ALFWorld's archive ({error}). Try again. {_REMEDY}") from error
