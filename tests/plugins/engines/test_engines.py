"""What the engines promise, whichever plays."""

import math
import subprocess
import sys
from contextlib import closing

import pytest

from nesta_core.errors import NestaError
from nesta_core.facts import Fact, Facts
from nesta_core.games import Snapshots, Solvable, TrueState
from nesta_core.observation import Command
from nesta_core.replay import start_of
from nesta_plugins.engines.auto import AutoEngine
from nesta_plugins.engines.fast import FastEngine
from nesta_plugins.engines.textworld import TextWorldEngine

WIN = [
    "take brass key from shelf",
    "unlock hatch with brass key",
    "open hatch",
    "go east",
    "open crate",
    "take jam from crate",
    "go west",
    "put jam on shelf",
]


@pytest.fixture(params=[FastEngine, TextWorldEngine])
def environment(request, pantry, write):
    with closing(request.param().open(write(pantry))) as opened:
        yield opened


def test_the_first_observation_is_the_room_without_banner_or_prompt(environment):
    seen = environment.reset()
    assert seen.feedback == seen.description
    assert seen.description.startswith("-= Pantry =-\n")
    assert seen.description.endswith("\nThere is a broom on the floor.")
    assert (seen.room, seen.objective, seen.inventory) == (
        "pantry",
        "Shelve the jam.",
        "You are carrying nothing.",
    )
    assert Command("take brass key from shelf", "take", ("brass key", "shelf")) in seen.commands


def test_a_win_ends_the_game_and_reset_starts_it_again(environment):
    first = environment.reset()
    *_, last = [environment.step(command) for command in WIN]
    assert (last.score, last.done, last.won, environment.max_score) == (1, True, True, 1)
    assert last.feedback.endswith("You scored 1 out of a possible 1, in 9 turns.")
    with pytest.raises(NestaError, match="reset a game that is over"):
        environment.step("look")
    assert environment.reset() == first


@pytest.mark.parametrize("command", ["open hatch", "take broom. look", "save", ""])
def test_a_command_that_is_not_admissible_is_refused(environment, command):
    environment.reset()
    with pytest.raises(NestaError, match="cannot be played now"):
        environment.step(command)


def test_visible_facts_follow_the_player(environment):
    assert isinstance(environment, TrueState)
    environment.reset()
    assert environment.visible_facts() == Facts(
        [
            Fact("be_located_at", ("brass key", "shelf")),
            Fact("be_located_at", ("broom", "floor")),
            Fact("locked", ("hatch",)),
            Fact("direction", ("east",)),
        ]
    )
    for command in WIN[:4]:
        environment.step(command)
    always = [Fact("carry", ("brass key",)), Fact("opened", ("hatch",)), Fact("direction", ("west",))]
    assert environment.visible_facts() == Facts([*always, Fact("closed", ("crate",))])
    environment.step("open crate")
    inside = [Fact("opened", ("crate",)), Fact("be_located_at", ("jam", "crate"))]
    assert environment.visible_facts() == Facts([*always, *inside])


def test_optimal_steps(environment):
    assert isinstance(environment, Solvable)
    assert environment.optimal_steps() == len(WIN)


def test_replays_skip_what_is_not_admissible(environment):
    replay = start_of(environment)
    assert not replay.advance("go east")
    assert all(map(replay.advance, WIN))
    assert (replay.score, replay.done) == (1, True)


def test_snapshots_leave_the_episode_alone(pantry, write):
    environment = FastEngine().open(write(pantry))
    assert isinstance(environment, Snapshots)
    environment.reset()
    environment.step("take broom")
    assert all(map(environment.snapshot().advance, ["take broom", *WIN]))
    assert environment.step("inventory").feedback == "You are carrying: a broom."


def test_fast_reuses_what_did_not_change(pantry, write):
    environment = FastEngine().open(write(pantry))
    first = environment.reset()
    environment.step("take broom")
    again = environment.step("drop broom")
    assert again.description is first.description
    assert again.commands is first.commands


def _change_a_rule(pantry, entity):
    pantry["KB"]["logic"] = pantry["KB"]["logic"].replace('"drop {o}"', '"discard {o}"')


def _use_random_text(pantry, entity):
    entity("broom")["desc"] = "[one of]Old.[or]Worn.[cycling]"


def _use_a_parser_word(pantry, entity):
    entity("broom")["name"] = "ship in bottle"


def _share_a_name(pantry, entity):
    entity("broom")["name"] = "jam"


def _repeat_a_quest(pantry, entity):
    pantry["quests"].append({**pantry["quests"][0], "optional": True, "repeatable": True})


def _overflow_the_output(pantry, entity):
    entity("broom")["desc"] = "Very old. " * 500


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (_change_a_rule, "its logic is not one"),
        (_use_random_text, r"\[one of\]"),
        (_use_a_parser_word, "ship in bottle"),
        (_share_a_name, "for another command"),
        (_repeat_a_quest, "can be repeated"),
        (_overflow_the_output, "may print more"),
    ],
)
def test_fast_says_why_it_cannot_be_exact(change, reason, pantry, entity, write):
    change(pantry, entity)
    with pytest.raises(NestaError, match=f"cannot play this game exactly.*{reason}.*--engine"):
        FastEngine().open(write(pantry))


def test_a_repeatable_quest_leaves_no_maximum(pantry, entity, write):
    _repeat_a_quest(pantry, entity)
    with closing(AutoEngine().open(write(pantry))) as environment:
        assert environment.max_score == math.inf


def test_auto_chooses_for_each_game(pantry, entity, write):
    assert AutoEngine().open(write(pantry)).engine == "fast"
    _change_a_rule(pantry, entity)
    with closing(AutoEngine().open(write(pantry))) as environment:
        environment.reset()
        environment.step("take broom")
        assert environment.step("discard broom").feedback == "You drop the broom on the ground."
        assert (environment.engine, environment.optimal_steps()) == ("textworld", len(WIN))


def test_a_known_game_opens_without_textworld(pantry, write):
    game = write(pantry)
    AutoEngine().open(game).optimal_steps()
    program = (
        "import sys, pathlib; from nesta_core.games import GameFile;"
        "from nesta_plugins.engines.auto import AutoEngine;"
        "game = AutoEngine().open(GameFile(pathlib.Path(sys.argv[1]), ''));"
        "print(game.reset().room, game.optimal_steps(), 'textworld' in sys.modules)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", program, game.path], text=True) == "pantry 8 False\n"
    )
