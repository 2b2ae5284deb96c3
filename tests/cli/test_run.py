"""`nesta run` against its contract."""

import json
import os
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from nesta_cli.main import main
from nesta_registry import Config, build
from nesta_registry.sweeps.grid import label_of

SMALL = ["--level", "medium", "--set", "household.games=3"]
HEAVY = ("torch", "spacy", "textworld", "clingo", "transformers", "numpy")


def nesta(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def outcome(result):
    """What a seed fixes."""
    games = {name: split["games"] for name, split in result["splits"].items()}
    return result["rules"], games


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("runs") / "first"
    done = nesta("run", "--parser", "amr", "--learner", "lnn", "--pruner", "lookahead", *SMALL, "--out", out)
    assert done.exit_code == 0
    assert "Rules, by priority" in done.stdout
    assert "Knowledge: supplied, similarity" in done.stdout
    return out


@pytest.fixture(scope="module")
def result(folder):
    return json.loads((folder / "result.json").read_text())


def test_the_result_has_the_promised_fields(folder, result):
    assert result["rules"] == (folder / "rules.lp").read_text()
    assert "%! parser amr" in result["rules"]
    assert result["config"]["set"]["suite.household.train_games"] == 5
    assert result["device"] == "cpu"
    assert min(result["train"][key] for key in ("episodes", "steps", "replay_steps", "seconds")) > 0
    assert {"nesta", "textworld", "torch"} <= result["versions"].keys()
    for split in result["splits"].values():
        assert split["steps"] == pytest.approx(sum(game["steps"] for game in split["games"]) / 3)
        assert all(game["optimal_steps"] <= game["steps"] for game in split["games"])


def test_another_process_gives_the_same_result(result, tmp_path):
    command = [sys.executable, "-m", "nesta_cli", "run", *SMALL, "--json", "--out", tmp_path / "again"]
    printed = json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": "12345"}))
    assert printed == json.loads((tmp_path / "again" / "result.json").read_text())
    assert outcome(printed) == outcome(result)
    assert printed["train"]["curve"] == result["train"]["curve"]


def test_the_printed_rules_play_the_same_again(folder, result, tmp_path):
    done = nesta("run", *SMALL, "--rules", folder / "rules.lp", "--json", "--out", tmp_path / "replayed")
    replayed = json.loads(done.stdout)
    assert outcome(replayed) == outcome(result)
    assert replayed["train"]["steps"] == 0


def test_pinned_clauses_stay_and_the_rest_is_learned(tmp_path):
    (tmp_path / "pin.lp").write_text("take(X,Y) :- not atlocation(X,Y).")
    done = nesta("run", *SMALL, "--pin", tmp_path / "pin.lp", "--json", "--out", tmp_path / "pinned")
    result = json.loads(done.stdout)
    assert "take(X,Y) :- not atlocation(X,Y)." in result["rules"]
    assert "put(X,Y) :- " in result["rules"]
    assert result["splits"]["test"]["score"] == 1


def test_a_misspelt_predicate_in_a_pinned_clause_is_a_fault(tmp_path):
    (tmp_path / "pin.lp").write_text("%! predicates wet/1\ntake(X,Y) :- not atlocaton(X,Y), not wet(X).")
    flags = ["--level", "easy", "--episodes", 1, "--pin", tmp_path / "pin.lp"]
    printed = nesta("run", *flags, "--out", tmp_path / "pinned").stdout
    assert "Unknown predicate atlocaton/2" in printed
    assert "Unknown predicate wet/1" not in printed


def test_given_rules_are_saved_with_the_components_that_played_them(tmp_path):
    (tmp_path / "mine.lp").write_text("%! knowledge supplied\nput(X,Y) :- atlocation(X,Y).\ntake(X).")
    flags = ["run", *SMALL, "--max-steps", 10, "--json"]
    first = nesta(*flags, "--rules", tmp_path / "mine.lp", "--knowledge", "none", "--out", tmp_path / "first")
    again = nesta(*flags, "--rules", tmp_path / "first" / "rules.lp", "--out", tmp_path / "again")
    assert outcome(json.loads(again.stdout)) == outcome(json.loads(first.stdout))


def test_a_lost_episode_counts_as_max_steps(tmp_path):
    done = nesta("run", *SMALL, "--policy", "random", "--max-steps", 2, "--json", "--out", tmp_path / "lost")
    result = json.loads(done.stdout)
    assert (result["rules"], result["splits"]["test"]["steps"]) == (None, 2)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--learner", "lmn"], "lnn"),
        (["--set", "lnn.discont=0.5"], "discount"),
        (["--max-steps", "0"], "max-steps"),
        (["--games", "nowhere"], "nowhere"),
    ],
)
def test_wrong_use_exits_with_2_and_a_short_message(flags, message, tmp_path):
    done = nesta("run", *flags, "--out", tmp_path / "never")
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr
    assert not (tmp_path / "never").exists()


@pytest.mark.parametrize("arguments", [["--help"], ["plugins", "list"]])
def test_listing_imports_nothing_heavy(arguments):
    program = (
        f"import sys; from nesta_cli.main import main; main({arguments}, standalone_mode=False);"
        f"print([name for name in {HEAVY} if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).endswith("[]\n")


def test_the_help_gives_the_defaults_that_a_run_has():
    command = main.get_command(None, "run")
    stated = {
        option.opts[0].removeprefix("--"): default[1]
        for option in command.params
        if (default := re.search(r"\[default: ([\w,]+)\]", option.help))
    }
    settings = Config().settings() | {"level": build("suite", Config().suite).options.level}
    assert {"parser", "knowledge", "level", "max-steps"} <= stated.keys()
    assert stated == {flag: label_of(settings[flag]) for flag in stated}
