"""A local plugin file for tests: instant games, and a policy that misbehaves on cue."""

import math
import os
import signal
import time
from functools import partial
from pathlib import Path

from nesta_core.component import Component
from nesta_core.episodes import Choice
from nesta_core.games import Game
from nesta_core.hooks import Offer, hookimpl
from nesta_core.observation import Command, Observation


class Ladder:
    engine = "toy"

    def __init__(self, height, endless=False):
        self.height = height
        self.max_score = math.inf if endless else height

    def reset(self):
        self.rung = 0
        return self.step("")

    def step(self, command):
        self.rung += command == "climb ladder"
        won = self.rung == self.height
        commands = (Command.parse("climb ladder"), Command.parse("wait"))
        return Observation(
            "", f"You are on rung {self.rung}.", "", "", "shaft", commands, self.rung, won, won
        )

    def close(self):
        pass


class Ladders(Component):
    class Options(Component.Options):
        level: str = "low"
        heights: Path | None = None
        train: bool = False
        gold: str = ""
        endless: bool = False

    def splits(self, engine):
        file = self.options.heights
        heights = map(int, file.read_text().split()) if file else (2, 3, 4, 5)
        extra = 10 * (self.options.level == "high")
        test = [
            Game(f"ladder-{h}", f"{h + extra}", partial(Ladder, h + extra, self.options.endless))
            for h in heights
        ]
        gold = partial(self.options.gold.split, ",") if self.options.gold else None
        train = [
            Game("stool", "1", partial(Ladder, 1), gold_path=gold),
            Game("mast", "6", partial(Ladder, 6)),
        ]
        return {"train": train, "test": test} if self.options.train else {"test": test}


class Climber(Component):
    class Options(Component.Options):
        zeal: float = 0.5
        raises_on: int = -1
        dies_on: int = -1

    reads_facts = False

    def begin(self, rng):
        seed = self.context.seed
        if seed == self.options.raises_on:
            raise ZeroDivisionError("as asked")
        if seed == self.options.dies_on:
            os.kill(os.getpid(), signal.SIGKILL)
        # Seed 2 says that it has begun, and waits for as long as the gate is shut.
        if seed == 2 and (gate := os.environ.get("TOY_GATE")):
            Path(gate).with_name(f"waiting-{os.getpid()}-{os.getppid()}").touch()
            while Path(gate).exists():
                time.sleep(0.02)
        notes = {"pid": os.getpid()}
        return lambda seen: Choice(seen.observation.commands[-(rng.random() >= self.options.zeal)], notes)


class Mimic(Component):
    """Plays the command that it was shown most, and waits if it was shown none."""

    reads_facts = False
    takes_demonstrations = True
    default_episodes = 2
    favourite = "wait"

    def train(self, training):
        import numpy as np

        shown = [step.command.text for episode in training.demonstrations for step in episode.steps]
        self.favourite = max(shown, key=shown.count, default="wait")
        self.losses = []
        for number in range(1, training.episodes + 1):
            for game in training.games:
                training.record(training.start(game).finish(self.begin(None)))
            self.losses.append(np.float32(1 / number))
            training.monitor("round", {"loss": self.losses[-1]})

    def begin(self, rng):
        import numpy as np

        notes = {"value": np.float32(0.5), "visits": np.arange(2), "by": {np.int64(1): np.True_}, "set": {1}}
        return lambda seen: Choice(Command.parse(self.favourite), notes | {"other": Ellipsis})


@hookimpl
def nesta_suites():
    return [Offer("ladders", "Ladders to climb.", Ladders)]


@hookimpl
def nesta_policies():
    return [
        Offer("climber", "Climbs now and then.", Climber),
        Offer("mimic", "Repeats what it was shown.", Mimic),
    ]
