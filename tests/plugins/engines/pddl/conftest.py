import json
import runpy
import tarfile
from itertools import count
from pathlib import Path

import pytest

from nesta_core.games import GameFile

EXAMPLE = Path(__file__).resolve().parents[4] / "examples" / "greenhouse" / "make_games.py"


@pytest.fixture
def greenhouse():
    """Makes the example's game of a seed, with some of its text replaced."""
    make = runpy.run_path(str(EXAMPLE))["game"]

    def changed(*replacements, seed=0):
        game = make(seed)
        for old, new in replacements:
            assert any(old in text for text in game.values()), old
            game = {part: text.replace(old, new) for part, text in game.items()}
        return game

    return changed


@pytest.fixture
def save(tmp_path):
    numbers = count()

    def saved(game):
        path = tmp_path / f"game {next(numbers)}.tw-pddl"
        path.write_bytes(game if isinstance(game, bytes) else json.dumps(game).encode())
        return GameFile(path, "")

    return saved


@pytest.fixture(scope="session")
def alfworld(shared_data, tmp_path_factory):
    """ALFWorld's training games in both wordings, unpacked."""
    folder = tmp_path_factory.mktemp("alfworld")
    with tarfile.open(shared_data / "alfworld.tar.xz") as archive:
        for member in archive:
            if member.isfile() and Path(member.name).parts[1] in ("train", "valid_train"):
                (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                (folder / member.name).write_bytes(archive.extractfile(member).read())
    return folder
