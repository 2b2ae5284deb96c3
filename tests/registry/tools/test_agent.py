"""A saved agent in the caller's own loop."""

import shutil
from pathlib import Path

import pytest

from nesta_core.errors import NestaError
from nesta_registry import build, load_agent, run
from nesta_registry.discovery.catalog import catalog
from sweeping import MIMIC

SMALL = {"level": "hard", "household.games": 2, "evaluate": "valid", "max-steps": 20}
STORED = Path(__file__).parents[2] / "stored" / "format-1"


def play(agent, game, steps):
    """The commands and reasons of one episode, with only strings handed over."""
    environment = game.open()
    seen, played = environment.reset(), []
    agent.reset(game.name, game.supplied())
    while not seen.done and len(played) < steps:
        texts = {"description": seen.description, "inventory": seen.inventory, "objective": seen.objective}
        command = agent.act(seen.feedback, [c.text for c in seen.commands], **texts, score=seen.score)
        played.append((command, agent.reason))
        seen = environment.step(command)
    environment.close()
    return played


@pytest.mark.parametrize(
    ("settings", "file"),
    [
        ({"episodes": 2}, ""),
        ({"rules": STORED / "rules" / "rules.lp"}, "rules.lp"),
        ({"policy": "random", "eval-episodes": 2}, ""),
        ({"policy": "twc", "episodes": 1, "household.train_games": 1, "policy.twc.width": 8}, ""),
    ],
    ids=["learned", "rule file", "random", "neural"],
)
def test_it_makes_the_choices_of_the_run(settings, file, tmp_path):
    finished = run(SMALL, settings, out=tmp_path)
    agent = load_agent(tmp_path / file)
    games = {
        game.name: game
        for game in build("suite", "household", games=2).splits(build("engine", "auto"))["valid"]
    }
    for episode in finished.episodes["valid"]:
        commands, reasons = zip(*play(agent, games[episode.game], 20), strict=True)
        assert list(commands) == [step.command.text for step in episode.steps]
        assert all(reasons)


@pytest.fixture
def taker(tmp_path):
    (tmp_path / "rules.lp").write_text("%! knowledge none\n\neat(X) :- carry(X).")
    return load_agent(tmp_path / "rules.lp")


def test_the_reason_names_the_clause_and_its_facts(taker):
    assert taker.act("", ["eat pear", "eat fig"], inventory="You are carrying a fig.") == "eat fig"
    assert "line 3" in taker.reason
    assert 'carry("fig")' in taker.reason


def test_wrong_use_gets_a_clear_message(taker):
    with pytest.raises(NestaError, match="Call act"):
        taker.explain()
    with pytest.raises(NestaError, match="no commands"):
        taker.act("The end.", [])
    with pytest.raises(NestaError, match="one string"):
        taker.act("A room.", "look")


def test_the_suite_s_plugin_is_not_needed(toy):
    run(suite="ladders", policy="random", out="out")
    catalog.cache_clear()
    assert load_agent("out").act("", ["wait"]) == "wait"


def test_a_policy_that_saved_nothing_is_refused(toy):
    run(MIMIC, out="out")
    with pytest.raises(NestaError, match="saved nothing of what it learned"):
        load_agent("out")


def test_commands_are_split_as_the_run_s_suite_split_them(tmp_path):
    pytest.importorskip("textworld_express")
    if not shutil.which("java"):
        pytest.skip("TextWorldExpress needs Java")
    (tmp_path / "rules.lp").write_text('%! knowledge none\nopen_door("south").')
    games = {"suite": "express", "express.game": "coin", "express.games": 2, "evaluate": "valid"}
    run(games, rules=tmp_path / "rules.lp", max_steps=3, out=tmp_path / "run")
    commands = ["look around", "open door to north", "open door to south"]
    assert load_agent(tmp_path / "run").act("", commands) == "open door to south"
    by_hand = load_agent(tmp_path / "rules.lp", templates=["open_door: open door to {}"])
    assert by_hand.act("", commands) == "open door to south"
