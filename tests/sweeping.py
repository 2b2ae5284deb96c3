"""What the tests of sweeps, reports and plugins share."""

import shutil
import time
from pathlib import Path

import pytest

from nesta_registry import load_result, use_plugin
from nesta_registry.discovery.catalog import catalog
from nesta_registry.sweeps.folder import read_manifest

BASE = {"suite": "ladders", "policy": "climber", "max-steps": 8}
MIMIC = BASE | {"policy": "mimic", "ladders.train": True}


@pytest.fixture
def own_catalog():
    """The installed plugins, in a catalog that the test may add to."""
    catalog.cache_clear()
    yield catalog()
    catalog.cache_clear()


@pytest.fixture
def toy(own_catalog, tmp_path, monkeypatch):
    """Works in an empty folder, with a copy of the toy plugin in use."""
    monkeypatch.chdir(tmp_path)
    file = Path(shutil.copy(Path(__file__).with_name("toy_plugin.py"), tmp_path))
    use_plugin(file)
    return file


def outcomes(folder):
    """Each cell's labels, configuration and games: all of a sweep but its timings."""
    cells = read_manifest(Path(folder)).cells
    results = [load_result(Path(folder, cell.folder)) for cell in cells]
    return [
        (
            cell.labels,
            cell.folder,
            result.config,
            {name: split.games for name, split in result.splits.items()},
        )
        for cell, result in zip(cells, results, strict=True)
    ]


def eventually(probe, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)
    return found


def waiting_cell():
    """The ids of the process that waits at the gate, and of its parent."""
    marker = eventually(lambda: next(Path().glob("waiting-*"), None))
    return tuple(map(int, marker.name.split("-")[1:]))
