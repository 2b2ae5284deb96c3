"""The optimal step count."""

import copy
from contextlib import closing

import pytest
import sample_games

from nesta_core.games import GameFile
from nesta_plugins.engines.auto import AutoEngine
from nesta_plugins.engines.fast import FastEngine
from nesta_plugins.engines.logic import search
from nesta_plugins.engines.prepared import prepare
from nesta_plugins.engines.source import Source


def breadth_first(task):
    """The length of the shortest win, trying every move."""
    moves = [move for move in task.moves if move.adds | move.removes]
    layer = {(task.start, task.settle(task.start, 0)[0])}
    seen, steps = set(layer), 0
    while not any(task.is_won(completed) for _, completed in layer):
        after = set()
        for state, completed in layer:
            for move in moves:
                if task.allows(move, state) and not move.refusal(state):
                    moved = state & ~move.removes | move.adds
                    now_completed, failed = task.settle(moved, completed)
                    after |= set() if failed else {(moved, now_completed)}
        layer, steps = after - seen, steps + 1
        seen |= layer
        assert layer
    return steps


@pytest.mark.parametrize(
    ("kind", "seed"),
    [("custom", 1), ("custom", 3), ("treasure", 2), ("coin", 0), ("cooking", 0), ("cooking", 9)],
)
def test_pruning_keeps_the_shortest_win(kind, seed, tmp_path):
    game = sample_games.saved(getattr(sample_games, kind)(seed), tmp_path / "game.json")
    environment = FastEngine().open(game)
    assert environment.optimal_steps() == breadth_first(prepare(Source(game.path)).task)
    environment.reset()
    assert [environment.step(command) for command in environment.optimal_commands()][-1].won


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_the_official_training_games(level, shared_data):
    paths = sorted((shared_data / "twc" / level / "train").glob("*.json"))[:2]
    found = [FastEngine().open(GameFile(path, path.stem)).optimal_steps() for path in paths]
    assert found == [breadth_first(prepare(Source(path)).task) for path in paths]


def test_there_is_no_count_where_commands_cannot_tell_two_things_apart(pantry, entity, write):
    second = copy.deepcopy(pantry["quests"][0])
    broom = {"name": entity("broom")["id"], "type": "o"}
    second["win_events"][0]["condition"]["preconditions"][0]["arguments"][0] = broom
    pantry["quests"].append(second)
    assert AutoEngine().open(write(pantry)).optimal_steps() == 10
    for fact in pantry["world"]:
        if fact["arguments"][0]["name"] == entity("jam")["id"] and fact["name"] == "in":
            fact.update(
                name="at", arguments=[fact["arguments"][0], {"name": entity("pantry")["id"], "type": "r"}]
            )
    entity("broom")["name"] = "jam"
    with closing(AutoEngine().open(write(pantry))) as environment:
        assert environment.optimal_steps() is None


def test_full_hands_cost_steps(shared_data):
    task = prepare(Source(max((shared_data / "twc/hard/train").glob("*.json")))).task
    one_hand = task._replace(capacity=1)
    assert len(search.shortest_win(one_hand)) > len(search.shortest_win(task))


def test_there_is_no_count_for_a_game_that_cannot_be_won(pantry, write):
    pantry["world"] = [fact for fact in pantry["world"] if fact["name"] != "match"]
    assert FastEngine().open(write(pantry)).optimal_steps() is None


def test_there_is_no_count_past_the_budget(pantry, write, monkeypatch):
    monkeypatch.setattr(search, "BUDGET", 20)
    assert search.shortest_win(prepare(Source(write(pantry).path)).task) is None
