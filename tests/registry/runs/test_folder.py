"""Run folders: what they hold, and what faults can do to them."""

import json
import math
import resource
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from nesta_cli.main import main
from nesta_core.errors import NestaError
from nesta_registry import Config, Experiment, explain, load_result, load_run, run, use_plugin
from nesta_registry.runs.folder import UnsavedError
from sweeping import BASE, MIMIC, waiting_cell

SMALL = {"level": "easy", "household.games": 1, "household.train_games": 2}
TOY = ["run", "--plugin", "toy_plugin.py", "--suite", "ladders", "--policy", "climber"]
COMMAND = [sys.executable, "-B", "-m", "nesta_cli", *TOY]


def outcome(result):
    games = {name: split.games for name, split in result.splits.items()}
    return result.config, result.rules, result.train.curve, games


def names(folder="."):
    return {path.name for path in Path(folder).iterdir()} - {"toy_plugin.py", "__pycache__"}


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my rüns") / "first"
    return folder, run(SMALL, knowledge="supplied", seed=3, out=folder)


@pytest.fixture
def copy(learned, tmp_path):
    return Path(shutil.copytree(learned[0], tmp_path / "copy"))


def test_a_run_reads_back_whole(learned):
    folder, finished = learned
    loaded = load_run(folder)
    assert loaded.result == finished.result
    assert str(loaded).startswith("Rules, by priority")
    assert explain(loaded, 2) == explain(finished, 2)


def test_a_wandering_episode_reads_back_step_for_step(tmp_path):
    (tmp_path / "wander.lp").write_text("%! choice sample\ncommand(C).\nput(X,Y) :- atlocation(X,Y).")
    played = run(
        SMALL, level="hard", knowledge="supplied", rules=tmp_path / "wander.lp", out=tmp_path / "run"
    ).episodes["valid"][0]
    read = load_run(tmp_path / "run").episodes["valid"][0]
    assert [replace(situation, graphs=()) for situation in played.situations] == list(read.situations)
    assert any(situation.repeats for situation in read.situations)


def test_its_config_repeats_a_run(learned):
    folder, finished = learned
    assert outcome(run(folder / "config.yaml").result) == outcome(finished.result)


def test_its_config_repeats_a_preset_on_a_folder_of_games(tmp_path):
    run(SMALL, {"household.export": tmp_path / "my gämes"}, policy="random", max_steps=1)
    first = run(games=tmp_path / "my gämes", preset="paper", episodes=3, max_steps=9, out=tmp_path / "run")
    assert outcome(run(tmp_path / "run" / "config.yaml").result) == outcome(first.result)


def test_a_game_in_train_and_test_is_refused_even_if_saved_otherwise(tmp_path):
    run(SMALL, {"household.export": tmp_path}, policy="random", max_steps=1)
    game = json.loads(next(tmp_path.glob("train/*.json")).read_text())
    (tmp_path / "test" / "again.json").write_text(json.dumps(game, indent=2))
    with pytest.raises(NestaError, match="test/again is the same game as train/"):
        run(games=tmp_path, policy="random")


def test_files_saved_on_windows_read_the_same(learned, copy):
    for file in copy.iterdir():
        file.write_text(file.read_text() + "\n", encoding="utf-8-sig", newline="\r\n")
    assert explain(copy, 2) == explain(learned[0], 2)


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("result.json", lambda text: "", "result.json: damaged"),
        ("result.json", lambda text: "[]", "result.json: damaged"),
        ("result.json", lambda text: "[" * 100_000, "result.json: damaged"),
        ("result.json", lambda text: text.replace('"format": 2', '"format": 3'), "Upgrade nesta"),
        ("transcripts.jsonl", lambda text: text[:-20], "transcripts.jsonl:2: damaged"),
        ("transcripts.jsonl", lambda text: text.splitlines()[0], "the split test are missing"),
    ],
)
def test_a_damaged_file_is_named(copy, name, damage, message):
    (copy / name).write_text(damage((copy / name).read_text()))
    with pytest.raises(NestaError, match=message):
        load_run(copy)


@given(name=st.sampled_from(["result.json", "transcripts.jsonl"]), data=st.data())
def test_any_lost_stretch_gives_a_run_or_a_clear_error(learned, tmp_path_factory, name, data):
    folder = Path(shutil.copytree(learned[0], tmp_path_factory.mktemp("cut") / "run"))
    content = (folder / name).read_bytes()
    start = data.draw(st.integers(0, len(content)))
    (folder / name).write_bytes(content[:start] + content[start + data.draw(st.integers(1, 50)) :])
    try:
        assert len(load_run(folder).episodes) == 2
    except NestaError as error:
        assert str(error).startswith(str(folder))


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("used", "already exists"),
        ("used/notes.txt", "already exists"),
        ("used/notes.txt/run", "part of its path is a file"),
        pytest.param("x" * 300, "cannot write", id="long name"),
    ],
)
def test_a_place_that_is_not_free_is_refused_before_any_work(toy, out, message):
    Path("used").mkdir()
    Path("used/notes.txt").write_text("mine")
    done = CliRunner().invoke(main, [*TOY, "--set", "climber.raises_on=0", "--out", out])
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr
    assert Path("used/notes.txt").read_text() == "mine"


