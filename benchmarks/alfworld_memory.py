"""The memory that it takes to keep as many games open as ALFWorld trains on.

    python benchmarks/alfworld_memory.py DIR [--games 3553] [--episodes 2]

A folder with fewer games is opened again and again, each time as a new environment.
"""

import argparse
import random
import resource
from itertools import cycle, islice
from pathlib import Path

from engine import random_episode

from nesta_plugins.suites.layout import read_split
from nesta_registry import build


def report(stage: str) -> None:
    print(
        f"{stage}: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MB at the peak",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=3553)
    parser.add_argument("--episodes", type=int, default=2)
    arguments = parser.parse_args()
    games = islice(cycle(read_split(arguments.folder, build("engine", "auto"))), arguments.games)
    environments = [game.open() for game in games]
    report(f"{len(environments):,} games open")
    rng = random.Random(0)
    for episode in range(1, arguments.episodes + 1):
        for environment in environments:
            random_episode(environment, rng)
        report(f"After random episode {episode} of each")


if __name__ == "__main__":
    main()
