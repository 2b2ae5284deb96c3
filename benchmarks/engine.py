"""The speed of the fast engine, as ratios to stock TextWorld in the same run.

    python benchmarks/engine.py FOLDER...

Each FOLDER is searched for `.json` games, and gives one row.
"""

import os
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from unittest.mock import patch

import click
from stock import EPISODE_STEPS, stock_steps_per_second

from nesta_core.games import Environment, GameFile
from nesta_core.replay import start_of
from nesta_plugins.engines.fast import FastEngine
from nesta_plugins.engines.source import Source

EPISODES = 20


def timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def random_episode(environment: Environment, rng: random.Random) -> list[str]:
    commands: list[str] = []
    observation = environment.reset()
    while not observation.done and len(commands) < EPISODE_STEPS:
        commands.append(rng.choice(observation.commands).text)
        observation = environment.step(commands[-1])
    return commands


def play_speeds(games: list[GameFile]) -> tuple[float, float]:
    """Steps per second of random play with text, and of replays.

    Every episode has a new environment, so that no text is left from an earlier one.
    """
    rng = random.Random(0)
    steps, playing, replaying = 0, 0.0, 0.0
    for game in games * EPISODES:
        environment = FastEngine().open(game)
        start = time.process_time()
        commands = random_episode(environment, rng)
        played = time.process_time()
        replay = start_of(environment)
        for command in commands:
            replay.advance(command)
        replaying += time.process_time() - played
        playing += played - start
        steps += len(commands)
    return steps / playing, steps / replaying


def row(folder: Path) -> list[str]:
    paths = sorted(folder.rglob("*.json"))
    games = [GameFile(path, Source(path).digest) for path in paths]
    stock = stock_steps_per_second(paths)
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, NESTA_CACHE=empty):
        cold, warm = (mean(timed(lambda g=game: FastEngine().open(g)) for game in games) for _ in range(2))
        search = max(timed(FastEngine().open(game).optimal_steps) for game in games)
        speeds = [f"{speed:,.0f} ({speed / stock:,.0f}×)" for speed in play_speeds(games)]
    return [folder.name, f"{stock:.0f}", *speeds, *(f"{1000 * s:.1f} ms" for s in (cold, warm, search))]


@click.command(help=__doc__)
@click.argument("folders", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
def main(folders: tuple[Path, ...]) -> None:
    heads = ["Games", "Stock, steps/s", "Play with text", "Replays", "First open", "Open", "Slowest search"]
    click.echo(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for folder in folders:
        click.echo(f"| {' | '.join(row(folder))} |")


if __name__ == "__main__":
    main()
