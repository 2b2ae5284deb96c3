"""Instant games whose state is a set of flags, for tests of plans, credit and exploration."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from nesta_core.episodes import Choice
from nesta_core.facts import Fact
from nesta_core.games import Game
from nesta_core.observation import Command, Observation
from nesta_core.training import Training


class Action(NamedTuple):
    """Flags are words. In `needs` and `sets`, `-word` means that the flag is down."""

    needs: str = ""
    sets: str = ""
    points: int = 0
    tells: Fact | None = None


class FlagGame:
    """The flags `won` and `lost` end it. The player sees the commands and what has been told."""

    engine = "toy"
    max_score = 1

    def __init__(self, actions, replayable=True):
        self._actions, self.replayable = actions, replayable

    def reset(self):
        self._flags, self._told, self._score = set(), (), 0
        return self._observe()

    def step(self, command):
        action = self._actions[command]
        self._flags |= {word for word in action.sets.split() if word[0] != "-"}
        self._flags -= {word[1:] for word in action.sets.split() if word[0] == "-"}
        self._told += (action.tells,) if action.tells else ()
        self._score += action.points
        return self._observe()

    def close(self):
        pass

    def _holds(self, word):
        return (word.lstrip("-") in self._flags) != word.startswith("-")

    def _observe(self):
        offered = [
            text for text, action in self._actions.items() if all(map(self._holds, action.needs.split()))
        ]
        commands = tuple(map(Command.parse, sorted(offered)))
        won, lost = "won" in self._flags, "lost" in self._flags
        return Observation("", "", "", "", "cellar", commands, self._score, won or lost, won, self._told)


def flag_game(actions, name="cellar", replayable=True):
    return Game(name, name, partial(FlagGame, actions, replayable))


CELLAR_ACTIONS = {
    "take key": Action("-key", "key"),
    "drop key": Action("key -open", "-key"),
    "take lamp": Action("-lamp", "lamp"),
    "take rag": Action("-rag", "rag"),
    "unlock door": Action("key -open", "open"),
    "climb stairs": Action("open lamp", "won", points=1),
    "drink poison": Action(sets="lost"),
    "wait": Action(),
}
CELLAR = flag_game(CELLAR_ACTIONS)
ESCAPE = ["take key", "take lamp", "unlock door", "climb stairs"]
"""A shortest win of `CELLAR`. The lamp may be taken at any time before the stairs."""


def training_on(*games):
    return Training(games, episodes=1, max_steps=50, perception=None, pruner=None, learner=None)


def texts(commands):
    return [command.text for command in commands]


def with_notes(episode, notes):
    """The episode, with the notes that a policy would have left on some of its steps, by their number."""
    steps = (replace(s, choice=Choice(s.command, notes.get(n, {}))) for n, s in enumerate(episode.steps))
    return replace(episode, steps=tuple(steps))
