"""Which steps of a walk through rooms only hindsight could choose."""

from nesta_core.episodes import Choice, Episode, Situation, Step
from nesta_core.facts import Fact, Facts
from nesta_core.hindsight import Hindsight
from nesta_core.observation import Command, Observation
from nesta_core.plans import plans_as_played


def walk(*turns, facts=()):
    """Each turn is a room and its commands, of which the first is played. The last turn wins."""
    situations, history = [], ()
    for room, *texts in turns:
        commands = tuple(map(Command.parse, texts))
        seen = Observation("", "", "", "", room, commands, 0)
        situations.append(Situation(seen, Facts(facts), history=history))
        history += commands[:1]
    end = Observation("", "", "", "", turns[-1][0], (), 1, done=True, won=True)
    steps = tuple(Step(situation, Choice(situation.observation.commands[0]), 0) for situation in situations)
    return Episode("maze", "maze", steps, Situation(end, history=history), 1)


def searches(episode):
    hindsight = Hindsight(episode)
    return [index for index, plan in plans_as_played(episode).items() if hindsight.is_search(plan, index)]


def searching_commands(episode):
    found = Hindsight(episode).searching_commands()
    return {index: sorted(command.text for command in commands) for index, commands in found}


TO_THE_GEM = [("hall", "go east", "go west"), ("vault", "take gem", "go west")]


def test_a_walk_toward_an_unseen_thing_is_a_search():
    assert searches(walk(*TO_THE_GEM)) == [0]


def test_a_walk_is_no_search_if_a_fact_shows_the_way():
    assert searches(walk(*TO_THE_GEM, facts=[Fact("toward", ("east", "gem"))])) == []


def test_the_way_back_is_no_search_even_if_a_new_command_waits_there():
    episode = walk(
        ("hall", "go east"), ("vault", "take gem", "go west"), ("vault", "go west"), ("hall", "sell loot")
    )
    assert searches(episode) == [0]


def test_a_detour_through_known_rooms_is_not_part_of_a_search():
    moves = [("hall", "go east"), ("vault", "go west"), ("hall", "go east"), ("vault", "go north")]
    assert searching_commands(walk(*moves, ("attic", "take gem"))) == {0: ["go east"], 3: ["go north"]}


def test_where_moves_name_their_rooms_every_new_one_is_as_good():
    episode = walk(("hall", "enter vault", "enter attic", "enter hall"), ("vault", "take gem"))
    assert searching_commands(episode) == {0: ["enter attic", "enter vault"]}


def test_clearing_an_exit_belongs_to_the_search():
    episode = walk(("hall", "unbar east", "go east"), *TO_THE_GEM)
    assert searches(episode) == [0, 1]
    assert searching_commands(episode) == {0: ["unbar east"], 1: ["go east"]}
