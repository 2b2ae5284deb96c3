import runpy
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

from nesta_core.errors import NestaError
from nesta_core.hooks import HOOKS
from nesta_registry import new_plugin, run

SMALL = {"level": "easy", "household.train_games": 2, "household.games": 1}


def adopt(folder, catalog, monkeypatch):
    """Offer a package's plugin through its entry point, and run the package's own test."""
    monkeypatch.syspath_prepend(folder)
    ((name, module),) = tomllib.loads((folder / "pyproject.toml").read_text())["project"]["entry-points"][
        "nesta"
    ].items()
    catalog.add(name, lambda: import_module(module))
    (test_file,) = folder.glob("tests/*.py")
    runpy.run_path(str(test_file))["test_it_conforms"]()


@pytest.mark.parametrize("kind", HOOKS)
def test_a_new_plugin_passes_its_test_and_runs(kind, own_catalog, tmp_path, monkeypatch):
    name = f"my-{kind}"
    adopt(new_plugin(name, kind, tmp_path / "new plugin"), own_catalog, monkeypatch)

    quick = {"knowledge": "supplied", "checker": "none", "episodes": 1, "max-steps": 5}
    result = run(quick, {} if kind == "suite" else SMALL, {kind: name}).result
    assert name in result.config[kind] and result.splits["test"].games


def test_the_example_passes_its_test(own_catalog, monkeypatch):
    adopt(Path(__file__).parents[3] / "examples/bandit", own_catalog, monkeypatch)
    assert not own_catalog.find("policy", "bandit").built_in


@pytest.mark.parametrize(
    ("name", "kind", "message"),
    [
        ("../up", "policy", "no valid name"),
        ("fine", "polcy", "Did you mean 'policy'"),
        ("random", "policy", "exists already"),
        ("core", "policy", "exists already"),
        ("taken", "policy", "not an empty folder"),
    ],
)
def test_a_bad_request_writes_nothing(name, kind, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("taken/work").mkdir(parents=True)
    with pytest.raises(NestaError, match=message):
        new_plugin(name, kind)
    assert sorted(Path().rglob("*")) == [Path("taken"), Path("taken/work")]
