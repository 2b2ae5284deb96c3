import random
import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nesta_core.errors import NestaError
from nesta_core.observation import Command
from nesta_plugins.suites.scienceworld.listing import read_objective, read_scene
from nesta_plugins.suites.scienceworld.simulator import JAVA
from nesta_plugins.suites.scienceworld.suite import ScienceWorld

pytest.importorskip("scienceworld")
pytestmark = pytest.mark.skipif(not shutil.which("java"), reason="ScienceWorld needs Java")

EMPTY_HANDS = "In your inventory, you see:\n"


def training_games(task, **options):
    return ScienceWorld(task=task, **options).splits(None)["train"]


def room(*lines):
    return "This room is called the shed. In it, you see: \n" + "".join(f"\t{line}\n" for line in lines)


@pytest.mark.parametrize(
    ("line", "sentences"),
    [
        ("a substance called air", "You see the air."),
        ("a book (Beowulf) titled Beowulf by Anonymous", "You see the book."),
        ("a substance called Unknown Substance B", "You see the unknown substance B."),
        (
            "A door to the art studio (that is open)",
            "The shed connects to the art studio. The art studio door is open.",
        ),
        (
            "a oven, which is turned off. The oven door is closed. ",
            "You see the oven. The oven is off. The oven is closed.",
        ),
        (
            "a table. On the table is: a bulb, which is off, a jar (containing nothing), a wire.",
            "You see the table. The bulb is on the table. The bulb is off. The jar is on the table. "
            "The wire is on the table.",
        ),
        (
            "a pot 2 (containing a tree. On the tree you see: a flower. , soil)",
            "You see the pot 2. The tree is in the pot 2. The flower is on the tree. "
            "The soil is in the pot 2.",
        ),
        (
            "a box (containing a stopwatch, which is deactivated. , a cup)",
            "You see the box. The stopwatch is in the box. The stopwatch is deactivated. "
            "The cup is in the box.",
        ),
        (
            "a stopwatch, which is activated. The time reads 3 ticks.",
            "You see the stopwatch. The stopwatch is activated. The stopwatch reads 3 ticks.",
        ),
    ],
)
def test_listings_become_sentences(line, sentences):
    scene = read_scene(room(line), EMPTY_HANDS)
    assert scene[:3] == ("shed", f"You are in the shed. {sentences}", "You are carrying nothing.")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.randoms(use_true_random=False))
def test_every_thing_keeps_its_holder_at_any_depth(rng):
    expected = []

    def listed(name):
        preposition = rng.choice(["in", "on"])
        parts = [f"{name}{index}" for index in range(rng.randint(0, 3) if len(name) < 5 else 0)]
        expected.extend(f"The {part} is {preposition} the {name}." for part in parts)
        contents = ", ".join(map(listed, parts)) or "nothing"
        return (
            f"a {name} (containing {contents})"
            if preposition == "in"
            else f"a {name}. On the {name} is: {contents}."
        )

    description = read_scene(room(listed("ab")), EMPTY_HANDS).description
    assert all(sentence in description for sentence in expected)
    assert description.count(" is ") == len(expected)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("The boxes are located around the living room.", "The boxes are in the living room."),
        ("The animals are in the 'outside' location.", "The animals are in the outside."),
        ("The plants are located outside.", "The plants are in the outside."),
    ],
)
def test_an_objective_gives_places_as_the_listings_do(text, plain):
    assert read_objective(text) == plain


def test_the_splits_are_the_official_ones():
    splits = ScienceWorld(task="boil", train_games=99, games=99, demonstrations=2).splits(None)
    numbers = {split: [int(game.name.split("-")[-1]) for game in games] for split, games in splits.items()}
    assert sorted(numbers["train"]) + numbers["valid"] + numbers["test"] == list(range(30))
    assert [len(games) for games in splits.values()] == [14, 7, 9]
    assert [sum(bool(game.gold_path) for game in games) for games in splits.values()] == [2, 0, 0]
    assert {game.task for games in splits.values() for game in games} == {"boil"}


