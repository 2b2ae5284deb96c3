"""Compares the engine with stock ALFWorld, turn by turn, and times both on the same commands.

    python benchmarks/alfworld_engine.py DIR... [--steps 20000] [--transcripts FILE]

Each DIR is a folder of games, and the folders take turns. Stock's turns are added to the transcripts file, so
an interrupted run resumes, and a repeat compares without stock. The speed ratios are of one run only if that
file is new.
"""

import argparse
import gc
import json
import random
import re
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from alfworld_stock import StockAlfWorld, Turn

from nesta_core.games import Environment, GameFile
from nesta_core.observation import Command, Observation
from nesta_plugins.suites.layout import read_split
from nesta_registry import build

WALK_STEPS = 100
WIN_STEPS = 150


class Transcript(NamedTuple):
    path: str
    task: str
    commands: list[str]
    turns: list[Turn]
    open_seconds: float
    step_seconds: float


def walk(environment: Environment, rng: random.Random, steps: int, bias: float) -> tuple[list[str], bool]:
    """Play at random, with each verb equally likely, and `bias` times likelier for each word of the goal."""
    seen, played = environment.reset(), []
    goal = set(re.findall(r"\w+", seen.objective.replace("hot", "heat"))) - {"to", "with", "in"}

    def weight(command: Command) -> float:
        return bias ** len(goal.intersection(command.text.split())) / verbs[command.verb] ** (bias == 1)

    while len(played) < steps and not seen.done:
        verbs = Counter(command.verb for command in seen.commands)
        played.append(rng.choices(seen.commands, [weight(command) for command in seen.commands])[0].text)
        seen = environment.step(played[-1])
    return played, seen.won


def choose_commands(environment: Environment, rng: random.Random, to_win: bool) -> list[str]:
    for _ in range(200 if to_win else 0):
        commands, won = walk(environment, rng, WIN_STEPS, bias=rng.choice([4, 10, 30]))
        if won:
            return commands
    return walk(environment, rng, WALK_STEPS, bias=1)[0]


def record(stock: StockAlfWorld, path: Path, task: str, commands: list[str]) -> Transcript:
    started = time.process_time()
    turns = [stock.start(path)]
    opened = time.process_time()
    turns += [stock.step(command) for command in commands]
    return Transcript(str(path), task, commands, turns, opened - started, time.process_time() - opened)


def games(folders: list[Path]) -> Iterator[tuple[GameFile, str]]:
    found = []
    for folder in folders:
        split = read_split(folder, SimpleNamespace(open=lambda file: file))
        random.Random(0).shuffle(split)
        found.append(cycle(split))
    for split in cycle(found):
        game = next(split)
        yield game.open(), game.task


def transcripts(folders: list[Path], steps: int, file: Path) -> list[Transcript]:
    lines = file.read_text().splitlines() if file.exists() else []
    recorded = [Transcript(*json.loads(line)) for line in lines]
    stock = None
    for number, (game, task) in zip(count(), games(folders), strict=False):
        if sum(len(transcript.commands) for transcript in recorded) >= steps:
            break
        if number == len(recorded):
            stock = stock or StockAlfWorld()
            rng = random.Random(number)
            commands = choose_commands(build("engine", "fast").open(game), rng, to_win=rng.random() < 0.5)
            recorded.append(record(stock, game.path, task, commands))
            with file.open("a") as output:
                print(json.dumps(recorded[-1]), file=output)
    return recorded


def as_turn(seen: Observation) -> Turn:
    return Turn(seen.feedback, [command.text for command in seen.commands], seen.won)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--transcripts", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        file = arguments.transcripts or Path(scratch, "transcripts.jsonl")
        recorded = transcripts(arguments.folders, arguments.steps, file)

    # Otherwise the time spent scanning stock's objects for garbage would count as ours.
    gc.collect()
    gc.freeze()
    engine, open_seconds, step_seconds, differences = build("engine", "fast"), 0.0, 0.0, 0
    for transcript in recorded:
        started = time.process_time()
        environment = engine.open(GameFile(Path(transcript.path), ""))
        seen = [environment.reset()]
        opened = time.process_time()
        seen += [environment.step(command) for command in transcript.commands]
        step_seconds += time.process_time() - opened
        open_seconds += opened - started
        for number, (ours, theirs) in enumerate(zip(map(as_turn, seen), transcript.turns, strict=True)):
            if ours != tuple(theirs):
                differences += 1
                print(f"{transcript.path}, turn {number}:\n  ours  {ours}\n  stock {theirs}")
                break

    steps = sum(len(transcript.commands) for transcript in recorded)
    wins = Counter(transcript.task for transcript in recorded if transcript.turns[-1][2])
    stock_open = sum(transcript.open_seconds for transcript in recorded)
    stock_steps = sum(transcript.step_seconds for transcript in recorded)
    print(f"{steps:,} steps in {len(recorded)} episodes of {len({each.path for each in recorded})} games")
    print(f"Episodes that differ: {differences}. Wins: {dict(wins)}")
    print(f"Steps a second: {steps / step_seconds:,.0f}, stock {steps / stock_steps:.1f}", end=" ")
    print(f"({stock_steps / step_seconds:,.0f}x). Each episode is the first of a newly opened game.")
    print(
        f"Opening: {open_seconds / len(recorded) * 1000:.1f} ms, stock {stock_open / len(recorded):.2f} s",
        end=" ",
    )
    print(f"({stock_open / open_seconds:,.0f}x)")
    sys.exit(bool(differences))


if __name__ == "__main__":
    main()
