from contextlib import closing

import pytest

from nesta_core.replay import start_of
from nesta_registry import build
from scripted import play, write_study
from toy_games import Action, FlagGame, flag_game

WIN = ["take candle", "go east", "put candle on shelf"]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return write_study(tmp_path_factory.mktemp("games") / "study.json", ("on", "candle", "shelf"))


def pruned(game, *scripts):
    episodes = [play(game, script) for script in scripts]
    with closing(game.open()) as environment:
        return set(map(str, build("pruner", "lookahead").prune(episodes, lambda _: start_of(environment))))


def test_drops_what_the_reward_does_not_need(game):
    assert pruned(game, ["look", "examine pear", *WIN]) == {"look/0", "examine/1"}


def test_keeps_templates_on_which_there_is_no_evidence(game):
    assert pruned(game, WIN) == set()
    assert pruned(game, ["look", "open chest", "take pear"]) == set()


def test_drops_an_action_that_was_undone_and_keeps_what_undid_it(game):
    assert pruned(game, ["take candle", "drop candle", *WIN]) == {"drop/1"}


def test_of_a_pair_that_undo_each_other_the_needed_one_stays(tmp_path):
    game = write_study(tmp_path / "study.json", ("in", "candle", "chest"))
    script = ["open chest", "close chest", "open chest", "take candle", "insert candle into chest"]
    assert pruned(game, script) == {"close/1"}


@pytest.mark.parametrize(("games", "expected"), [(2, {"wait/0"}), (3, {"wait/0", "push/1"})])
def test_a_verb_like_the_rewarded_one_is_dropped_only_on_the_evidence_of_three_games(games, expected):
    actions = {"wait": Action(), "push lever": Action(), "pull lever": Action(sets="won", points=1)}
    episodes = [play(flag_game(actions, f"cellar {number}"), list(actions)) for number in range(games)]
    dropped = build("pruner", "lookahead").prune(episodes, lambda _: start_of(FlagGame(actions)))
    assert set(map(str, dropped)) == expected
