"""The hooks that watch a run, TensorBoard, and the progress line."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from nesta_cli.main import main
from nesta_core.errors import NestaError
from nesta_core.hooks import hookimpl
from nesta_registry import run, sweep, use_plugin
from sweeping import BASE, MIMIC

pytestmark = pytest.mark.usefixtures("toy")
PLUGIN = """
from nesta_core.hooks import hookimpl

@hookimpl
def nesta_metrics(run, event):
    with open("events.txt", "a") as file:
        print(run.name.partition(".")[0], event, file=file)
"""


class Diary:
    def __init__(self):
        self.entries = []

    @hookimpl
    def nesta_run_started(self, run):
        self.entries.append((run.name, run.config["max-steps"]))

    @hookimpl
    def nesta_metrics(self, event, step, metrics):
        self.entries.append((event, step, metrics))

    @hookimpl
    def nesta_run_ended(self, error):
        self.entries.append(error)


def test_a_watcher_gets_each_episode_each_round_and_the_evaluation():
    run(MIMIC, episodes=1, out="first", watchers=[diary := Diary()])
    assert diary.entries == [
        ("first", 8),
        ("episode", 8, {"score": 0, "won": 0, "steps": 8}),
        ("episode", 16, {"score": 0, "won": 0, "steps": 8}),
        ("round", 16, {"loss": 1}),
        ("evaluation", 16, {"test/score": 0, "test/won": 0, "test/points": 0, "test/steps": 8}),
        None,
    ]


def test_a_watcher_is_told_of_a_failure():
    with pytest.raises(ZeroDivisionError) as caught:
        run(BASE, {"climber.raises_on": 0}, watchers=[diary := Diary()])
    assert diary.entries[-1] is caught.value


def scalars(folder, tag):
    events = pytest.importorskip("tensorboard.backend.event_processing.event_accumulator")
    return [(event.step, event.value) for event in events.EventAccumulator(str(folder)).Reload().Scalars(tag)]


def test_a_plugin_file_and_tensorboard_watch_the_cells_of_a_sweep():
    pytest.importorskip("tensorboard")
    Path("watcher.py").write_text(PLUGIN)
    use_plugin("watcher.py")
    ended = sweep({"base": MIMIC, "grid": {"seed": [0, 1]}}, "out", jobs=1, tensorboard="logs")
    events = Path("events.txt").read_text().splitlines()
    assert (events.count("seed=1 episode"), events[-1]) == (4, "seed=1 evaluation")
    for cell in ended.cells:
        assert scalars(Path("logs", cell.folder), "round/loss") == [(16, 1), (32, 0.5)]


def test_the_command_shows_the_running_score_and_logs_to_tensorboard():
    pytest.importorskip("tensorboard")
    Path("shown.txt").write_text("game: stool\nclimb ladder")
    flags = "--suite ladders --set ladders.train=true --policy mimic --demonstrations shown.txt --max-steps 3"
    done = CliRunner().invoke(main, ["run", *flags.split(), "--tensorboard", "logs", "--out", "first"])
    assert "Training: 4 of 4 episodes, running score 0.75" in done.stderr
    assert scalars("logs/first", "episode/score") == [(1, 1), (4, 0.5), (5, 1), (8, 0.5)]


@pytest.mark.parametrize("logs", ["runs", "runs/first/logs"])
def test_logs_that_would_take_the_run_s_folder_are_refused(logs):
    with pytest.raises(NestaError, match="must stay empty"):
        run(MIMIC, out="runs/first", tensorboard=logs)
