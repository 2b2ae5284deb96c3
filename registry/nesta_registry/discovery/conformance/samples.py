"""Real inputs for the cases: small household games, and random play on them."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from types import SimpleNamespace

from nesta_core.episodes import Episode
from nesta_core.games import Game, GameFile
from nesta_core.observation import Command, Observation
from nesta_core.play import Playthrough
from nesta_core.protocols import Restart
from nesta_core.replay import start_of
from nesta_registry.config.settings import Config
from nesta_registry.runs.composition import Composition

MAX_STEPS = 20
SETTINGS = {"level": "easy", "knowledge": "supplied", "household.train_games": 2, "household.games": 1}

AWKWARD_NAME = 'café "crème" 50%'
BARE = Observation("", "", "", "", "", (Command("wait", "wait"),), 0)
"""A turn with no text, and one command that takes nothing."""
SENTENCES = ("You are carrying a red key.", "There is an apple on the table.", "The box is closed.")
ODD_SENTENCES = ("?", "42", f"You see a {AWKWARD_NAME} (and/or: more).", "word " * 100)


@cache
def composition() -> Composition:
    return Composition(Config.of(SETTINGS, policy="random"))


def games() -> list[Game]:
    return composition().splits["train"]


@cache
def game_files() -> list[GameFile]:
    """The files that the suite would hand to an engine."""
    splits = composition().component("suite").splits(SimpleNamespace(open=lambda file: file))
    return [game.open() for game in splits["train"]]


@cache
def episodes() -> list[Episode]:
    """Random play, until three episodes have been rewarded."""
    policy, rng = composition().component("policy"), composition().context.rng("samples")
    played: list[Episode] = []
    while sum(episode.score > 0 for episode in played) < 3:
        game = games()[len(played) % len(games())]
        with closing(game.open()) as environment:
            played.append(
                Playthrough(game, environment, composition().perception, MAX_STEPS).finish(policy.begin(rng))
            )
    return played


@contextmanager
def restarts() -> Iterator[Restart]:
    """What a pruner replays the episodes with."""
    with ExitStack() as stack:
        environments = {game.digest: stack.enter_context(closing(game.open())) for game in games()}
        yield lambda episode: start_of(environments[episode.digest])
