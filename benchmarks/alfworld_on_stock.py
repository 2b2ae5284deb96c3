"""Plays a rule file or a run's agent on stock ALFWorld, to confirm a result that nesta's engine gave.

    python benchmarks/alfworld_on_stock.py RULES_OR_RUN DIR [--max-steps 50] [--games N]

DIR is one split, such as json_2.1.1/valid_unseen. As in nesta's results, a lost game counts as --max-steps.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace
from typing import Any

from alfworld_stock import StockAlfWorld

from nesta_plugins.suites.layout import read_split
from nesta_registry import load_agent


def play(agent: Any, stock: StockAlfWorld, path: Path, max_steps: int) -> tuple[bool, int]:
    turn, steps = stock.start(path), 0
    objective = turn.feedback.rpartition("\n")[2]
    while not turn.won and steps < max_steps:
        turn = stock.step(agent.act(turn.feedback, turn.commands, objective=objective))
        steps += 1
    return turn.won, steps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("agent", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--max-steps", type=int, default=50)
    parser.add_argument("--games", type=int, help="Play only the first games.")
    arguments = parser.parse_args()
    agent, stock = load_agent(arguments.agent), StockAlfWorld()
    results = defaultdict(list)
    for game in read_split(arguments.folder, SimpleNamespace(open=lambda file: file))[: arguments.games]:
        agent.reset(game.name)
        won, steps = play(agent, stock, game.open().path, arguments.max_steps)
        print(f"{game.name}: {'won' if won else 'lost'} in {steps} steps", flush=True)
        results[game.task].append((won, steps))
    results["all"] = [result for group in results.values() for result in group]
    print("\n| Task | Games | Won | Steps |\n|---|---|---|---|")
    for task, group in results.items():
        wins, lengths = zip(*group, strict=True)
        print(f"| {task} | {len(group)} | {fmean(wins):.3f} | {fmean(lengths):.1f} |")


if __name__ == "__main__":
    main()
