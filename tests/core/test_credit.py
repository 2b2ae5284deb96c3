"""From episodes to examples: useful and harmful commands, luck, information and risks."""

from dataclasses import replace

import pytest

from nesta_core.credit import RULES_STUCK, examples_of
from nesta_core.facts import Fact
from nesta_core.information import Information
from nesta_core.observation import Command, Template
from nesta_core.protocols import Experience
from nesta_core.risks import SETBACK, Risks
from scripted import play
from toy_games import CELLAR, CELLAR_ACTIONS, ESCAPE, Action, flag_game, training_on, with_notes

CERTAIN = {"clause": "a clause", "fired": True, "value": 1}
ORACLE = flag_game(
    {
        "ask oracle": Action(tells=Fact("safe", ("left lever",))),
        "ask parrot": Action(tells=Fact("shiny", ("left lever",))),
        "pull left lever": Action(sets="won", points=1),
        "pull right lever": Action(sets="lost"),
    }
)
RELIES_ON_SAFE = {Template("pull", 1): {"safe"}}


def examples(game, *episodes, relied_on=None):
    episodes = [play(game, episode) if isinstance(episode, list) else episode for episode in episodes]
    plans = {episode: training_on(game).shorten(episode) for episode in episodes}
    return examples_of(Experience(episodes, plans=plans), relied_on)


def returns(example):
    return {command.text: worth for command, worth in example.returns.items() if worth}


def useful(example):
    return {text for text, worth in returns(example).items() if worth > 0}


def test_the_commands_that_begin_a_shortest_win_return_1_whatever_was_played():
    first, *_, last = examples(CELLAR, ["take rag", *ESCAPE])
    assert returns(first) == {"take key": 1, "take lamp": 1}
    assert returns(last) == {"climb stairs": 1}
    assert (first.game, len(first.returns)) == (CELLAR.digest, 5)


def test_without_plans_each_step_before_the_reward_is_credited():
    found = examples_of(Experience([play(CELLAR, ["wait", *ESCAPE])]))
    assert list(map(useful, found)) == [{text} for text in ["wait", *ESCAPE]]


def test_episodes_that_began_alike_share_examples_and_the_shorter_plan_counts():
    game = flag_game(CELLAR_ACTIONS | {"open hatch": Action("rag", "won", points=1)})
    first, *_ = examples(game, ESCAPE, ["take rag", "open hatch"])
    assert useful(first) == {"take rag"}
    assert len(examples(game, ESCAPE, ESCAPE)) == len(examples(game, ESCAPE))


def test_once_a_game_is_won_plans_that_stop_short_give_no_credit():
    game = flag_game(CELLAR_ACTIONS | {"take rag": Action("-rag", "rag", points=1)})
    assert {"take rag"} in map(useful, examples(game, ["wait", "take rag"]))
    assert {"take rag"} not in map(useful, examples(game, ["wait", "take rag"], ESCAPE))


def test_a_choice_that_was_put_off_counts_once():
    game = flag_game({"wait": Action(), "ring bell": Action(sets="won", points=1)})
    found = examples(game, [*["wait"] * 30, "ring bell"])
    assert len(found) <= 4
    assert 1 <= sum(example.weight for example in found) < 2


def test_a_step_that_was_put_off_counts_in_full_where_it_is_the_only_one_left():
    actions = {name: Action(f"-{name[-1]}", name[-1]) for name in ("ring a", "ring b", "ring c", "wind d")}
    game = flag_game(actions | {"leave": Action("a b c d", "won", points=1)})
    found = examples(game, ["ring a", "ring b", "ring c", "wind d", "leave"])
    assert [example.weight for example in found if useful(example) == {"wind d"}] == [1]


def test_each_of_two_steps_that_can_go_in_any_order_has_an_example_of_its_own():
    actions = {"ring bell": Action("-rung", "rung"), "light lamp": Action("-lit", "lit")}
    game = flag_game(actions | {"leave": Action("rung lit", "won", points=1)})
    found = examples(game, ["ring bell", "light lamp", "leave"])
    assert {"ring bell"} in map(useful, found)
    assert {"light lamp"} in map(useful, found)


def test_a_command_that_loses_the_game_or_points_returns_minus_1():
    game = flag_game(CELLAR_ACTIONS | {"kick door": Action(points=-1)})
    assert list(map(returns, examples(game, ["drink poison"]))) == [{"drink poison": -1}]
    assert list(map(returns, examples(game, ["kick door"]))) == [{"kick door": -1}]


def test_an_episode_in_which_nothing_happened_gives_no_examples():
    assert examples(CELLAR, ["take key", "wait"]) == []


