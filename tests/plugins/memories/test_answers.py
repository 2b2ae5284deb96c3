from nesta_core.facts import Fact
from remembering import Transcript

AWAY = "go to desk 1, go to drawer 1, go to stove 1, look"


def holding_a_mug():
    game = Transcript("You are in a room.", commands=AWAY)
    game.play(
        "go to desk 1",
        "You arrive at desk 1. On the desk 1, you see a mug 1, and a pen 2.",
        commands="go to drawer 1, take mug 1 from desk 1",
    )
    assert game["be_located_at"] == {("mug 1", "desk 1"), ("pen 2", "desk 1")}
    return game.play(
        "take mug 1 from desk 1",
        "You pick up the mug 1 from the desk 1.",
        commands=f"{AWAY}, examine mug 1, heat mug 1 with stove 1, cool mug 1 with drawer 1",
    )


def test_a_thing_is_in_one_place_at_a_time():
    game = holding_a_mug()
    assert (game["carry"], game["be_located_at"]) == ({"mug 1"}, {("pen 2", "desk 1")})
    game.play("move mug 1 to stove 1", "You move the mug 1 to the stove 1.")
    assert (game["carry"], game["be_located_at"]) == (set(), {("pen 2", "desk 1"), ("mug 1", "stove 1")})


def test_follows_the_player_and_what_is_open():
    game = holding_a_mug().play("go to drawer 1", "You arrive at drawer 1. The drawer 1 is closed.")
    assert game["player_at"] == game["closed"] == {"drawer 1"}
    assert game["visited"] >= {"desk 1", "drawer 1"}
    game.play("open drawer 1", "You open the drawer 1. In it, you see nothing.")
    assert (game["opened"], game["closed"], game["empty"]) == ({"drawer 1"}, set(), {"drawer 1"})
    assert not game.play("move mug 1 to drawer 1", "You move the mug 1 to the drawer 1.")["empty"]


def test_a_state_ends_with_its_opposite():
    game = holding_a_mug().play("heat mug 1 with stove 1", "You heat the mug 1 using the stove 1.")
    assert ("mug 1", "hot") in game.play("look", "You see nothing.")["attribute"]
    game.play("cool mug 1 with drawer 1", "You cool the mug 1 using the drawer 1.")
    assert {value for thing, value in game["attribute"] if thing == "mug 1"} == {"cool"}
    assert game["done_heat"] == {"mug 1", ("mug 1", "stove 1")}


def test_a_new_colour_replaces_the_old_one():
    game = Transcript("The lamp is red. The lamp is heavy.", commands="kick lamp")
    game.play("kick lamp", "The lamp is green.")
    assert (game["attribute"], game["red"]) == ({("lamp", "green"), ("lamp", "heavy")}, set())


def test_going_to_a_thing_arrives_there_whatever_the_place_is_called():
    game = Transcript(commands=AWAY).play("go to desk 1", "You arrive at loc 12.")
    assert game["player_at"] == game["visited"] == {"desk 1"}


def test_a_thing_that_can_be_taken_again_or_is_gone_is_not_carried():
    def taken():
        game = Transcript(commands="take plum, wait")
        return game.play("take plum", "You take the plum.", commands="toss plum, sniff plum, wait")

    assert taken().play("sniff plum", "Lovely.")["carry"] == {"plum"}
    assert not taken().play("toss plum", "Done.", commands="take plum, wait")["carry"]
    assert not taken().play("toss plum", "Done.", commands="wait")["carry"]


def test_a_refused_command_is_tried_and_not_done():
    game = Transcript(commands="open gate, ring bell, wait")
    game.play("open gate", "The gate is locked.").play("ring bell", "You ring the bell.")
    assert (game["tried"], game["locked"]) == ({"gate", "bell"}, {"gate"})
    assert (game["done_open"], game["futile_open"]) == (set(), {"gate"})
    assert (game["done_ring"], game["futile_ring"]) == ({"bell"}, set())
    assert game.play("wait", "You wait.")["done_wait"] == {()}


def test_what_is_sensed_holds_until_the_next_answer():
    game = Transcript(commands="ring bell, wait").play("ring bell", "You ring the bell. You smell smoke.")
    assert (game["smell"], game["ring"]) == ({"smoke"}, set())
    assert not game.play("wait", "Time passes.")["smell"]


MARKET = {"description": "You see a baker and a drum.", "inventory": "You carry nothing.", "room": "market"}


def test_keeps_what_examining_and_asking_reveal():
    game = Transcript(commands="ask baker, weigh drum, give rope to baker", **MARKET)
    game.play("ask baker", "The baker likes the rope.", commands="weigh drum, give rope to baker")
    game.play("weigh drum", "The drum weighs 12 pounds.")
    assert (game["like"], game["weigh"]) == ({("baker", "rope")}, {("drum", "12")})
    assert not game["told"]
    assert game.play("weigh drum", "The drum weighs 15 pounds.")["weigh"] == {("drum", "15")}
    assert game.play("weigh drum", "The drum weighs 12 pounds.")["weigh"] == {("drum", "12")}


def test_a_hint_gives_way_to_what_is_seen():
    game = Transcript(commands="read note, take key, wait", **MARKET)
    game.play("read note", "The key is in the well.")
    assert (game["be_located_at"], game["told"]) == ({("key", "well")}, {"key"})
    game.play("take key", "You take the key.", inventory="You carry a key.")
    assert not game["be_located_at"]
    assert not game.play("read note", "The key is in the well.")["be_located_at"]


def test_a_hint_is_read_again_once_its_thing_has_a_name():
    game = Transcript(commands="read note", **MARKET).play("read note", "The key is in the well.")
    game.play("read note", "", commands="take brass key")
    assert (game["be_located_at"], game["told"]) == ({("brass key", "well")}, {"brass key"})


def test_a_suites_own_facts_are_perceived_and_its_goals_reach_things_of_their_kind():
    game = Transcript(commands="take mug 1", facts=(Fact("wanted", ("mug",)), Fact("shiny", ("mug 1",))))
    assert (game["wanted"], game["shiny"]) == ({"mug", "mug 1"}, {"mug 1"})
