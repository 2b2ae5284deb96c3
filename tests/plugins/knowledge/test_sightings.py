import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nesta_core.episodes import Choice, Episode, Situation, Step
from nesta_core.errors import NestaError
from nesta_core.facts import THRESHOLD, Fact, Facts
from nesta_core.knowledge import Query
from nesta_core.observation import Command, Observation
from nesta_registry import build

PLACES = ("bin 1", "chest 1", "ledge 1", "ledge 2")


def facts(*written):
    """Facts written as `predicate,arg,arg`, with the kind of each numbered name."""
    stated = [Fact(predicate, tuple(args)) for predicate, *args in (text.split(",") for text in written)]
    names = {*PLACES, *(name for fact in stated for name in fact.args if " " in name)}
    return Facts([*stated, *(Fact("kind", (name, name.split()[0])) for name in names)])


def episode(game, *turns, goal="wanted,gem"):
    observation = Observation("", "", "", "", "", (), 0)
    *before, final = (Situation(observation, facts(goal, *turn)) for turn in turns)
    return Episode(game, game, tuple(Step(s, Choice(Command.parse("wait")), 0) for s in before), final, 1)


def look(place, *things):
    return [f"visited,{place}", *(f"be_located_at,{thing},{place}" for thing in things)]


def fitted(*episodes):
    source = build("knowledge", "sightings")
    source.fit(episodes)
    return source


def truths(source, *goal, held_out=None):
    inferred = source.infer(Query((*PLACES, "gem 1"), held_out=held_out), facts(*goal or ["wanted,gem"]))
    return {fact.args: fact.truth for fact in inferred}


def test_places_rank_by_their_rate_and_are_true_only_after_a_find():
    source = fitted(
        episode("a", look("bin 1"), look("ledge 1", "gem 1", "gem 2"), look("chest 1")),
        episode("b", look("bin 1", "rag 1"), look("ledge 1", "gem 1"), look("chest 1", "gem 2")),
    )
    got = truths(source)
    assert got["gem", "ledge 1"] == got["gem", "ledge 2"] > got["gem", "chest 1"] >= THRESHOLD
    assert 0 < got["gem", "bin 1"] < THRESHOLD
    assert truths(source, "wanted_at,gem,ledge", "wanted_at,gem 1,ledge 2") == got
    assert max(truths(source, "wanted,rag").items(), key=lambda item: item[1])[0] == ("rag", "bin 1")
    assert truths(source, "wanted,unicorn")


def test_a_closed_place_counts_once_it_is_opened_and_costs_a_step():
    shut = ["visited,chest 1", "closed,chest 1"]
    source = fitted(episode("a", look("ledge 1", "gem 1"), shut))
    assert [line["place"] for line in source.save()] == ["ledge"]
    source.fit([episode("a", shut, ["opened,chest 1", *look("chest 1", "gem 2")])])
    assert source.save()[0] == {"place": "chest", "searched": 1, "closed": 1, "held": {"gem": 1}}
    assert truths(source)["gem", "ledge 1"] > truths(source)["gem", "chest 1"] >= THRESHOLD


def test_what_the_player_put_down_is_not_counted():
    turns = look("ledge 1", "gem 1"), ["carry,gem 1", *look("bin 1")], look("bin 1", "gem 1")
    source = fitted(episode("a", *turns, look("chest 1", "gem 1")))
    assert [line["place"] for line in source.save() if line["held"]] == ["ledge"]


def test_the_game_in_play_is_left_out():
    source = fitted(episode("a", look("ledge 1", "gem 1")), episode("b", look("bin 1", "gem 1")))
    got = truths(source, held_out="a")
    assert got["gem", "bin 1"] >= THRESHOLD > got["gem", "ledge 1"] > 0


def test_nothing_is_kept_where_no_goal_asks_for_what_places_hold():
    source = fitted(episode("a", look("ledge 1", "gem 1"), goal="wanted,house"))
    assert source.save() == []
    assert not truths(source)


@settings(max_examples=25, derandomize=True)
@given(
    st.lists(
        st.dictionaries(st.sampled_from(PLACES), st.sets(st.sampled_from(["gem 1", "rag 1"])), min_size=1)
    )
)
def test_rounds_and_repeats_and_the_rule_file_change_nothing(games):
    episodes = [
        episode(str(number), *(look(place, *things) for place, things in game.items()))
        for number, game in enumerate(games)
    ]
    whole, by_rounds, loaded = fitted(*episodes), fitted(), fitted()
    for one in reversed(episodes):
        by_rounds.fit([one, episodes[-1]])
    loaded.load(json.loads(json.dumps(whole.save())))
    assert json.dumps(by_rounds.save()) == json.dumps(whole.save())
    assert truths(loaded) == truths(by_rounds) == truths(whole)
    assert all(0 < truth <= 1 for truth in truths(whole).values())


@pytest.mark.parametrize("item", [[], {"place": "bin"}, {"place": "bin", "searched": 1, "held": {"gem": 2}}])
def test_a_mistyped_line_is_refused(item):
    with pytest.raises(NestaError, match="is not a count of searches"):
        fitted().load([item])