@pytest.mark.parametrize("lucky", [True, False])
def test_a_step_that_only_hindsight_could_choose_weighs_less(lucky):
    actions = {"open box": Action("-open", "open"), "take gem": Action("open", "won", points=1)}
    in_sight = {} if lucky else {"examine gem": Action()}
    opening, taking = examples(flag_game(actions | in_sight), ["open box", "take gem"])
    assert (opening.weight < taking.weight) == lucky


def test_a_template_that_was_fatal_is_a_risk_where_it_was_not_tried():
    *_, last = examples(CELLAR, ["drink poison"], ESCAPE)
    assert returns(last) == {"climb stairs": 1, "drink poison": -1}


def test_a_template_that_made_plans_longer_costs_a_setback():
    found = examples(CELLAR, ["take key", "drop key", *ESCAPE])
    # Just after the key is taken, a replay shows that dropping it does harm.
    assert {returns(example).get("drop key") for example in found} == {None, -SETBACK, -1}


def test_a_fatal_template_is_no_risk_until_a_win_shows_that_it_is_not_needed():
    game = flag_game(CELLAR_ACTIONS | {"unlock door": Action("key -open", "open", points=1)})
    *_, last = examples(game, ["drink poison"], ["take key", "unlock door"])
    assert returns(last) == {"unlock door": 1, "drop key": -1}


def test_offline_an_example_weighs_more():
    game = flag_game(
        {"pull red lever": Action(sets="won", points=1), "pull blue lever": Action(), "wait": Action()}
    )
    episodes = [play(game, ["pull red lever"])]
    (online,), (offline,) = (examples_of(Experience(episodes, offline=flag)) for flag in (False, True))
    assert returns(online) == returns(offline) == {"pull red lever": 1}
    assert offline.weight > online.weight


def test_a_clause_that_lost_with_certainty_weighs_more_than_a_guess_that_lost():
    lost = play(CELLAR, ["drink poison"])
    (mistake,) = examples(CELLAR, with_notes(lost, {0: CERTAIN}))
    (guess,) = examples(CELLAR, with_notes(lost, {0: CERTAIN | {"value": 0.7}}))
    assert mistake.weight > guess.weight


def test_the_steps_of_a_loop_that_the_rules_fell_into_are_harmful():
    stuck = {RULES_STUCK: [Command.parse("take rag")]}
    game = flag_game(CELLAR_ACTIONS | {"drop rag": Action("rag", "-rag")})
    episode = with_notes(play(game, ["take rag", "drop rag", "wait"]), {0: CERTAIN, 1: CERTAIN, 2: stuck})
    assert list(map(returns, examples(game, episode))) == [
        {"take rag": -1},
        {"drop rag": -1},
        {"take rag": -1},
    ]


def test_a_command_that_only_tells_is_not_useful_while_no_rule_relies_on_it():
    first, *_ = examples(ORACLE, ["ask oracle", "pull left lever"], relied_on={})
    assert useful(first) == {"pull left lever"}


def test_asking_is_credited_in_place_of_a_guess_if_the_rules_rely_on_the_answer():
    script = ["ask parrot", "ask oracle", "pull left lever"]
    found = examples(ORACLE, script, ["pull left lever"], relied_on=RELIES_ON_SAFE)
    assert list(map(useful, found)) == [{"ask oracle"}, {"ask oracle"}, {"pull left lever"}]


def test_asking_is_credited_where_only_a_later_step_rests_on_the_answer():
    actions = {
        "ask oracle": Action(tells=Fact("safe", ("left lever",))),
        "light lamp": Action("-lit", "lit"),
        "pull left lever": Action("lit", "won", points=1),
    }
    script = ["ask oracle", "light lamp", "pull left lever"]
    first, *_ = examples(flag_game(actions), script, relied_on=RELIES_ON_SAFE)
    assert useful(first) == {"ask oracle"}


def test_asking_again_in_the_same_scene_would_tell_nothing():
    episode = play(ORACLE, ["ask oracle", "pull left lever"])
    plans = {episode: training_on(ORACLE).shorten(episode)}
    information = Information(plans, RELIES_ON_SAFE, Risks(plans))
    start, ask, plan = episode.steps[0].situation, episode.steps[0].command, plans[episode][0]
    assert information.sources(plan, start) == {ask}
    assert information.sources(plan, replace(start, repeats=(ask,))) == set()


def test_before_a_dangerous_choice_that_no_rule_explains_any_news_of_it_is_useful():
    scripts = [["ask oracle", "pull left lever"], ["ask parrot", "pull right lever"]]
    start, *_ = filter(useful, examples(ORACLE, *scripts, relied_on={}))
    assert useful(start) == {"ask oracle", "ask parrot"}
