"""The speed of the whole agent, as ratios within one run.

    python benchmarks/agent.py [--only PART]... [--alfworld DIR RULES]

Times are CPU seconds. Work is done once to fill the usual cache before it is timed, unless --warm is given.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import harmonic_mean
from typing import NamedTuple

import click
from alfworld_stock import StockAlfWorld
from stock import stock_alfworld_steps_per_second, stock_steps_per_second

from nesta_core.files import cache_folder
from nesta_registry import Config, Experiment, build
from nesta_registry.runs.evaluation import evaluate

STOCK_STEPS = 1_250
TURNS = 5
"""A machine's speed drifts, so the agent and the stock engine take turns."""
LARGE_HOUSE = [
    *("--set=household.rooms=8", "--set=household.objects=24", "--set=household.games=2"),
    "--max-steps=500",
]

Row = tuple[str, str]


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    finished: bool

    def __str__(self) -> str:
        return f"{'' if self.finished else 'stopped after '}{self.seconds:.1f} s, {self.megabytes:,.0f} MB"

    def against(self, other: Cost) -> str:
        return f"{self} ({self.seconds / other.seconds:.1f}× {other.seconds:.1f} s)"


@dataclass
class Bench:
    folder: Path
    """Holds the runs, and the games that stock TextWorld plays."""
    limit: int
    is_warm: bool

    def nesta(self, *arguments: str, cache: Path | None = None) -> Cost:
        """Run the command line in a new process, for at most `limit` seconds."""
        environment = os.environ | {"NESTA_CACHE": str(cache or cache_folder())}
        with tempfile.TemporaryFile("w+") as output:
            command = [sys.executable, "-m", "nesta_cli", *arguments]
            child = subprocess.Popen(command, cwd=self.folder, env=environment, stdout=output, stderr=output)
            resource.prlimit(child.pid, resource.RLIMIT_CPU, (self.limit, self.limit))
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            if child.returncode > 0:
                raise click.ClickException(f"nesta {' '.join(arguments)} failed:\n{output.read()}")
        return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, child.returncode == 0)

    def warm_up(self, *flags: str) -> None:
        if not self.is_warm:
            self.nesta("run", *flags)

    def timed_run(self, *flags: str) -> Cost:
        self.warm_up(*flags)
        return self.nesta("run", *flags)

    def stock_games(self) -> list[Path]:
        """The default run's training games."""
        build("suite", "household", export=self.folder / "games", games=1).splits(build("engine", "auto"))
        return sorted(self.folder.glob("games/train/*.json"))


def _at_play(experiment: Experiment, stock_speeds: Sequence[Callable[[], float]]) -> str:
    """One episode of each evaluated game. Opening the games is not timed, and resetting them is."""
    perception = experiment.perception_for_play()
    games = [game for split in experiment.evaluated_splits().values() for game in split]
    opened = [replace(game, open=partial(lambda environment: environment, game.open())) for game in games]
    episodes, seconds, speeds = [], 0.0, []
    for turn, stock_speed in enumerate(stock_speeds):
        speeds.append(stock_speed())
        start = time.process_time()
        episodes += evaluate("", opened[turn :: len(stock_speeds)], experiment.composition, perception)[1]
        seconds += time.process_time() - start
    steps = sum(len(episode.steps) for episode in episodes)
    speed, stock = steps / seconds, harmonic_mean(speeds)
    return f"{speed:,.0f} steps/s ({speed / stock:.1f}× {stock:.1f}), {len(games)} games, {steps:,} steps"


def run(bench: Bench) -> Iterator[Row]:
    games = bench.stock_games()
    bench.warm_up()
    before = stock_steps_per_second(games)
    cost = bench.nesta("run")
    stock = STOCK_STEPS / harmonic_mean([before, stock_steps_per_second(games)])
    yield "A default run", f"{cost} ({cost.seconds / stock:.2f}× {stock:.1f} s for {STOCK_STEPS:,} steps)"


def house(bench: Bench) -> Iterator[Row]:
    yield "A large house", bench.timed_run(*LARGE_HOUSE).against(bench.timed_run())


def scale(bench: Bench) -> Iterator[Row]:
    few, many = (bench.timed_run(f"--set=household.train_games={games}") for games in (50, 500))
    yield "500 training games against 50", many.against(few)


def start(bench: Bench) -> Iterator[Row]:
    bench.warm_up()
    with tempfile.TemporaryDirectory() as empty:
        Path(empty, "models").symlink_to(cache_folder("models"))
        yield "A default run with only the models downloaded", str(bench.nesta("run", cache=Path(empty)))
    yield "`nesta --help`", f"{bench.nesta('--help').seconds:.2f} s"


def play(bench: Bench) -> Iterator[Row]:
    learned = bench.folder / "learned"
    bench.nesta("run", f"--out={learned}")
    rules = learned / "rules.lp"
    bench.warm_up(f"--rules={rules}", "--set=household.games=100")
    experiment = Experiment(Config.of(rules=rules, set={"household.games": 100}))
    stock = [partial(stock_steps_per_second, [game], 200) for game in bench.stock_games()]
    yield "At play on `household`", _at_play(experiment, stock)


def alfworld(bench: Bench, folder: Path, rules: Path) -> Iterator[Row]:
    bench.warm_up(f"--games={folder}", f"--rules={rules}")
    games, engine = sorted(folder.rglob("*.tw-pddl")), StockAlfWorld()
    sample = [games[turn * len(games) // TURNS] for turn in range(TURNS)]
    stock = [partial(stock_alfworld_steps_per_second, engine, game) for game in sample]
    yield "At play on ALFWorld", _at_play(Experiment(Config.of(games=folder, rules=rules)), stock)


# A child's peak memory starts from this process's, so the parts that load an agent here come last.
PARTS = ("house", "scale", "start", "run", "play", "alfworld")
_PATH = click.Path(exists=True, resolve_path=True, path_type=Path)


@click.command(help=__doc__)
@click.option("--only", multiple=True, type=click.Choice(PARTS), help="Measure only these parts.")
@click.option("--alfworld", "given", type=(_PATH, _PATH), help="A split of ALFWorld, and a rule file for it.")
@click.option("--limit", default=600, show_default=True, help="Stop a run after this many CPU seconds.")
@click.option("--warm", is_flag=True, help="The cache is already full.")
def main(only: tuple[str, ...], given: tuple[Path, Path] | None, limit: int, warm: bool) -> None:
    parts = {part.__name__: part for part in (house, scale, start, run, play)}
    if given:
        parts["alfworld"] = partial(alfworld, folder=given[0], rules=given[1])
    elif "alfworld" in only:
        raise click.UsageError("The part alfworld needs --alfworld DIR RULES.")
    click.echo("| Work | Measured |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name in (name for name in parts if name in (only or parts)):
            for row in parts[name](Bench(Path(folder), limit, warm)):
                click.echo(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
