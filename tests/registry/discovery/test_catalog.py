import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from nesta_cli.main import main
from nesta_core.errors import NestaError
from nesta_registry import diagnose, run, show_plugin, use_plugin
from nesta_registry.discovery.catalog import catalog
from sweeping import BASE

OFFER = """
from nesta_core.hooks import Offer, hookimpl

@hookimpl
def nesta_policies():
    return [Offer("{}", "An outsider.", "{}")]
"""


@pytest.fixture
def install(own_catalog, tmp_path, monkeypatch):
    """Puts a module where Python finds it, with the metadata that an installer would write."""
    monkeypatch.syspath_prepend(tmp_path)

    def installed(name, source):
        (tmp_path / f"{name}.py").write_text(source)
        (metadata := tmp_path / f"{name}-1.0.dist-info").mkdir()
        (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (metadata / "entry_points.txt").write_text(f"[nesta]\nplugin = {name}\n")
        monkeypatch.syspath_prepend(tmp_path)
        catalog.cache_clear()

    return installed


@pytest.mark.parametrize("arguments", [["plugins", "list"], ["--help"]])
def test_listing_imports_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "nesta_cli", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"torch", "spacy", "textworld", "clingo", "transformers", "numpy", "pydantic"}


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("lacking", "import absent_library", "ModuleNotFoundError"),
        ("quitting", "raise SystemExit(3)", "SystemExit"),
        ("misspelled", OFFER.replace("nesta_policies", "nesta_policys"), "nesta_policys"),
    ],
)
def test_a_broken_plugin_is_listed_and_stops_nothing(install, name, source, cause):
    install(name, source)
    listed = CliRunner().invoke(main, ["plugins", "list"])
    working, broken = listed.stdout.split("\nbroken\n")
    assert listed.exit_code == 0 and "lookahead" in working
    assert f"({name} 1.0)" in broken and cause in broken
    assert catalog().resolve("random").built_in


def test_two_claims_to_one_name_are_both_named(install):
    install("first_rival", OFFER.format("twin", "a:A"))
    install("second_rival", OFFER.format("twin", "b:B"))
    with pytest.raises(NestaError, match="both offer the policy 'twin'") as clash:
        run(policy="twin")
    assert "first_rival" in str(clash.value) and "second_rival" in str(clash.value)
    assert str(clash.value) in str(catalog())


def test_the_doctor_reports_what_cannot_be_loaded(install, tmp_path, monkeypatch):
    monkeypatch.setenv("NESTA_CACHE", str(tmp_path / "empty cache"))
    healthy = diagnose()
    assert healthy.problems == []
    assert list(healthy.sections) == [
        "Versions",
        "Programs",
        "Devices",
        "Models and data",
        "Caches",
        "Plugins",
    ]
    assert any(state.startswith("not here") for state in healthy.sections["Models and data"].values())

    install("hollow", OFFER.format("hollow", "absent_module:Policy"))
    examined = CliRunner().invoke(main, ["doctor"])
    assert examined.exit_code == 1 and "No module named 'absent_module'" in examined.stdout


def test_a_local_file_needs_no_packaging(toy):
    assert run(BASE, {"climber.zeal": 1}).result.splits["test"].score == 1
    use_plugin(toy)
    assert catalog().files == [toy] and not catalog().clashes


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("bad.py", "def broken(:", "SyntaxError"),
        ("bare.py", "x = 1", "offers no component"),
        ("plugin.yaml", "", "not a Python file"),
    ],
)
def test_a_bad_local_file_is_refused(toy, name, source, message):
    Path(name).write_text(source)
    refused = CliRunner().invoke(main, ["run", "--plugin", name])
    assert refused.exit_code == 2 and message in refused.stderr


def test_show_gives_each_options_type_default_and_meaning():
    shown = str(show_plugin("household"))
    assert "level  easy | medium | hard  [default: hard]" in shown
    assert "closed  number, >= 0, <= 1  [default: 0.0]\n      The share of containers" in shown
    assert "ambiguous" in CliRunner().invoke(main, ["plugins", "show", "none"]).stderr
