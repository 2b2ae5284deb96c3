"""The fast engine against real TextWorld, on a seeded sample."""

from contextlib import closing

import pytest
import sample_games
from exactness import compare

from nesta_core.games import GameFile
from nesta_plugins.engines.fast import FastEngine
from nesta_plugins.engines.textworld import TextWorldEngine


@pytest.mark.parametrize(
    ("kind", "seed"),
    [
        ("custom", 4),
        ("cooking", 2),
        ("cooking", 5),
        ("coin", 1),
        ("awkward", 4),
        ("awkward", 7),
        ("older_cooking", 0),
        ("older_cooking", 3),
    ],
)
def test_generated_games_play_alike(kind, seed, tmp_path):
    game = sample_games.saved(getattr(sample_games, kind)(seed), tmp_path / "game.json")
    assert compare(game, steps=250)["steps"] == 250


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_official_games_play_alike(level, shared_data):
    path = max((shared_data / "twc" / level / "train").glob("*.json"))
    assert compare(GameFile(path, path.stem), steps=200)["steps"] == 200


def test_fast_accepts_every_official_training_game(shared_data):
    paths = list((shared_data / "twc").glob("*/train/*.json"))
    assert [FastEngine().open(GameFile(path, path.stem)).engine for path in paths] == ["fast"] * 15


def test_an_overfull_inventory_and_its_leftovers_play_alike(tmp_path):
    """With too few slots in use, TextWorld goes on offering the ingredients that the meal used up."""
    cooking = sample_games.older_cooking(5)
    game = sample_games.saved(cooking, tmp_path / "game.json")
    with closing(FastEngine().open(game)) as fast, closing(TextWorldEngine().open(game)) as real:
        assert fast.reset() == real.reset()
        for command in cooking.metadata["walkthrough"][1:-1]:
            seen = fast.step(command)
            assert seen == real.step(command)
        leftovers = [c.text for c in seen.commands if c.verb == "eat" and c.args[0] not in seen.inventory]
        assert leftovers
        for command in [*leftovers, "eat meal"]:
            assert fast.step(command) == real.step(command)


def test_a_name_with_an_underscore_plays_alike(pantry, entity, write):
    entity("broom")["name"] = "yard_broom"
    assert compare(write(pantry), steps=40)["steps"] == 40


def test_a_name_inside_another_is_misread_alike(pantry, entity, write):
    entity("shelf")["name"], entity("broom")["name"] = "toilet", "toilet brush"
    transcripts = []
    for engine in (FastEngine(), TextWorldEngine()):
        environment = engine.open(write(pantry))
        environment.reset()
        commands = ("examine toilet", "take toilet brush", "put toilet brush on toilet")
        transcripts.append([environment.step(command) for command in commands])
        environment.close()
    assert transcripts[0] == transcripts[1]
    assert transcripts[0][-1].feedback == "(the toilet brush)\nYou can't put something on top of itself."
