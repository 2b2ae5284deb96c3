import random
import shutil
from contextlib import closing

import pytest

from nesta_core.errors import NestaError
from nesta_core.observation import Command
from nesta_plugins.suites.express import Express
from nesta_registry import run

pytest.importorskip("textworld_express")
pytestmark = pytest.mark.skipif(not shutil.which("java"), reason="TextWorldExpress needs Java")

GAMES = ["arithmetic", "coin", "cookingworld", "mapreader", "peckingorder", "simonsays", "sorting", "twc"]


def training_games(**options):
    return Express(**options).splits(None)["train"]


def wander(environment, rng, steps=25):
    seen, commands = [environment.reset()], []
    while not seen[-1].done and len(commands) < steps:
        commands.append(rng.choice(seen[-1].commands).text)
        seen.append(environment.step(commands[-1]))
    return commands, seen


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("name", GAMES)
def test_gold_paths_are_admissible_and_win(name, level):
    for game in training_games(game=name, level=level, train_games=4, demonstrations=4):
        snapshot = game.open().snapshot()
        assert all(snapshot.advance(command) for command in game.gold_path())
        assert (snapshot.done, snapshot.score, game.task) == (True, 1, name)


def test_gold_paths_are_offered_only_for_the_training_games_asked_for():
    def offered(**options):
        splits = Express(**options).splits(None)
        return {split: sum(bool(game.gold_path) for game in games) for split, games in splits.items()}

    assert offered() == {"train": 0, "valid": 0, "test": 0}
    assert offered(demonstrations=3) == {"train": 3, "valid": 0, "test": 0}


@pytest.mark.parametrize("name", GAMES)
def test_cached_and_interleaved_play_equals_fresh_play(name):
    game, rng = training_games(game=name)[1], random.Random(0)
    played = [wander(game.open(), rng) for _ in range(6)]
    one, other = game.open(), game.open()
    for commands, seen in played * 2:
        assert one.reset() == other.reset() == seen[0]
        snapshot = one.snapshot()
        for command, expected in zip(commands, seen[1:], strict=True):
            assert one.step(command) == other.step(command) == expected
            assert not snapshot.advance("sing") and snapshot.advance(command)
            assert (snapshot.score, snapshot.done) == (expected.score, expected.done)


def test_a_failed_task_scores_nothing():
    game = training_games(game="simonsays", demonstrations=1)[0]
    first, second, *_ = game.gold_path()
    environment = game.open()
    seen = environment.step(first)
    assert seen.score > 0
    end = environment.step(next(command.text for command in seen.commands if command.text != second))
    assert (end.score, end.done, end.won) == (0, True, False)


def test_own_parameters_are_used_or_refused():
    game = training_games(game="simonsays", parameters="gameLength=9", demonstrations=1)[0]
    assert len(game.gold_path()) == 9
    with pytest.raises(NestaError, match=r"express\.parameters.*rooms"):
        training_games(parameters="rooms=2")[0].open()


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize("name", ["twc", "coin"])
def test_trying_everything_wins(scripted, name, level):
    for game in Express(game=name, level=level, train_games=3).splits(None)["train"]:
        seen = scripted(game, lambda thing, place: name == "twc")
        assert seen[-1].won and seen[-1].done
        assert all(turn.room and turn.room in turn.description and turn.objective for turn in seen)


def test_observations_are_whole_and_commands_are_parsed(scripted):
    seen = scripted(Express(game="coin").splits(None)["train"][0])
    commands = {command for turn in seen for command in turn.commands}
    assert seen[0].inventory == "You are carrying nothing."
    assert seen[-1].inventory.startswith("You are carrying ") and "a coin" in seen[-1].inventory
    assert {
        Command("look around", "look"),
        Command("take coin", "take", ("coin",)),
        Command("move north", "move", ("north",)),
        Command("open door to north", "open_door", ("north",)),
    } <= commands


def test_environments_are_independent_and_repeatable():
    game = Express().splits(None)["train"][0]
    with closing(game.open()) as one, closing(game.open()) as other:
        start = one.reset()
        assert other.reset() == start
        move = next(command for command in start.commands if command.verb == "move")
        assert one.step(move.text).room != start.room
        assert other.step("look around").room == start.room
        assert one.reset() == start


def test_games_are_distinct_and_do_not_depend_on_their_number():
    few, many = (Express(train_games=count, games=count).splits(None) for count in (2, 50))
    assert len({game.digest for games in many.values() for game in games}) == 150
    assert all([g.digest for g in many[split][:2]] == [g.digest for g in few[split]] for split in few)


@pytest.mark.parametrize(
    "policy", ["rules", "random", "follower", "text", "drrn", "twc", "kg-a2c", "bike", "cbr"]
)
def test_every_policy_plays_a_game_with_no_room_or_inventory(policy):
    options = {"express.game": "simonsays", "express.train_games": 2, "express.games": 1}
    result = run(suite="express", set=options, policy=policy, episodes=1, evaluate="train").result
    assert 0 <= result.splits["train"].score <= 1
    assert (result.train.steps > 0) == (policy not in ("random", "follower"))
