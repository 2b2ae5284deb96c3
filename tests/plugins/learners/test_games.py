"""The whole rule agent, learning from reward."""

import shutil
from dataclasses import replace

import pytest

from nesta_core.facts import Fact, Facts
from nesta_core.protocols import Experience
from nesta_core.rules.syntax import parse_rules
from nesta_registry import build, run
from scripted import play, write_study

NAMES = [
    ("pear", "candle", "chest"),
    ("plum", "ladle", "locker"),
    ("fig", "pencil", "safe"),
    ("melon", "sponge", "crate"),
]


def clauses(result):
    return parse_rules(result.rules, "rules.lp").clauses


def verbs(result):
    return {clause.head.predicate for clause in clauses(result)}


def test_the_same_rooms_with_other_rewards_give_other_rules(tmp_path):
    learned = {}
    for task in ("eaten", "open"):
        for number, (food, thing, box) in enumerate(NAMES):
            path = tmp_path / task / ("train" if number else "test") / f"{number}.json"
            write_study(path, (task, food if task == "eaten" else box), food, thing, box)
        result = run(games=tmp_path / task, knowledge="none", checker="none").result
        assert result.splits["test"].score == 1
        learned[task] = verbs(result) & {"take", "eat", "open", "put", "insert"}
    assert learned == {"eaten": {"take", "eat"}, "open": {"open"}}


def test_a_memory_may_hold_a_fact_about_no_thing(tmp_path):
    game = write_study(tmp_path / "study.json", ("eaten", "pear"))
    episode = play(game, ["look", "take pear", "eat pear"])
    looked, took, ate = episode.steps
    bored = replace(took.situation, sources={"memory": Facts([Fact("bored", ())])})
    episode = replace(episode, steps=(looked, replace(took, situation=bored), ate))
    learned = build("learner", "lnn").learn(Experience([episode]))
    assert "eat" in {clause.head.predicate for clause in learned.clauses}


@pytest.mark.parametrize("learner", ["lnn", "clingo"])
def test_tidies_unseen_objects_with_short_rules(learner):
    result = run(learner=learner).result
    test = result.splits["test"]
    assert test.score >= 0.95
    assert test.steps <= 1.15 * test.optimal_steps
    assert result.train.steps <= 1250
    assert len(clauses(result)) <= 12
    assert all(len(clause.body) <= 4 for clause in clauses(result))


def test_learns_not_to_take_back_what_was_put_away():
    finished = run(level="medium", checker="none")
    (take_from,) = [clause for clause in clauses(finished.result) if str(clause.head.template) == "take/2"]
    assert any(literal.negated for literal in take_from.body)
    for episode in finished.episodes["test"]:
        placed = {step.command.args: n for n, step in enumerate(episode.steps) if step.reward > 0}
        assert all(placed.get(step.command.args, n) >= n for n, step in enumerate(episode.steps))


def test_the_paper_preset_learns_one_positive_conjunction_per_action():
    result = run({"household.games": 5}, preset="paper", level="easy", checker="none").result
    templates = [clause.head.template for clause in clauses(result)]
    assert len(templates) == len(set(templates))
    assert not any(literal.negated for clause in clauses(result) for literal in clause.body)
    assert parse_rules(result.rules, "rules.lp").choice == "sample"
    assert min(split.score for split in result.splits.values()) >= 0.9


def test_explores_a_larger_maze_than_it_trained_in():
    result = run({"coin.games": 2}, suite="coin", max_steps=200, checker="none").result
    assert result.splits["test"].score == 1


def test_cooks_a_meal_from_an_unseen_recipe():
    settings = {"cooking.games": 3, "cooking.train_games": 6}
    test = run(settings, suite="cooking", level="easy", knowledge="none", checker="none").result.splits[
        "test"
    ]
    assert test.score == 1
    assert test.steps <= test.optimal_steps + 1


@pytest.mark.skipif(not shutil.which("java"), reason="TextWorldExpress needs Java")
def test_learns_where_admissible_commands_can_fail():
    settings = {"express.game": "coin", "express.games": 5}
    result = run(settings, suite="express", knowledge="none", checker="none", evaluate="train").result
    assert "open_door" in verbs(result)
    assert result.splits["train"].score >= 0.95, result.rules


def test_a_training_game_may_be_there_twice(tmp_path):
    write_study(tmp_path / "train" / "study.json", ("on", "candle", "shelf"))
    shutil.copy(tmp_path / "train" / "study.json", tmp_path / "train" / "copy.json")
    result = run(games=tmp_path, knowledge="none", checker="none", evaluate="train").result
    assert result.splits["train"].won == 1


@pytest.mark.skipif(not shutil.which("java"), reason="TextWorldExpress needs Java")
def test_reads_a_map_rather_than_search():
    settings = {"express.game": "mapreader", "express.games": 10}
    trained = run(settings, suite="express", knowledge="none", checker="none", evaluate="valid")
    assert trained.result.splits["valid"].won == 1, trained.result.rules
    assert "read" in verbs(trained.result)
    assert "unexplored" not in trained.result.rules