@pytest.mark.parametrize("task", ["find-animal", "identify-life-stages-2"])
def test_gold_paths_are_admissible_and_win(task):
    game = training_games(task, demonstrations=1)[0]
    environment = game.open()
    seen = environment.reset()
    for text in game.gold_path():
        assert text in {command.text for command in seen.commands}
        seen = environment.step(text)
    assert (seen.score, seen.done, seen.won) == (1, True, True)


@pytest.mark.parametrize(("simplifications", "verb"), [("easy", "teleport"), ("openDoors", "go")])
def test_a_shortened_gold_path_teleports_only_where_it_may(simplifications, verb):
    options = {"demonstrations": 1, "simplifications": simplifications}
    whole = training_games("lifespan-longest-lived", shorten=False, **options)[0].gold_path()
    short = training_games("lifespan-longest-lived", **options)[0].gold_path()
    assert short[-2:] == [f"{verb} to outside", whole[-1]]
    assert (len(short) < len(whole)) == (verb == "teleport")


def test_commands_and_scores_equal_those_of_the_simulators_own_interface():
    game, rng = training_games("boil")[0], random.Random(0)
    environment, stock = game.open(), JAVA.classes.scienceworld.runtime.pythonapi.PythonInterface()
    stock.load("boil", int(game.name.split("-")[-1]), "easy", False)
    seen, text = environment.reset(), "teleport to kitchen"
    for _ in range(8):
        seen = environment.step(text)
        stock.step(text)
        listed = JAVA.classes.java.lang.String.join("|", stock.getValidActionObjectCombinations())
        assert {command.text for command in seen.commands} == set(listed.split("|")) - {"reset task"}
        assert seen.score == pytest.approx(stock.getScore(), abs=0.005)
        text = rng.choice([c.text for c in seen.commands if c.verb in ("open", "activate", "pick_up")])


def test_arguments_are_named_as_the_description_names_them():
    environment = training_games("boil")[0].open()
    environment.reset()
    seen = environment.step("teleport to kitchen")
    assert seen.room == "kitchen" and "The red apple is in the bowl." in seen.description
    assert {
        Command("pick up apple", "pick_up", ("red apple",)),
        Command("close door to hallway", "close", ("hallway door",)),
        Command("use thermometer on door to hallway", "use", ("thermometer", "hallway door")),
    } <= set(seen.commands)


def test_a_reading_names_the_thing_that_was_measured():
    game = training_games("use-thermometer", demonstrations=1)[0]
    environment = game.open()
    environment.reset()
    answers = {text: environment.step(text).feedback for text in game.gold_path()}
    reading = answers["use thermometer on unknown substance"]
    assert re.fullmatch(r"The temperature of the unknown substance B is -?\d+ degrees\.", reading)


def test_focusing_on_a_wrong_thing_loses_every_point():
    environment = training_games("find-animal")[0].open()
    environment.reset()
    assert environment.step("teleport to outside").score > 0
    end = environment.step("focus on air")
    assert (end.score, end.done, end.won) == (0, True, False)


def test_an_ambiguous_command_is_one_step():
    environment = training_games("grow-plant")[0].open()
    seen = environment.reset()
    visits = [command.text for command in seen.commands if command.verb == "teleport_to"]
    while "seed jar" not in seen.description:
        seen = environment.step(visits.pop())
    seen = environment.step(
        next(c.text for c in seen.commands if c.verb == "pick_up" and c.args[0].endswith(" seed"))
    )
    assert "seed" in seen.inventory and "Ambiguous" not in seen.feedback


def test_a_game_repeats_whatever_else_is_played_beside_it():
    game, other = training_games("grow-fruit")[0], training_games("power-component")[0].open()

    def play(between):
        environment = game.open()
        seen = [environment.reset()]
        for command in ("teleport to greenhouse", "open bee hive", "wait", "go to outside", "wait"):
            between()
            seen.append(environment.step(command))
        return seen

    assert play(lambda: None) == play(other.reset)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"task": "boill"}, "Did you mean 'boil'"),
        ({"simplifications": "opendoor"}, "Unknown simplification.*openDoors"),
        ({"simplifications": "easy,openContainers"}, "cannot be combined"),
        ({"task": "power-component", "simplifications": "noElectricalAction"}, "needs electrical"),
    ],
)
def test_wrong_options_are_explained(options, message):
    with pytest.raises(NestaError, match=message):
        ScienceWorld(**options).splits(None)
