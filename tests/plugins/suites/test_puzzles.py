import random
import re
from pathlib import Path
from statistics import mean
from typing import get_args

import pytest

from nesta_core.errors import NestaError
from nesta_plugins.suites.puzzles.suite import PUZZLES, PuzzleName, Puzzles
from nesta_plugins.suites.puzzles.words import TEST_WORDS, TRAINING_WORDS
from nesta_registry import run

SOLUTIONS = Path(__file__).with_name("puzzle_rules")
every_puzzle = pytest.mark.parametrize("puzzle", PUZZLES)


def play_at_random(environment, seed):
    rng, seen = random.Random(seed), [environment.reset()]
    while not seen[-1].done and len(seen) <= 50:
        seen.append(environment.step(rng.choice(seen[-1].commands).text))
    return seen


def words_shown(games):
    episodes = (play_at_random(game.open(), game.name) for game in games)
    texts = (
        text
        for episode in episodes
        for seen in episode
        for text in (seen.feedback, seen.description, seen.inventory, seen.objective, str(seen.commands))
    )
    return set(re.findall(r"\w+", " ".join(texts).lower()))


def test_the_option_names_every_puzzle():
    assert get_args(PuzzleName) == tuple(PUZZLES)


def test_an_unknown_puzzle_is_refused_with_the_choices():
    with pytest.raises(NestaError, match="courier"):
        run({"puzzles.game": "chess"}, suite="puzzles", policy="random")


@every_puzzle
def test_a_few_clauses_win_every_game(puzzle):
    finished = run({"puzzles.game": puzzle}, suite="puzzles", rules=SOLUTIONS / f"{puzzle}.lp")
    assert {name: split.score for name, split in finished.result.splits.items()} == {"valid": 1, "test": 1}


@every_puzzle
def test_random_play_scores_little(puzzle):
    scores = []
    for game in Puzzles(game=puzzle, games=200).splits(None)["test"]:
        environment = game.open()
        last = play_at_random(environment, game.name)[-1]
        scores.append(last.score / environment.max_score)
        assert last.won == (scores[-1] == 1)
    assert 0 < mean(scores) < 0.35


@every_puzzle
def test_the_test_games_share_no_name_with_training(puzzle):
    splits = Puzzles(game=puzzle).splits(None)
    names = set(" ".join([*TRAINING_WORDS.values(), *TEST_WORDS.values()]).split())
    trained, tested = (words_shown(splits[split]) & names for split in ("train", "test"))
    assert trained and tested and trained.isdisjoint(tested)


@every_puzzle
def test_a_reset_gives_the_same_game_again(puzzle):
    environment = Puzzles(game=puzzle).splits(None)["train"][0].open()
    assert play_at_random(environment, 0) == play_at_random(environment, 0)


def test_the_seed_fixes_the_games_and_asking_for_more_keeps_the_first():
    def first_games(**options):
        return [(game.digest, game.open().reset()) for game in Puzzles(**options).splits(None)["test"][:3]]

    assert first_games(games=3) == first_games(games=9)
    for (digest, seen), (other_digest, other) in zip(first_games(), first_games(seed=1), strict=True):
        assert digest != other_digest and seen != other
