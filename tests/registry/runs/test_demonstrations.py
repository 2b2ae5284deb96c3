"""Demonstrations: the file, run folders, gold paths, and recording."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from nesta_cli.main import main
from nesta_core.errors import NestaError
from nesta_registry import run, sweep
from nesta_registry.runs.demonstration_files import append_demonstration, read_demonstrations
from sweeping import MIMIC

CLEAN = "format: 1\n\ngame: stool\nwait\nclimb ladder\n\ngame: train/mast\nclimb ladder\nclimb ladder\n"


def shown(text, encoding="utf-8", **settings):
    Path("shown.txt").write_bytes(text.encode(encoding))
    return run(MIMIC, {"episodes": 0}, demonstrations="shown.txt", **settings)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN.upper().replace("\n", " \r\n"), "utf-16"),
        ("# Mine\n" + CLEAN.removeprefix("format: 1").replace("\nclimb ", "\n\n\t> climb\xa0 "), "cp1252"),
        (CLEAN.replace(": ", " :").rstrip(), "utf-8-sig"),
    ],
)
def test_wandering_and_unfinished_demonstrations_are_learned_from_and_counted(toy, text, encoding):
    finished = shown(text, encoding)
    train = finished.result.train
    assert (train.demonstrations, train.demonstration_steps, train.steps, train.episodes) == (2, 4, 4, 0)
    assert finished.result.splits["test"].won == 1
    assert "Trained on 2 demonstrations" in str(finished)


def test_a_demonstration_may_outlast_max_steps_and_training_goes_on(toy):
    train = shown("game: mast\n" + "climb ladder\n" * 6, max_steps=2, episodes=1).result.train
    assert (train.demonstration_steps, train.steps, train.episodes) == (6, 6 + 1 + 2, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("game: mast\nwait\n\nclimb lader", r":4: in mast, 'climb lader' is not adm.* 'climb ladder'\?"),
        ("game: stool\nclimb ladder\nwait", ":3: the game is over before 'wait'"),
        ("game: stool\nwait\ngame: ladder-2\nwait", ":3: test/ladder-2 is an evaluated game"),
        ("game: stol\nwait", ":1: 'stol' is none of this run's games.*'stool'"),
        ("My games\ngame: stool\nwait", ":1: 'My games' stands before the first game"),
        ("game: stool\ngame: mast\nwait", ":1: this demonstration has 0 commands"),
        ("game: stool\n" + "wait\n" * 10_001, ":1: this demonstration has 10,001 commands"),
        ("format: 2\ngame: stool\nwait", ":1: this nesta reads format 1"),
        ("# Nothing yet\n", ": holds no demonstrations"),
    ],
    ids=lambda value: value[:25],
)
def test_a_fault_is_reported_with_its_line(toy, text, message):
    with pytest.raises(NestaError, match=f"^shown.txt{message}"):
        shown(text)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"policy": "random"}, "'random' cannot learn from demonstrations"),
        ({"rules": "rules.lp"}, "takes no --demonstrations"),
    ],
)
def test_demonstrations_that_would_go_unused_are_refused(toy, settings, message):
    with pytest.raises(NestaError, match=message):
        shown(CLEAN, **settings)


def test_no_episodes_and_no_demonstrations_is_refused(toy):
    with pytest.raises(NestaError, match="nothing to learn from"):
        run(MIMIC, episodes=0)


def test_a_run_folder_serves_if_it_played_the_training_games(toy):
    teacher = MIMIC | {"policy": "climber", "climber.zeal": 1}
    run(teacher, evaluate="train", eval_episodes=2, out="teacher")
    pupil = run(MIMIC, demonstrations="teacher", episodes=0).result
    assert (pupil.train.demonstrations, pupil.train.steps, pupil.splits["test"].won) == (4, 14, 1)
    run(teacher, evaluate="train,test", out="leaky")
    with pytest.raises(NestaError, match=r"transcripts\.jsonl:3: test/ladder-2 is an evaluated game"):
        run(MIMIC, demonstrations="leaky")


def test_a_gold_path_is_used_as_far_as_it_replays(toy, caplog):
    assert run(MIMIC, {"ladders.gold": "climb ladder,wait"}).result.train.demonstration_steps == 1
    assert not caplog.text
    assert run(MIMIC, {"ladders.gold": "wait,wait,fly"}).result.train.demonstration_steps == 2
    assert "Step 3 of a gold path: in stool, 'fly' is not admissible" in caplog.text


def test_a_sweep_notices_edited_demonstrations(toy):
    definition = {"base": MIMIC, "grid": {"demonstrations": [None, "shown.txt"]}}
    for text, reused in ((CLEAN, 0), (CLEAN + "wait\n", 1)):
        Path("shown.txt").write_text(text)
        ended = sweep(definition, "out", jobs=1)
        assert (ended.reused, ended.failed) == (reused, [])


def record(typed, *flags, file="shown.txt"):
    settings = ["--suite", "ladders", "--set", "ladders.train=true", "--policy", "random"]
    return CliRunner().invoke(main, ["play", *settings, "--record", file, *flags], input=typed)


def test_play_records_demonstrations_that_a_run_reads(toy):
    record("wait\nfly\nClimb ladder\n")
    record("climb ladder\nclimb ladder\nquit\n", "--game", "mast")
    assert Path("shown.txt").read_text().replace("> ", "") == CLEAN.replace("stool", "train/stool")
    assert run(MIMIC, demonstrations="shown.txt").result.train.demonstration_steps == 4


def test_play_refuses_to_record_an_evaluated_game_or_into_another_kind_of_file(toy):
    assert "Only a training game" in record("wait\n", "--split", "test").stderr
    source = toy.read_text()
    assert record("wait\n", file=toy.name).exit_code == 2
    assert toy.read_text() == source


WORDS = st.lists(st.text("game:format#>é1", min_size=1), min_size=1).map(" ".join)


@given(st.lists(st.tuples(WORDS, st.lists(WORDS, min_size=1, max_size=4)), min_size=1, max_size=3))
def test_whatever_is_recorded_reads_back(tmp_path_factory, episodes):
    path = tmp_path_factory.mktemp("recorded") / "shown.txt"
    for game, commands in episodes:
        append_demonstration(path, game, commands)
    read = [(each.game.text, [line.text for line in each.commands]) for each in read_demonstrations(path)]
    assert read == episodes
