from dataclasses import replace
from functools import partial

from hypothesis import given
from hypothesis import strategies as st

from nesta_core.episodes import Choice
from nesta_core.games import GameFile
from nesta_registry import build
from scripted import play, write_study
from toy_games import CELLAR, CELLAR_ACTIONS, ESCAPE, Action, flag_game, texts, training_on


def shortened(commands, game=CELLAR):
    return training_on(game).shorten(play(game, commands))


def test_idle_needless_and_undone_steps_are_left_out():
    plans = shortened(["wait", "take rag", "take key", "drop key", "wait", *ESCAPE])
    assert sorted(texts(plans[0].commands)) == sorted(ESCAPE)
    assert (plans[0].score, plans[0].won) == (1, True)


def test_each_step_has_a_plan_from_where_it_stands():
    plans = shortened(["take key", "drop key", *ESCAPE])
    assert [len(plans[index].commands) for index in range(6)] == [4, 3, 4, 3, 2, 1]


def test_a_plan_knows_every_command_that_may_go_first():
    plans = shortened(ESCAPE)
    assert [sorted(texts(plans[index].first_commands)) for index in range(4)] == [
        ["take key", "take lamp"],
        ["take lamp", "unlock door"],
        ["unlock door"],
        ["climb stairs"],
    ]


def test_a_command_that_undoes_a_needed_step_is_found_without_being_played():
    game = flag_game(CELLAR_ACTIONS | {"examine key": Action("key")})
    assert texts(shortened(ESCAPE, game)[1].reversals) == ["drop key"]


def test_an_episode_without_reward_has_no_plans():
    assert shortened(["take key", "unlock door", "drink poison"]) == {}


def test_the_plans_of_a_lost_episode_end_at_its_best_score():
    game = flag_game(CELLAR_ACTIONS | {"unlock door": Action("key -open", "open", points=1)})
    plans = shortened(["wait", "take key", "unlock door", "take rag", "drink poison"], game)
    assert sorted(plans) == [0, 1, 2]
    assert (texts(plans[0].commands), plans[0].won) == (["take key", "unlock door"], False)


def test_a_step_that_scores_nothing_stays_if_the_win_needs_it():
    game = flag_game({"take coin": Action("-coin", "coin", points=1), "leave cellar": Action("coin", "won")})
    assert texts(shortened(["take coin", "leave cellar"], game)[0].commands) == ["take coin", "leave cellar"]


def test_replays_are_counted_apart_from_training_steps():
    training = training_on(CELLAR)
    training.shorten(play(CELLAR, ["wait", *ESCAPE]))
    assert training.replay_steps > 0
    assert training.outcomes == []


def test_a_game_that_cannot_be_replayed_keeps_its_plans_as_played():
    game = flag_game(CELLAR_ACTIONS, replayable=False)
    training, episode = training_on(game), play(game, ["wait", *ESCAPE])
    plans = training.shorten(episode)
    assert texts(plans[0].commands) == ["wait", *ESCAPE]
    assert training.correct(play(game, ["wait"]), plans[0]) == {}
    assert training.replay_steps == 0


def test_a_failed_episode_is_given_what_is_left_of_a_better_plan():
    failed = play(CELLAR, ["take key", "unlock door", "wait", "drink poison"])
    plans = training_on(CELLAR).correct(failed, shortened(ESCAPE)[0])
    assert [len(plans[index].commands) for index in range(4)] == [4, 3, 2, 2]
    assert texts(plans[3].commands) == ["take lamp", "climb stairs"]


def test_there_is_no_correction_after_a_step_that_cannot_be_undone():
    game = flag_game(
        CELLAR_ACTIONS
        | {"smash lamp": Action("-lamp", "smashed")}
        | {"take lamp": Action("-lamp -smashed", "lamp")}
    )
    failed = play(game, ["take key", "smash lamp", "unlock door", "wait"])
    assert sorted(training_on(game).correct(failed, shortened(ESCAPE, game)[0])) == [0, 1]


@given(st.randoms(use_true_random=True))
def test_every_plan_of_a_random_win_wins_from_its_step_and_is_no_longer_than_the_play(rng):
    def wander(situation):
        return Choice(rng.choice([c for c in situation.observation.commands if c.verb != "drink"]))

    training = training_on(CELLAR)
    episode = training.start(CELLAR).finish(wander)
    plans = training.shorten(episode)
    assert len(plans) == (len(episode.steps) if episode.won else 0)
    for index, plan in plans.items():
        again = training.start(CELLAR)
        for command in [*episode.situations[index].history, *plan.commands]:
            again.step(Choice(command))
        assert again.episode.won
        assert len(plan.commands) <= min(len(ESCAPE), len(episode.steps) - index)
        assert plan.commands[0] in plan.first_commands <= set(plan.commands)


def test_snapshots_that_branch_give_the_same_plans_in_fewer_replayed_steps(tmp_path):
    game = write_study(tmp_path / "study.json", ("eaten", "pear"))
    episode = play(game, ["look", "take candle", "look", "drop candle", "take pear", "look", "eat pear"])
    stock = replace(
        game, open=partial(build("engine", "textworld").open, GameFile(tmp_path / "study.json", game.digest))
    )
    branching, restarting = training_on(game), training_on(stock)
    assert branching.shorten(episode) == restarting.shorten(episode) != {}
    assert branching.replay_steps < restarting.replay_steps
