"""The time and the space that perception takes for each step, apart from parsing and background knowledge.

    python benchmarks/memory.py [FOLDER OF ALFWORLD GAMES]

Random play is recorded, and then perceived again with every text already read. Times are CPU times.
"""

import random
import sys
import time
import tracemalloc
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from nesta_core.episodes import Episode, Situation
from nesta_core.games import Game
from nesta_core.perception import Perceiver, Perception
from nesta_core.play import Playthrough
from nesta_registry import Config
from nesta_registry.runs.composition import Composition

GAMES = 4
REPEATS = 5
LARGE_HOUSE = {
    "household.rooms": 8,
    "household.objects": 24,
    "household.train_games": 1,
    "household.games": 1,
}

Recording = Sequence[tuple[Game, Episode]]


def record(settings: dict[str, Any], steps: int) -> tuple[Perception, Recording]:
    composition = Composition(Config.of(settings, knowledge="none", policy="random"))
    policy, rng = composition.component("policy"), random.Random(0)
    recording = []
    for game in composition.splits["train"][:GAMES]:
        with closing(game.open()) as environment:
            episode = Playthrough(game, environment, composition.perception, steps).finish(policy.begin(rng))
        recording.append((game, episode))
    return composition.perception, recording


def perceive(perception: Perception, recording: Recording) -> list[Situation]:
    situations: list[Situation] = []
    for game, episode in recording:
        perceiver = Perceiver(perception, game, training=False)
        situations += [perceiver.perceive(seen.observation, seen.history) for seen in episode.situations]
    return situations


def measure(name: str, settings: dict[str, Any], steps: int) -> None:
    perception, recording = record(settings, steps)
    seconds = []
    for _ in range(REPEATS):
        start = time.process_time()
        perceive(perception, recording)
        seconds.append(time.process_time() - start)
    tracemalloc.start()
    situations = perceive(perception, recording)
    kilobytes = tracemalloc.get_traced_memory()[0] / 1000
    tracemalloc.stop()
    count = len(situations)
    facts = sum(len(situation.facts) for situation in situations)
    print(f"| {name} | {facts / count:.0f} | {1e6 * min(seconds) / count:.0f} | {kilobytes / count:.1f} |")


if __name__ == "__main__":
    print("| Games | Facts a step | Microseconds a step | Kilobytes a step |\n|---|---|---|---|")
    measure("`household`, 50 steps", {}, 50)
    measure("A house of 8 rooms and 24 objects, 500 steps", LARGE_HOUSE, 500)
    if sys.argv[1:]:
        measure("ALFWorld, 50 steps", {"games": sys.argv[1]}, 50)
