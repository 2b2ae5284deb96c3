"""How fast each baseline trains and plays, beside stock TextWorld in the same run.

    python benchmarks/baselines.py GAMES [--conceptnet FILE]

GAMES is a folder with `train` and `test` games. Times are CPU time with warm caches, and include the game.
"""

import random
import shutil
import time
from contextlib import closing
from pathlib import Path

import click
from stock import stock_steps_per_second

from nesta_core.play import Playthrough
from nesta_registry.config.settings import Config
from nesta_registry.runs.experiment import Experiment

POLICIES = ("random", "follower", "text", "drrn", "twc", "kg-a2c", "bike", "cbr")


def measure(config: Config) -> tuple[float, float]:
    """Training steps per second, and milliseconds per step of play on the test games."""
    experiment = Experiment(config)
    shutil.rmtree(experiment.checkpoints, ignore_errors=True)
    games = experiment.composition.splits["test"]
    start = time.process_time()
    trained = experiment.train().steps / (time.process_time() - start)
    shutil.rmtree(experiment.checkpoints, ignore_errors=True)
    steps, seconds = 0, 0.0
    for game in games:
        with closing(game.open()) as environment:
            start = time.process_time()
            play = Playthrough(game, environment, experiment.perception, config.max_steps)
            steps += len(play.finish(experiment.policy.begin(random.Random(0))).steps)
            seconds += time.process_time() - start
    return trained, 1000 * seconds / steps


@click.command(help=__doc__)
@click.argument("games", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--conceptnet", type=click.Path(exists=True), help="Knowledge, in place of the games' own.")
@click.option("--episodes", default=10, show_default=True, help="Training episodes of each game.")
def main(games: Path, conceptnet: str | None, episodes: int) -> None:
    knowledge = {"knowledge": "conceptnet", "conceptnet.path": conceptnet} if conceptnet else {}
    stock = stock_steps_per_second(sorted((games / "train").glob("*.json")))
    click.echo(
        "| Agent | Training steps a second | × stock | Milliseconds a step of play |\n|---|--:|--:|--:|"
    )
    click.echo(f"| Stock TextWorld, no agent | {stock:.0f} | 1.0 | {1000 / stock:.2f} |")
    for policy in POLICIES:
        config = Config.of(knowledge, games=games, policy=policy, memory="none", pruner="none")
        measure(Config.of(config, episodes=1))
        speed, milliseconds = measure(Config.of(config, episodes=episodes))
        training = f"{speed:.0f} | {speed / stock:.1f}" if speed else "– | –"
        click.echo(f"| `{policy}` | {training} | {milliseconds:.2f} |")


if __name__ == "__main__":
    main()