def test_an_empty_folder_is_filled_and_not_replaced(toy, monkeypatch):
    Path("here").mkdir()
    monkeypatch.chdir("here")
    run(BASE, out=".")
    assert names() == {"config.yaml", "result.json", "transcripts.jsonl"}


def test_a_run_that_loses_its_folder_to_another_is_handed_back(toy):
    def rival(*_):
        if not Path("out").exists():
            run(BASE, seed=1, out="out")

    with pytest.raises(UnsavedError, match="already exists") as caught:
        run(BASE, out="out", progress=rival)
    caught.value.run.save("elsewhere")
    assert [load_result(folder).config["seed"] for folder in ("out", "elsewhere")] == [1, 0]


@pytest.mark.parametrize("out", ["new", "empty"])
def test_a_full_disk_leaves_no_files_and_the_result_is_still_printed(toy, out):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    Path("empty").mkdir()
    command = [*COMMAND, "--json", "--out", out]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=limit_files)
    assert done.returncode == 2
    assert done.stderr.endswith("Free some space in that place, or choose another.\n")
    assert json.loads(done.stdout)["splits"]["test"]["score"] == 1
    assert (names(), names("empty")) == ({"empty"}, set())


def test_a_killed_run_leaves_its_folder_free(toy, monkeypatch):
    monkeypatch.setenv("TOY_GATE", str(Path("gate").resolve()))
    Path("gate").touch()
    with subprocess.Popen([*COMMAND, "--seed", "2", "--out", "out"]) as process:
        try:
            waiting_cell()
        finally:
            process.send_signal(signal.SIGKILL)
    Path("gate").unlink()
    assert run(BASE, seed=2, out="out").result == load_result("out")


def test_an_error_of_the_system_is_short(toy, monkeypatch):
    def fail(*_):
        raise PermissionError(13, "Permission denied", "somewhere")

    monkeypatch.setattr("nesta_registry.runs.running.require_free", fail)
    done = CliRunner().invoke(main, TOY)
    assert done.exit_code == 2
    assert "somewhere: Permission denied" in done.stderr


def test_a_plugin_s_own_missing_file_keeps_its_traceback(toy):
    done = CliRunner().invoke(main, [*TOY, "--set", "ladders.heights=absent.txt"])
    assert isinstance(done.exception, FileNotFoundError)


def test_numpy_values_in_notes_and_losses_are_stored_as_numbers(toy):
    run(MIMIC, out="out")
    stored = load_run("out")
    notes = stored.episodes["test"][0].steps[0].choice.notes
    assert notes == {"value": 0.5, "visits": [0, 1], "by": {"1": True}, "set": [1], "other": "Ellipsis"}
    assert stored.result.train.losses == [1, 0.5]


def test_a_game_with_no_maximum_has_points_and_wins_and_no_score(toy):
    run(BASE, {"ladders.endless": True, "climber.zeal": 1}, max_steps=3, out="out")
    stored = load_run("out")
    split = stored.result.splits["test"]
    assert (split.score, split.won, split.points) == (None, 0.5, 2.75)
    assert [game.endings for game in split.games] == [["won"], ["won"], ["step limit"], ["step limit"]]
    assert stored.episodes["test"][0].max_score == math.inf
    assert str(stored).splitlines()[1].split() == ["test", "4", "-", "2.8", "0.50", "2.8", "-"]


def test_scores_on_training_games_are_called_that(toy):
    finished = run(MIMIC, evaluate="Train")
    assert list(finished.result.splits) == ["train"]
    assert "was trained on the games of 'train'" in str(finished)
    with pytest.raises(NestaError, match="Did you mean 'test'"):
        run(MIMIC, evaluate="tset")


def test_an_edited_plugin_does_not_get_the_earlier_checkpoints(toy):
    def checkpoints():
        return Experiment(Config.of(MIMIC)).composition.context.checkpoints

    first = checkpoints()
    assert checkpoints() == first
    toy.write_text(toy.read_text().replace("default_episodes = 2", "default_episodes = 3"))
    use_plugin(toy)
    assert checkpoints() != first
