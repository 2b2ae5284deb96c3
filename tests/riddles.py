"""A plugin file of small model-written games. Each needs another kind of clause, and a wrong move loses.

The test games have only names that training never had.
"""

import random
from functools import partial
from itertools import pairwise

from nesta_core.component import Component
from nesta_core.games import Game
from nesta_core.hooks import Offer, hookimpl
from nesta_core.observation import Command, Observation

WORDS = {
    "train": ("goat pony rabbit donkey sheep goose", "carrot turnip cabbage radish melon potato onion"),
    "test": ("camel llama parrot turtle otter badger", "mango pumpkin celery walnut papaya lettuce olive"),
}


class Riddle:
    """Every command of `right` must be played, in order if `ordered`."""

    engine, ordered = "riddle", False

    def __init__(self, split, seed):
        self.rng = random.Random(seed)
        self.animals, self.foods = (self.rng.sample(words.split(), 4) for words in WORDS[split])
        self.answers = {}
        sentences, self.offered, self.right = self.deal()
        self.description = " ".join(["You are in a barn.", *self.rng.sample(sentences, len(sentences))])
        self.max_score = len(self.right)

    def reset(self):
        self.played = []
        return self._observe("")

    def step(self, command):
        if command in self.answers:
            return self._observe(self.answers[command])
        left = [one for one in self.right if one not in self.played]
        if command not in (left[:1] if self.ordered else left):
            return self._observe("That was a mistake.", lost=True)
        self.played.append(command)
        return self._observe("Well done.")

    def close(self):
        pass

    def _observe(self, feedback, lost=False):
        texts = sorted({*self.offered, *self.answers} - set(self.played))
        score, won = len(self.played), len(self.played) == self.max_score
        commands = tuple(map(Command.parse, texts))
        return Observation(feedback, self.description, "", "", "barn", commands, score, won or lost, won)


class Feeding(Riddle):
    def deal(self):
        tastes = list(zip(self.animals[:2], self.foods, strict=False))
        offered = [f"give {food} to {animal}" for food in self.foods for animal, _ in tastes]
        sentences = [f"The {animal} likes the {food}." for animal, food in tastes]
        return sentences, offered, [f"give {food} to {animal}" for animal, food in tastes]


class Asking(Feeding):
    def deal(self):
        sentences, offered, right = super().deal()
        self.answers = {f"ask {animal}": said for animal, said in zip(self.animals, sentences, strict=False)}
        return [f"You see a {animal}." for animal in self.animals[:2]], offered, right


class Lightest(Riddle):
    def deal(self):
        weights = dict(zip(self.animals, self.rng.sample(range(5, 90), 4), strict=True))
        sentences = [f"The {animal} weighs {weight} kilograms." for animal, weight in weights.items()]
        return sentences, [f"lift {animal}" for animal in weights], [f"lift {min(weights, key=weights.get)}"]


class Parade(Riddle):
    ordered = True

    def deal(self):
        sentences = [f"The {later} follows the {earlier}." for earlier, later in pairwise(self.animals)]
        calls = [f"call {animal}" for animal in self.animals]
        return sentences, calls, calls


RIDDLES = {riddle.__name__.lower(): riddle for riddle in (Feeding, Asking, Lightest, Parade)}


class Riddles(Component):
    class Options(Component.Options):
        game: str = "feeding"

    def splits(self, engine):
        riddle = RIDDLES[self.options.game]
        return {
            split: [Game(f"{split}-{n}", f"{split}-{n}", partial(riddle, split, n)) for n in range(20)]
            for split in WORDS
        }


@hookimpl
def nesta_suites():
    return [Offer("riddles", "Small games in a barn.", Riddles)]
