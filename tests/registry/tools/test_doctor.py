"""`nesta doctor`."""

import pytest
from click.testing import CliRunner

from nesta_cli.main import main
from nesta_plugins.parsers.english import MODEL
from nesta_registry import diagnose


@pytest.fixture
def cache(toy, tmp_path, monkeypatch):
    monkeypatch.setenv("NESTA_CACHE", str(tmp_path / "my cäche"))
    return tmp_path / "my cäche"


def test_an_empty_cache_is_no_problem_and_nothing_is_downloaded(cache):
    done = CliRunner().invoke(main, ["doctor"])
    assert done.exit_code == 0
    for part in ("textworld", "cpu", str(cache), f"{MODEL}  ", "not here", "policy.climber", "No problems"):
        assert part in done.stdout
    assert not [path for path in cache.rglob("*") if path.is_file()]


def test_it_shows_what_the_cache_holds(cache):
    (cache / "models" / MODEL).mkdir(parents=True)
    (cache / "models" / MODEL / "config.cfg").write_bytes(bytes(2000))
    sections = diagnose().sections
    assert sections["Models and data"][MODEL] == "here (for amr, spacy)"
    assert sections["Caches"]["models"] == "2.0 kB in 1 file"


def test_a_cache_that_cannot_be_made_is_one_problem(cache):
    cache.write_text("a file")
    done = CliRunner().invoke(main, ["doctor"])
    assert done.exit_code == 1
    assert done.stdout.count("Set NESTA_CACHE to a writable folder") == 1
