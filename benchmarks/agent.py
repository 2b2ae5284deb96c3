"""The speed of the whole default agent, against stock TextWorld in the same run.

    python benchmarks/agent.py [--only PART]...

Times are CPU seconds, with those of child processes. The cache is the usual one, so the first run of this
script spends a few minutes on filling it.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
from stock import stock_steps_per_second

from nesta_core.files import cache_folder
from nesta_core.games import Game
from nesta_registry import Config, Experiment, build
from nesta_registry.runs.evaluation import evaluate

STOCK_STEPS = 1_250
"""A default run should take no longer than these."""
TENFOLD = {"household.train_games": 50, "household.games": 100}

Row = tuple[str, str]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def nesta(*arguments: str, cache: Path | None = None) -> Cost:
    """Run the command line in a new process and an empty folder."""
    environment = os.environ | {"NESTA_CACHE": str(cache or cache_folder())}
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as output:
        command = [sys.executable, "-m", "nesta_cli", *arguments]
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        if process.returncode:
            raise click.ClickException(f"nesta {' '.join(arguments)} failed:\n{output.read()}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def warm(*arguments: str, repeats: int) -> Cost:
    """The median of some runs, after one that fills the caches."""
    return sorted([nesta(*arguments) for _ in range(1 + repeats)][1:])[repeats // 2]


def stock_speed() -> float:
    """On the default run's training games. A machine's speed drifts, so take it just before a comparison."""
    with tempfile.TemporaryDirectory() as folder:
        build("suite", "household", export=Path(folder), games=1).splits(build("engine", "auto"))
        return stock_steps_per_second(sorted(Path(folder).glob("train/*.json")), STOCK_STEPS)


def _flags(options: dict[str, int]) -> list[str]:
    return [f"--set={name}={value}" for name, value in options.items()]


def _steps_per_second(experiment: Experiment, games: Sequence[Game]) -> float:
    """The evaluation of these games, one episode each. Opening them is not timed, and resetting them is."""
    opened = [replace(game, open=partial(lambda environment: environment, game.open())) for game in games]
    start = time.process_time()
    _, episodes = evaluate("test", opened, experiment.composition, experiment.perception)
    return sum(len(episode.steps) for episode in episodes) / (time.process_time() - start)


def play() -> Iterator[Row]:
    options = {"household.games": TENFOLD["household.games"]}
    nesta("run", *_flags(options))
    experiment = Experiment(Config.of(set=options))
    experiment.train()
    splits = experiment.composition.splits
    unseen, default = (
        [*splits["valid"][part], *splits["test"][part]] for part in (slice(10, None), slice(10))
    )
    stock = stock_speed()
    for what, games in (
        ("the 20 games of a default run, each new to the process", default),
        ("180 further games, each new to the process", unseen),
        ("the last 20 of those again", unseen[-20:]),
    ):
        speed = _steps_per_second(experiment, games)
        yield f"At play: {what}", f"{speed:,.0f} steps/s ({speed / stock:.1f}× stock's {stock:.0f})"


def run() -> Iterator[Row]:
    cost = warm("run", repeats=3)
    yield "A default run", f"{cost.seconds:.1f} s (stock needs {STOCK_STEPS / stock_speed():.1f} s)"
    yield "The same with `--suite cooking`", f"{warm('run', '--suite=cooking', repeats=1).seconds:.1f} s"


def scale() -> Iterator[Row]:
    # A number of episodes that is given is played in full, so the runs differ by the factor of ten alone.
    base = warm("run", "--episodes=5", repeats=1)
    yield "5 episodes of 5 games, and 20 games to evaluate", f"{base.seconds:.1f} s, {base.megabytes:,.0f} MB"
    for what, flags in (("games", ["--episodes=5", *_flags(TENFOLD)]), ("episodes", ["--episodes=50"])):
        cost = warm("run", *flags, repeats=1)
        yield (
            f"Ten times the {what}",
            f"{cost.seconds:.1f} s ({cost.seconds / base.seconds:.1f}×), {cost.megabytes:,.0f} MB",
        )


def start() -> Iterator[Row]:
    nesta("run")
    with tempfile.TemporaryDirectory() as empty:
        Path(empty, "models").symlink_to(cache_folder("models"))
        cost = nesta("run", cache=Path(empty))
    yield "A default run with only the models downloaded", f"{cost.seconds:.1f} s, {cost.megabytes:,.0f} MB"
    yield "`nesta --help`", f"{warm('--help', repeats=5).seconds:.2f} s"


# A child's peak memory starts from this process's, so the part that loads an agent here comes last.
PARTS = {part.__name__: part for part in (run, scale, start, play)}


@click.command(help=__doc__)
@click.option("--only", multiple=True, type=click.Choice(list(PARTS)), help="Measure only these parts.")
def main(only: tuple[str, ...]) -> None:
    click.echo("| What | Measured |\n|---|---|")
    for part in (name for name in PARTS if name in (only or PARTS)):
        for row in PARTS[part]():
            click.echo(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
