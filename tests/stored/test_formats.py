"""What each released format stored must open in every later release. Never regenerate these folders."""

import shutil
from pathlib import Path

import pytest

from nesta_registry import check_rules, explain, load_agent, load_result, load_run, report, run, sweep

FORMATS = pytest.mark.parametrize(
    "stored", sorted(Path(__file__).parent.glob("format-*")), ids=lambda f: f.name
)


@FORMATS
def test_a_run_folder_opens_whole(stored):
    loaded = load_run(stored / "rules")
    (episode,) = loaded.episodes["test"]
    assert (episode.score, len(episode.steps)) == (1, loaded.result.splits["test"].steps)
    assert episode.steps[0].choice.notes["clause"] in str(explain(stored / "rules", 1, split="test"))
    assert len(report(stored).records()) == 4


@FORMATS
def test_a_rule_file_plays_and_passes_the_checker(stored):
    rules = stored / "rules" / "rules.lp"
    assert run(stored / "rules" / "config.yaml", rules=rules).result.splits["test"].score == 1
    assert not check_rules(rules).faults


@FORMATS
def test_weights_play_as_they_did(stored):
    settings = {"policy.text.weights": stored / "weights", "household.games": 1, "policy.text.width": 8}
    again = run(settings, policy="text", level="easy", max_steps=4)
    before = load_run(stored / "weights")
    assert again.result.train.steps == 0
    for split, (episode,) in before.episodes.items():
        assert [s.command for s in again.episodes[split][0].steps] == [s.command for s in episode.steps]


def test_format_1_gains_wins_points_and_endings_from_its_transcripts():
    stored = Path(__file__).parent / "format-1"
    won, lost = (load_result(stored / name).splits["test"] for name in ("rules", "weights"))
    assert (won.score, won.won, won.points, won.games[0].endings) == (1, 1, 1, ["won"])
    assert (lost.score, lost.won, lost.games[0].max_points, lost.games[0].endings) == (
        0,
        0,
        1,
        ["step limit"],
    )


@FORMATS
def test_its_config_trains_again_and_its_agents_load(stored):
    again = run(stored / "rules" / "config.yaml").result
    assert again.knowledge == load_result(stored / "rules").knowledge
    assert again.train.episodes > 0
    for name in ("rules", "weights"):
        assert load_agent(stored / name).act("A hall.", ["look"], description="A hall.") == "look"


def test_a_format_1_sweep_is_reported_and_keeps_its_cells_when_it_is_run_again(tmp_path):
    folder = Path(shutil.copytree(Path(__file__).parent / "sweep-format-1", tmp_path / "sweep"))
    cells = {path.parent.name for path in folder.glob("*/result.json")}
    assert len(report(folder).records()) == 2
    base = {"policy": "random", "level": "easy", "household.games": 1, "max-steps": 3}
    assert sweep({"base": base, "grid": {"seed": [0, 1]}}, folder, jobs=1).reused == 0
    assert {path.name for path in (folder / "earlier").iterdir()} == cells
