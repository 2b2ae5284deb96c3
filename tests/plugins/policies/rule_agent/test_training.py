"""The whole rule agent: on games of other mechanics, from demonstrations, and from one seed."""

import os
import subprocess
import sys

import pytest

import riddles
from nesta_core.rules.syntax import parse_rules
from nesta_registry import load_result, run, use_plugin

SMALL = {"level": "easy", "household.games": 4}


@pytest.fixture
def riddle(own_catalog):
    use_plugin(riddles.__file__)
    return lambda game, *layers, **settings: run({"riddles.game": game}, *layers, suite="riddles", **settings)


@pytest.mark.parametrize("game", riddles.RIDDLES)
def test_a_riddle_is_learned_with_default_settings_and_no_names(riddle, game):
    result = riddle(game).result
    assert result.splits["test"].won == 1, result.rules
    assert result.train.steps <= 3000
    assert not any(clause.names for clause in parse_rules(result.rules, "rules.lp").clauses)


def test_a_command_that_only_informs_is_kept_and_played_first(riddle):
    episodes = riddle("asking", checker="none").episodes["test"]
    assert {episode.steps[0].command.verb for episode in episodes} == {"ask"}


def test_demonstrations_alone_teach_a_riddle(riddle, tmp_path):
    shown = [f"game: train-{n}\n" + "\n".join(riddles.Parade("train", n).right) for n in range(8)]
    (tmp_path / "shown.txt").write_text("\n".join(shown))
    result = riddle("parade", demonstrations=tmp_path / "shown.txt", episodes=0).result
    assert result.splits["test"].won == 1, result.rules
    assert (result.train.demonstrations, result.train.demonstration_steps, result.train.steps) == (8, 32, 32)


def test_another_agents_episodes_alone_teach_the_household(tmp_path):
    run(SMALL, policy="follower", evaluate="train", out=tmp_path / "teacher")
    result = run(SMALL, demonstrations=tmp_path / "teacher", episodes=0).result
    assert result.splits["test"].won == 1, result.rules
    # They are played twice, as knowledge learns placements from them.
    assert result.train.steps == 2 * result.train.demonstration_steps > 0


def test_the_weights_and_their_loss_curve_are_saved_and_the_saved_rules_play_alike(tmp_path):
    # A wrong choice loses this game, so some literals deserve more weight than 1.
    puzzle = {"suite": "puzzles", "puzzles.game": "foreman", "puzzles.games": 5}
    trained = run(puzzle, out=tmp_path / "run")
    losses = load_result(tmp_path / "run").train.losses
    assert losses[-1] < losses[0]
    assert any(clause.is_weighted for clause in parse_rules(trained.result.rules, "rules.lp").clauses)
    again = run(puzzle, rules=tmp_path / "run" / "rules.lp")
    assert [[step.choice for step in episode.steps] for episode in again.episodes["test"]] == [
        [step.choice for step in episode.steps] for episode in trained.episodes["test"]
    ]


def test_one_seed_gives_one_result_in_any_process():
    program = (
        "from nesta_registry import run;"
        "few = {'household.games': 2, 'household.train_games': 3};"
        "result = run(few, level='medium', checker='none').result;"
        "print(result.rules, result.train.steps, result.train.losses, result.splits['test'].steps)"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    )
    assert first.decode() == second.decode()
    assert b":-" in first


def test_with_many_games_a_fixed_number_of_episodes_learns_between_batches():
    settings = {"puzzles.game": "courier", "puzzles.train_games": 120, "puzzles.games": 5}
    trained = run(settings, suite="puzzles", episodes=1, checker="none", evaluate="test")
    scores = [outcome.score for outcome in trained.result.train.curve]
    assert len(scores) == 120
    assert min(scores[:40]) < 1 == min(scores[80:])
