"""The suite `puzzles`: the games of one puzzle, in three splits."""

import hashlib
from functools import partial
from typing import Literal

from pydantic import Field

from nesta_core.component import Component
from nesta_core.games import Game
from nesta_core.protocols import Engine
from nesta_plugins.suites.generated import MAX_GAMES
from nesta_plugins.suites.puzzles.fifth_set import FIFTH_SET
from nesta_plugins.suites.puzzles.first_set import FIRST_SET
from nesta_plugins.suites.puzzles.fourth_set import FOURTH_SET
from nesta_plugins.suites.puzzles.puzzle import PuzzleEnvironment
from nesta_plugins.suites.puzzles.second_set import SECOND_SET
from nesta_plugins.suites.puzzles.sixth_set import SIXTH_SET
from nesta_plugins.suites.puzzles.third_set import THIRD_SET
from nesta_plugins.suites.puzzles.words import TEST_WORDS, TRAINING_WORDS

SETS = (FIRST_SET, SECOND_SET, THIRD_SET, FOURTH_SET, FIFTH_SET, SIXTH_SET)
PUZZLES = {puzzle.__name__.lower(): puzzle for puzzles in SETS for puzzle in puzzles}

PuzzleName = Literal[
    "courier", "levers", "banquet", "bridges", "assay", "alibi", "forge", "lairs",
    "angler", "arena", "burglar", "doorman", "dealer", "rumours", "piles", "storm",
    "cards", "decorator", "spies", "aquarium", "barter", "diver", "electrician", "permit",
    "ballot", "matchmaker", "chef", "medic", "fairground", "settler", "foundry", "cabbie",
    "foreman", "canteen", "curator", "tribunal", "menagerie", "parade", "fugitive", "pilgrim",
    "pedlar", "inspector", "bailiff", "steward", "gambler", "herald", "lamplighter", "digger",
]  # fmt: skip


class Puzzles(Component):
    """Small games of one mechanic each. The test games use only names that training never shows."""

    class Options(Component.Options):
        game: PuzzleName = "courier"
        """The puzzle to play."""
        seed: int = 0
        """Fixes the games. The run's own seed does not change them."""
        train_games: int = Field(20, ge=1, le=MAX_GAMES)
        """Games in the training split."""
        games: int = Field(50, ge=1, le=MAX_GAMES)
        """Games in each other split."""

    options: Options

    def splits(self, engine: Engine) -> dict[str, list[Game]]:
        counts = {"train": self.options.train_games, "valid": self.options.games, "test": self.options.games}
        return {
            split: [self._game(split, index) for index in range(count)] for split, count in counts.items()
        }

    def _game(self, split: str, index: int) -> Game:
        name = f"{self.options.game}-{split}-{index:04}"
        seed = f"{self.options.seed}/{name}"
        words = TEST_WORDS if split == "test" else TRAINING_WORDS
        environment = partial(PuzzleEnvironment, PUZZLES[self.options.game], words, seed)
        return Game(name, hashlib.sha256(seed.encode()).hexdigest(), environment)
