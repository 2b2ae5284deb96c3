import random
from collections import Counter
from dataclasses import replace

from nesta_plugins.policies.rule_agent.bandits import Bandit
from nesta_plugins.policies.rule_agent.exploration import Explorer
from scripted import play
from toy_games import CELLAR, Action, flag_game, training_on


def choices(explorer, game, situation, count=200):
    rng, commands = random.Random(0), situation.observation.commands
    return Counter(explorer.choose(game.digest, situation, commands, rng).command.text for _ in range(count))


def explored(explorer, game, episodes):
    training, rng = training_on(game), random.Random(0)
    for _ in range(episodes):
        episode = training.start(game).finish(
            lambda situation: explorer.choose(game.digest, situation, situation.observation.commands, rng)
        )
        explorer.review(episode, training.shorten(episode))
        yield episode


def test_every_command_is_tried():
    start = play(CELLAR, []).final
    assert len(choices(Explorer(), CELLAR, start)) == len(start.observation.commands)


def test_a_verb_with_many_arguments_does_not_crowd_out_the_others():
    game = flag_game({f"examine stone {n}": Action() for n in range(50)} | {"ring bell": Action()})
    assert choices(Explorer(), game, play(game, []).final)["ring bell"] > 70


def test_a_command_that_was_played_in_this_scene_is_seldom_repeated():
    game = flag_game({"ring bell": Action(), "wait": Action()})
    assert choices(Explorer(), game, play(game, ["wait"]).final)["wait"] < 50


def test_a_thing_may_be_handled_again_before_every_other_has_been():
    actions = {"push bell": Action(sets="rung"), "push gong": Action(), "push lamp": Action("rung")}
    game = flag_game(actions)
    situation = replace(play(game, ["push bell"]).final, sources={})
    assert "push bell" in choices(Explorer(), game, situation)


def test_a_command_that_lost_a_game_is_avoided_in_that_game_alone():
    explorer, start = Explorer(), play(CELLAR, []).final
    lost = play(CELLAR, ["drink poison"])
    explorer.review(lost, {})
    assert explorer.dead_ends.is_certain(CELLAR.digest, start, lost.steps[0].command)
    assert "drink poison" not in choices(explorer, CELLAR, start)
    assert "drink poison" in choices(explorer, flag_game({}, "another"), start)


def test_a_command_that_was_fatal_too_early_is_tried_again_later():
    actions = {"ring bell": Action("-rung", "rung"), "pull lever": Action(sets="lost")}
    explorer, game = Explorer(), flag_game(actions | {"wait": Action()})
    explorer.review(play(game, ["pull lever"]), {})
    assert "pull lever" not in choices(explorer, game, play(game, []).final)
    assert "pull lever" in choices(explorer, game, play(game, ["wait"]).final)


def test_a_game_of_fatal_choices_is_lost_in_each_way_once_at_most():
    actions = {f"pull lever {n}": Action(sets="lost") for n in range(8)}
    game = flag_game(actions | {"pull lever 8": Action(sets="won", points=1)})
    assert sum(episode.lost for episode in explored(Explorer(), game, 20)) <= 8


def test_a_kind_of_command_that_paid_in_one_game_is_preferred_in_another():
    idle = {f"{verb} gong": Action() for verb in ("examine", "touch", "smell", "push")}
    explorer, win = Explorer(), Action(sets="won", points=1)
    assert all(episode.won for episode in explored(explorer, flag_game(idle | {"ring gong": win}), 15))
    other = flag_game(idle | {"ring bell": win}, "another")
    assert choices(explorer, other, play(other, []).final)["ring bell"] > 100


def test_an_untried_arm_starts_from_the_record_of_its_group():
    bandit, rng = Bandit(), random.Random(0)
    for _ in range(20):
        bandit.update(("good", "tried"), 1)
        bandit.update(("bad", "tried"), 0)
    chosen = Counter(bandit.choose([("bad", "new"), ("good", "new")], rng) for _ in range(100))
    assert chosen["good", "new"] > 90
