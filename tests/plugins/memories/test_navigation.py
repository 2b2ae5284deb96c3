import random

from remembering import Transcript


def room(name, text=""):
    return {"room": name, "description": f"You are in the {name}. {text}", "inventory": "You carry a map."}


def test_follows_a_map_to_where_the_objective_puts_a_thing():
    game = Transcript(
        objective="Your task is to take the coin that is located in the attic.",
        commands="go north, go east, read map",
        **room("hall", "To the North you see the kitchen. To the East you see the garage."),
    )
    assert not game["toward"]
    game.play("read map", "The garage connects to the hall and study. The study connects to the attic.")
    assert ("east", "coin") in game["toward"]
    assert not any(exit_ == "north" for exit_, _ in game["toward"])


def test_exits_may_be_named_after_their_rooms():
    game = Transcript(commands="go to attic, go to cellar, take rope", **room("hall"))
    game.play("go to attic", commands="go to hall, go to roof", **room("attic"))
    assert game["visited"] == {"hall", "attic"}
    assert game["toward"] == {("hall", "rope")}
    assert game.facts.truth("unexplored", "roof") == 1
    assert game.play("go to hall", commands="go to attic, go to cellar", **room("hall"))["unexplored"] == {
        "attic",
        "cellar",
    }


def test_rooms_are_no_things_before_the_first_move_if_the_text_shows_which_verb_moves():
    commands = "go to attic, go to cellar, look at attic, look at rope"
    game = Transcript(commands=commands, **room("hall", "The hall connects to the attic."))
    assert game["unexplored"] == {"attic", "cellar"}
    assert game["seen_in"] == {("rope", "hall")}


def test_a_door_named_after_a_visited_room_is_not_unexplored():
    game = Transcript(commands="enter attic door", **room("hall"))
    game.play("enter attic door", commands="enter hall door, enter roof door", **room("attic"))
    assert game["unexplored"] == {"roof door"}


def test_a_game_that_only_answers_has_rooms_too():
    game = Transcript("You are in the hall.", commands="go north, take rope")
    game.play("go north", "You are in the attic.", commands="go south, go east")
    assert (game["toward"], game["unexplored"]) == ({("south", "rope")}, {"east"})


STEPS = {"north": (0, 1), "south": (0, -1), "east": (1, 0), "west": (-1, 0)}


def test_following_unexplored_visits_every_room_of_a_maze():
    for seed in range(10):
        rng, cells = random.Random(seed), [(0, 0)]
        while len(cells) < 12:
            (x, y), (dx, dy) = rng.choice(cells), rng.choice(list(STEPS.values()))
            cells = list(dict.fromkeys([*cells, (x + dx, y + dy)]))

        def at(x, y, cells=cells):
            exits = [name for name, (dx, dy) in STEPS.items() if (x + dx, y + dy) in cells]
            return {"room": f"{x} {y}", "commands": ", ".join(f"go {name}" for name in exits)}

        path = [(0, 0)]
        game = Transcript(**at(0, 0))
        while game["unexplored"] and len(path) < 100:
            exit_ = max(sorted(game["unexplored"]), key=lambda name: game.facts.truth("unexplored", name))
            path.append((path[-1][0] + STEPS[exit_][0], path[-1][1] + STEPS[exit_][1]))
            game.play(f"go {exit_}", **at(*path[-1]))
        assert set(path) == set(cells)
        assert game["explored"] == {()}
