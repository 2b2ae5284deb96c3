"""A local plugin file for the tests of reports: instant games of several types, and a rule policy."""

import math
from functools import partial

from nesta_core.component import Component
from nesta_core.episodes import Choice
from nesta_core.facts import Fact
from nesta_core.games import Game
from nesta_core.hooks import Offer, hookimpl
from nesta_core.observation import Command, Observation
from nesta_core.rules.decision import Decider
from nesta_core.rules.model import RuleSet
from nesta_core.rules.syntax import parse_rules

HOSTILE = '</script><img src=x onerror="document.title=1"><!--'
HEIGHTS = {"low": 2, "high": 4}
COMMANDS = tuple(map(Command.parse, ["climb rock", "jump", "wait"]))


class Cliff:
    """Climbing wins and jumping loses. The rock is firm only on the two lowest ledges."""

    engine = "toy"

    def __init__(self, height, endless):
        self.height = height
        self.max_score = math.inf if endless else height

    def reset(self):
        self.ledge = 0
        return self.step("")

    def step(self, command):
        self.ledge += command == "climb rock"
        won = self.ledge == self.height
        facts = (Fact("firm", ("rock",)),) * (self.ledge < 2)
        room = f"Ledge {self.ledge}. {HOSTILE}"
        return Observation("", room, "", "", "", COMMANDS, self.ledge, won or command == "jump", won, facts)

    def close(self):
        pass


class Cliffs(Component):
    class Options(Component.Options):
        level: str = "dry"
        task: str = "low,high"
        games: int = 1
        endless: bool = False

    def splits(self, engine):
        def games(split, count):
            return [
                Game(
                    f"{split}-{task}-{number}",
                    f"{self.options.level}-{split}-{task}-{number}",
                    partial(Cliff, HEIGHTS[task], self.options.endless),
                    task=task,
                )
                for task in self.options.task.split(",")
                for number in range(count)
            ]

        return {"train": games("train", 1), "test": games("test", self.options.games)}


class Told(Component):
    """It trains, and then plays the rules of its option. An odd seed adds the option `odd` to them."""

    class Options(Component.Options):
        rules: str = "climb(X)."
        odd: str = ""

    default_episodes = 3
    rules = RuleSet()
    losses = (0.9, 0.4, 0.1)

    def train(self, training):
        self.rules = parse_rules(
            f"{self.options.rules}\n{self.options.odd * (self.context.seed % 2)}", "told"
        )
        for game in list(training.games) * training.episodes:
            training.record(training.start(game).finish(self.begin(self.context.rng("train"))))

    def begin(self, rng):
        return partial(Decider(self.rules).choose, rng=rng)


class Gazer(Component):
    """It only waits, and notes where its attention went."""

    reads_facts = False

    def begin(self, rng):
        paid = {"state": {"weight": 0.25, "nodes": {HOSTILE: 0.5}}, "commonsense": {"weight": 0.75}}
        return lambda seen: Choice(COMMANDS[-1], {"attention": paid})


@hookimpl
def nesta_suites():
    return [Offer("cliffs", "Cliffs to climb.", Cliffs)]


@hookimpl
def nesta_policies():
    return [Offer("told", "Plays what it is told.", Told), Offer("gazer", "Waits.", Gazer)]
