"""`nesta rules check`, `nesta explain` and `nesta play`, on one small run."""

import json

import pytest
from click.testing import CliRunner

from nesta_cli.main import main
from nesta_registry import load_run, run

RULES = """\
put(X,Y) :- carry(X), atlocation(X,Y), not tried(X,Y).     %! priority 3
insert(X,Y) :- carry(X), atlocation(X,Y), not tried(X,Y).  %! priority 3
take(X) :- not rewarded(X).                                %! priority 2
take(X,Y) :- not rewarded(X).                              %! priority 2
open(X) :- not tried(X).                                   %! priority 1
"""
GAMES = {"level": "easy", "knowledge": "supplied", "set": ["household.games=2"]}
FLAGS = ["--level", "easy", "--knowledge", "supplied", "--set", "household.games=2"]


def nesta(*arguments, typed=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=typed, catch_exceptions=False)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("my runs")
    (root / "mine.lp").write_text(RULES)
    run(GAMES, rules=root / "mine.lp", out=root / "run")
    return root / "run"


@pytest.fixture(scope="module")
def episode(folder):
    return load_run(folder).episodes["valid"][0]


def test_sound_rules_pass_with_and_without_games(folder):
    alone, played = (nesta("rules", "check", folder / "rules.lp", *flags) for flags in ([], FLAGS))
    assert (alone.exit_code, played.exit_code) == (0, 0)
    assert "No games were played" in alone.stdout
    assert "passed [agreement, observed]" in played.stdout
    assert "Played test: score 1.00" in played.stdout


def test_faults_exit_1_with_their_lines(tmp_path):
    (tmp_path / "bad.lp").write_text("go(X) :- direction(X).\n#script (python)\nopen('ran', 'w')\n#end.")
    result = nesta("rules", "check", tmp_path / "bad.lp")
    assert result.exit_code == 1
    assert "bad.lp:2: fault [refused, proved] #script is refused" in result.stdout
    findings = json.loads(nesta("rules", "check", tmp_path / "bad.lp", "--json").stdout)["findings"]
    assert [finding["line"] for finding in findings] == [2]


@pytest.mark.parametrize(
    ("name", "words"), [("missing.lp", "No such file"), ("binary.lp", "UTF-8"), ("", "directory")]
)
def test_an_unreadable_file_exits_2(name, words, tmp_path):
    (tmp_path / "binary.lp").write_bytes(b"\x81")
    result = nesta("rules", "check", tmp_path / name)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_explain_lists_the_steps(folder, episode):
    lines = nesta("explain", folder).stdout.splitlines()
    assert lines[0].startswith(f"{episode.game}: won after")
    assert all(step.command.text in line for step, line in zip(episode.steps, lines[1:], strict=True))


def test_explain_gives_a_step_s_text_facts_and_clause(folder):
    played = next(e for split in load_run(folder).episodes.values() for e in split if len(e.steps) > 1)
    which = ["--game", played.game, "--step", len(played.steps)]
    explanation = json.loads(nesta("explain", folder, *which, "--json").stdout)
    last = played.steps[-1]
    taken = next(n for n, step in enumerate(played.steps, start=1) if step.command.verb == "take")
    origins = {
        (fact["predicate"], *fact["args"]): (fact["source"], fact["step"]) for fact in explanation["facts"]
    }
    assert origins["carry", last.command.args[0]] == ("text", taken)
    assert origins["atlocation", *last.command.args] == ("knowledge", 0)
    chosen = explanation["reasons"]["chosen"]
    assert (chosen["clause"], chosen["fires"]) == (last.choice.notes["clause"], True)
    assert chosen["clause"] in (folder / "rules.lp").read_text().splitlines()[chosen["line"] - 1]
    text = nesta("explain", folder, *which).stdout
    assert last.situation.observation.inventory.strip() in text
    assert f"Chosen: {last.command.text}" in text
    assert "Runner-up: " in text


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--step", "0"], "Choose from 1 to"),
        (["--split", "tset"], "Did you mean 'test'?"),
        (["--game", "99"], "Or give 1 to 2"),
        (["--game", ""], "fits several games"),
        (["--episode", "2"], "no episode 2"),
    ],
)
def test_explain_refuses_what_is_not_there(folder, flags, words):
    result = nesta("explain", folder, *flags)
    assert result.exit_code == 2
    assert words in result.stderr


def test_a_policy_without_rules_can_be_explained_and_played(tmp_path):
    run(GAMES, policy="random", max_steps=2, out=tmp_path / "run")
    assert "plays no rules" in nesta("explain", tmp_path / "run", "--step", "1").stdout
    assert "plays no rules" in nesta("play", tmp_path / "run", typed="\n").stdout


def test_following_every_suggestion_repeats_the_run(folder, episode):
    shown = nesta("play", folder, typed="\n" * 50).stdout
    suggested = [line.removeprefix("Agent: ") for line in shown.splitlines() if line.startswith("Agent: ")]
    assert suggested == [step.command.text for step in episode.steps]
    assert "  By line " in shown
    assert f"{episode.game}: won after" in shown


def test_a_player_may_type_commands_and_ask(folder):
    result = nesta("play", "--rules", folder / "rules.lp", *FLAGS, typed="?\nwhy\nlok\n  LOOK \nquit\n")
    assert result.exit_code == 0
    assert "\n  look\n" in result.stdout
    assert "Chosen: " in result.stdout
    assert "'lok' is not admissible here. Did you mean 'look'?" in result.stdout
    assert "unfinished after 1 step," in result.stdout


def test_with_no_rules_given_the_agent_is_trained_first():
    assert "  By line " in nesta("play", *FLAGS, typed="quit\n").stdout
