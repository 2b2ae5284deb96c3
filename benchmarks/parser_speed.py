"""CPU time of reading, on random play in games that the process has not read before.

    python benchmarks/parser_speed.py [--games DIR] [--count N]

The games are the household suite's, or else the training games of a folder. Half of them stand for
training, and the other half are timed. The disk cache is warm, except where the parser itself is timed.
"""

import argparse
import random
import subprocess
import sys
import time
from contextlib import closing

from nesta_plugins.parsers.reading.reader import EnglishReader
from nesta_registry.config.settings import Config
from nesta_registry.runs.composition import Composition
from nesta_registry.tools.parser_accuracy import wander

STEPS = 30


def steps_of(game) -> list[list[tuple]]:
    """The texts that perception reads at each step. A game with no description is read from its answers."""
    with closing(game.open()) as environment:
        return [
            [(text, names) for text in (seen.description or seen.feedback, seen.inventory, seen.objective)]
            for seen, names in wander(environment, random.Random(0), STEPS)
        ]


def microseconds_a_step(reader: EnglishReader, steps: list[list[tuple]]) -> float:
    start = time.process_time()
    for texts in steps:
        for text, names in texts:
            reader.read(text, names)
    return (time.process_time() - start) / len(steps) * 1e6


def fill_cache(reader: EnglishReader, steps: list[list[tuple]]) -> None:
    microseconds_a_step(reader, steps)
    shapes = list({shape: None for texts in steps for read in texts for shape in reader.graphs(*read)})
    reader.parser.parse(shapes[:1])
    start = time.process_time()
    reader.parser.parse(shapes)
    cost = (time.process_time() - start) / len(shapes) * 1e3
    print(f"| Parse a new shape, in a batch of {len(shapes)} | {cost:.1f} ms |")


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    flags.add_argument("--games", metavar="DIR")
    flags.add_argument("--count", type=int, default=40, metavar="N")
    flags.add_argument("--fill", action="store_true", help=argparse.SUPPRESS)
    arguments = flags.parse_args()
    household = {"set": {"household.train_games": arguments.count, "household.games": 1}}
    composition = Composition(Config.of({"games": arguments.games} if arguments.games else household))
    games = random.Random(0).sample(list(composition.splits["train"]), arguments.count)
    steps = [step for game in games for step in steps_of(game)]
    reader = EnglishReader(composition.component("parser"), composition.component("extractor"))
    if arguments.fill:
        fill_cache(reader, steps)
        return
    # Another process fills the disk cache, so that this one remembers nothing.
    subprocess.run([sys.executable, *sys.argv, "--fill"], check=True)
    earlier, later = steps[: len(steps) // 2], steps[len(steps) // 2 :]
    for label, played in (
        ("first games", earlier),
        ("further games", later),
        ("the same games again", later),
    ):
        print(f"| Read a step of {label} | {microseconds_a_step(reader, played):.0f} µs |")


if __name__ == "__main__":
    main()
