import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import nesta_core
from nesta_core.errors import NestaError
from nesta_registry import load_run, report, run, sweep, use_plugin
from nesta_registry.sweeps.folder import SweepFolder
from sweeping import BASE, eventually, outcomes, waiting_cell

pytestmark = pytest.mark.usefixtures("toy")
SEEDS = {"base": BASE, "grid": {"seed": [0, 1, 2, 3]}}


def test_cells_equal_single_runs_and_share_a_worker():
    grid = {"seed": [0, 1], "climber.zeal": [0.3, 0.6], "variant": {"as is": None, "long": {"max_steps": 20}}}
    ended = sweep({"base": BASE, "grid": grid}, "out", jobs=1)

    assert [list(cell.labels.values()) for cell in ended.cells[:3]] == [
        ["0", "0.3", "as is"],
        ["0", "0.3", "long"],
        ["0", "0.6", "as is"],
    ]
    runs = [load_run(Path("out", cell.folder)) for cell in ended.cells]
    alone = run(BASE, {"climber.zeal": 0.6}, seed=1, max_steps=20).result
    assert (runs[-1].result.config, runs[-1].result.splits["test"].games) == (
        alone.config,
        alone.splits["test"].games,
    )
    assert len({stored.episodes["test"][0].steps[0].choice.notes["pid"] for stored in runs}) == 1


def test_failed_cells_are_recorded_and_tried_again():
    definition = {**SEEDS, "base": BASE | {"climber.raises_on": 0, "climber.dies_on": 1}}
    first = sweep(definition, "out", jobs=1)

    raised, died = first.failed
    assert "ZeroDivisionError: as asked" in raised.error and "toy_plugin.py" in raised.error
    assert "died (Killed)" in died.error
    assert "seed=0: ZeroDivisionError" in report("out").comparison.missing[0]
    assert str(sweep(definition, "out", jobs=1)).endswith("0 run, 2 reused, 2 failed.")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_sweep_finishes_what_is_missing(stop, toy, monkeypatch):
    Path("sweep.yaml").write_text(json.dumps(SEEDS))
    (gate := Path("gate").absolute()).touch()
    monkeypatch.setenv("TOY_GATE", str(gate))
    command = [sys.executable, "-m", "nesta_cli", "sweep", "sweep.yaml", "--out", "out", "--jobs", "1"]
    with subprocess.Popen(
        [*command, "--plugin", toy],
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background jobs, which pytest may be one of, inherit a deaf ear for Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            worker = psutil.Process(waiting_cell()[0])
        finally:
            process.send_signal(stop)
        assert "Traceback" not in process.stderr.read()
    eventually(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
    gate.unlink()

    assert sweep("sweep.yaml", "out", jobs=1).reused == 2
    sweep(SEEDS, "unbroken", jobs=2)
    assert outcomes("out") == outcomes("unbroken")


def test_only_unchanged_cells_are_reused(toy, monkeypatch):
    (heights := Path("heights.txt")).write_text("2 3")

    def reused(**settings):
        base = BASE | {"ladders.heights": "heights.txt"} | settings
        return sweep({"base": base, "grid": {"seed": [0]}}, "out", jobs=1).reused

    assert [reused(), reused(), reused(**{"max-steps": 9}), reused()] == [0, 1, 0, 1]
    heights.write_text("2 4")
    assert reused() == 0
    toy.write_text(toy.read_text().replace("zeal: float = 0.5", "zeal: float = 0.9"))
    use_plugin(toy)
    assert reused() == 0
    monkeypatch.setattr("nesta_registry.sweeps.jobs.versions", lambda: {"textworld": "99.0"})
    assert reused() == 0
    assert len(list(Path("out").glob("*/result.json"))) == 1
    assert len(list(Path("out/earlier").iterdir())) == 4


def test_a_cell_is_not_reused_after_nesta_s_own_code_has_changed(toy, monkeypatch):
    shutil.copytree(Path(nesta_core.__file__).parent, "nesta_core")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(Path.cwd()), *sys.path]))
    Path("sweep.yaml").write_text(json.dumps({"base": BASE, "grid": {"seed": [0]}}))
    command = [sys.executable, "-m", "nesta_cli", "sweep", "sweep.yaml", "--out", "out", "--plugin", toy]
    assert "1 run" in subprocess.check_output(command, text=True)
    assert "1 reused" in subprocess.check_output(command, text=True)
    with Path("nesta_core/play.py").open("a") as file:
        file.write("EDITED = True\n")
    assert "1 run" in subprocess.check_output(command, text=True)


