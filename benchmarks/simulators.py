"""The speed of the Java suites, as ratios to each simulator's own Python wrapper in the same run.

    python benchmarks/simulators.py

Times are CPU times of Python and Java together, after a first pass that lets Java compile its code.
"""

import random
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import psutil
from scienceworld import ScienceWorldEnv
from tabulate import tabulate
from textworld_express import TextWorldExpressEnv

from nesta_core.games import Environment
from nesta_registry import build, run

STEPS = 50
# Commands that would end the game, or leave the room that is measured.
AVOIDED = ("focus_on", "go_to", "teleport_to")
BUSY_RULES = """
teleport_to("kitchen") :- not tried("kitchen").
pick_up(X) :- be_located_at(X,Y), not carry(X), not tried(X).
connect(X,Y) :- not tried(X,Y).
"""


def java_seconds() -> float:
    return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def timed(play: Callable[[int], int], episodes: int) -> tuple[float, float]:
    """Milliseconds for each step in Python and in Java. `play` takes a seed and gives its number of steps."""
    for seed in range(episodes):
        play(seed)
    python, java = time.process_time(), java_seconds()
    steps = sum(play(seed) for seed in range(episodes, 2 * episodes))
    return 1000 * (time.process_time() - python) / steps, 1000 * (java_seconds() - java) / steps


def compare(
    environment: Environment,
    restart: Callable[[], object],
    step: Callable[[str], object],
    first: str,
    episodes: int,
) -> list[float]:
    played: dict[int, list[str]] = {}
    sizes = []

    def ours(seed: int) -> int:
        rng, commands = random.Random(seed), played.setdefault(seed, [first])
        environment.reset()
        seen = environment.step(first)
        while not seen.done and len(commands) < STEPS:
            sizes.append(len(seen.commands))
            commands.append(rng.choice([c for c in seen.commands if c.verb not in AVOIDED]).text)
            seen = environment.step(commands[-1])
        return len(commands)

    def stock(seed: int) -> int:
        restart()
        for command in played[seed]:
            step(command)
        return len(played[seed])

    our_times, stock_times = timed(ours, episodes), timed(stock, episodes)
    return [sum(sizes) / len(sizes), *our_times, *stock_times, sum(stock_times) / sum(our_times)]


def express() -> list[float]:
    game = build("suite", "express", game="twc").splits(None)["train"][0]
    stock = TextWorldExpressEnv()
    stock.load("twc", "")
    return compare(game.open(), lambda: stock.reset(0, "train"), stock.step, "look around", 100)


def science_world(task: str, simplifications: str) -> list[float]:
    suite = build("suite", "scienceworld", task=task, simplifications=simplifications)
    game = suite.splits(None)["train"][0]
    with closing(ScienceWorldEnv()) as stock:
        stock.load(task, int(game.name.rpartition("-")[2]), simplifications)
        return compare(game.open(), stock.reset, stock.step, "teleport to kitchen", 3)


def whole_agent() -> tuple[float, float]:
    """The default rule agent, with parsing, knowledge and memory, playing rules that keep it busy."""

    def play(seed: int) -> int:
        options = {"task": ("boil", "chemistry-mix")[seed], "simplifications": "teleportAction", "games": 3}
        settings = {"suite": "scienceworld", "set": {"scienceworld": options}, "evaluate": "valid"}
        episodes = run(settings, rules=rules, checker="none").episodes["valid"]
        return sum(len(episode.steps) for episode in episodes)

    with tempfile.TemporaryDirectory() as folder:
        rules = Path(folder, "busy.lp")
        rules.write_text(BUSY_RULES)
        return timed(play, 1)


if __name__ == "__main__":
    rows = [["express, twc", *express()], ["scienceworld, boil", *science_world("boil", "teleportAction")]]
    headers = [
        "Game",
        "Commands",
        "Our Python, ms",
        "Our Java, ms",
        "Stock Python, ms",
        "Stock Java, ms",
        "Speed-up",
    ]
    print(tabulate(rows, headers, tablefmt="github", floatfmt=".2f"))
    print(
        "\nThe whole agent on scienceworld: {:.1f} ms a step in Python, {:.1f} in Java.".format(
            *whole_agent()
        )
    )
