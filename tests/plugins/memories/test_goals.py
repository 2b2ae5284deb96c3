from remembering import Transcript

ROOM = {"description": "You are in a den.", "inventory": "You carry nothing.", "room": "den"}


def test_a_goal_is_stated_of_each_thing_of_its_kind_as_they_become_known():
    game = Transcript(
        objective="Your task is to: put a hot mug in shelf.", commands="go to shelf 1, go to bed 1"
    )
    assert game["wanted_at"] == {("mug", "shelf"), ("mug", "shelf 1")}
    game.play("go to bed 1", "On the bed 1, you see a mug 2, and a pen 1.", commands="take mug 1, take pen 1")
    assert game["wanted"] == {"mug", "mug 1", "mug 2"}
    assert {("mug 1", "shelf 1"), ("mug 2", "shelf 1")} <= game["wanted_at"]
    assert game["wanted_state"] == {("mug", "hot"), ("mug 1", "hot"), ("mug 2", "hot")}
    assert game["objective"] == {"mug 1", "mug 2", "shelf 1"}
    assert not game["hot"]
    assert not any(value == "hot" for _, value in game["attribute"])


def test_a_goal_does_not_reach_a_thing_with_another_attribute():
    game = Transcript(objective="Take the red key.", commands="take blue key, wait", **ROOM)
    assert "blue key" not in game["wanted"]
    assert game.play("wait", commands="take blue key, take red key")["wanted"] == {"red key"}


def test_a_new_objective_replaces_the_old_one():
    game = Transcript(objective="Take the rope.", commands="take rope, take drum", **ROOM)
    game.play("take rope", objective="Take the drum.")
    assert (game["wanted"], game["objective"], game["instructed"]) == ({"drum"}, {"drum"}, {"take drum"})


def test_a_source_that_is_read_again_replaces_its_order():
    game = Transcript(commands="read note, take rope, take drum, wait", **ROOM)
    assert game.play("read note", "Take the rope.")["instructed"] == {"take rope"}
    assert game.play("wait", "Time passes.")["told_take"] == {"rope"}
    assert game.play("read note", "Take the drum.")["told_take"] == {"drum"}


def test_the_examples_in_a_help_text_are_not_goals():
    game = Transcript(commands="help, take rope").play("help", "Open a container. Take the rope.")
    assert game["wanted"] == game["told"] == {"rope"}


def test_speech_in_another_room_is_kept():
    shop = ROOM | {"description": 'The baker says: "I want a rope."', "room": "shop"}
    game = Transcript(commands="go east, greet baker", **shop)
    game.play("go east", commands="go west, take old rope", **ROOM)
    assert ("baker", "old rope") in game["said_want"]


def test_the_latest_speech_quotes_commands_and_instructs_none():
    game = Transcript("Simon says, 'slice grape'.", commands="slice grape, eat grape, ring bell")
    assert (game["quoted"], game["instructed"]) == ({("simon", "slice grape")}, set())
    game.play("slice grape", 'The old cook says: "Do not eat the grape. Please ring the bell!"')
    assert game["quoted"] == {("old cook", "ring bell")}