def test_exported_games_can_be_swept_and_a_changed_one_is_not_reused():
    base = {"policy": "random", "max-steps": 1}
    export = {"level": "easy", "household.games": 2, "household.export": "my games"}
    assert not sweep({"base": base | export, "grid": {"seed": [0, 1]}}, "exporting", jobs=1).failed
    definition = {"base": base | {"games": "my games"}, "grid": {"seed": [0]}}
    assert not sweep(definition, "out").failed
    assert sweep(definition, "out").reused == 1
    next(Path("my games/test").glob("*.json")).unlink()
    assert sweep(definition, "out").reused == 0


def test_an_input_that_changes_midway_fails_its_cell():
    (heights := Path("heights.txt")).write_text("2 3")

    def meddle(activity, done, total):
        if total:
            heights.write_text("9")

    definition = {"base": BASE | {"ladders.heights": heights}, "grid": {"seed": [0]}}
    assert "changed while the sweep ran" in sweep(definition, "out", progress=meddle).failed[0].error


def test_damaged_cells_are_run_again():
    cells = sweep(SEEDS, "out", jobs=1).cells
    whole = outcomes("out")
    Path("out", cells[0].folder, "result.json").write_text("{")
    transcripts = Path("out", cells[1].folder, "transcripts.jsonl")
    transcripts.write_bytes(transcripts.read_bytes()[:-20])
    Path("out/sweep.json").write_text("")

    assert sweep(SEEDS, "out", jobs=1).reused == 2
    assert outcomes("out") == whole


def test_a_folder_in_other_use_is_refused():
    Path("mine").mkdir()
    Path("mine/notes.txt").touch()
    with pytest.raises(NestaError, match="already exists"):
        sweep(SEEDS, "mine")
    with SweepFolder(Path("out")).claimed(), pytest.raises(NestaError, match="another sweep"):
        sweep(SEEDS, "out")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "grid: {policy: [random, randm]}",
            "Cell policy=randm: Unknown policy 'randm'. Did you mean 'random'",
        ),
        ("grid: {climber.zeal: [1, much]}", "Cell climber.zeal=much: Bad value 'much'"),
        ("grid: {level: [easy, herd]}\nbase: {policy: random}", "Cell level=herd: Bad value 'herd'"),
        ("grid: {rules: [absent.lp]}", "absent.lp: no such file"),
        ("grid: {sed: [1]}", "Did you mean 'seed'"),
        ("grid: {seed: 3}", "needs a list"),
        ("grid: {seed: [1, 1]}", "lists 1 twice"),
        ("grid: {variant: [{seed: 1}]}", "with no dash"),
        ("grid: {set: {climber.zeal: [1, 2]}}", "must hold settings"),
        ("grid: {seed: [1]}\nbase: {plugin: evil.py}", "Settings never load code"),
        ("grid: {seed: [1]}\nreport: {published: [nest]}", "Did you mean 'nesta'"),
        ("policy: random", "Settings go under 'base:'"),
        ("base: {policy: random}", "There is no grid"),
        (f"grid: {{seed: {list(range(101))}, max-steps: {list(range(1, 101))}}}", "10,100 cells"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_file_is_refused_before_any_cell_runs(text, message):
    Path("sweep.yaml").write_text(text)
    with pytest.raises(NestaError, match=r"^sweep\.yaml") as refusal:
        sweep("sweep.yaml", "out")
    assert message in str(refusal.value)
    assert not Path("out").exists()
