"""The yardsticks of the speed benchmarks: random steps in stock TextWorld and in stock ALFWorld."""

import random
import time
from collections.abc import Sequence
from pathlib import Path

from alfworld_stock import StockAlfWorld

from nesta_plugins.engines.source import Source
from nesta_plugins.engines.textworld import running

EPISODE_STEPS = 50


def stock_steps_per_second(games: Sequence[Path], steps: int = 500, seed: int = 0) -> float:
    """Steps per CPU second, with description, inventory and admissible commands, over these `.json` games.

    Only TextWorld's own `step` is timed: compiling, starting and resetting are not.
    """
    rng = random.Random(seed)
    each, seconds = max(1, steps // len(games)), 0.0
    for game in games:
        with running(Source(game)) as environment:
            done = True
            for step in range(each):
                if done or step % EPISODE_STEPS == 0:
                    state = environment.reset()
                start = time.process_time()
                state, _, done = environment.step(rng.choice(state.admissible_commands))
                seconds += time.process_time() - start
    return each * len(games) / seconds


def stock_alfworld_steps_per_second(stock: StockAlfWorld, game: Path, seed: int = 0) -> float:
    """Steps per CPU second in one random episode, with admissible commands. Opening the game is not timed."""
    rng, turn, steps = random.Random(seed), stock.start(game), 0
    start = time.process_time()
    while steps < EPISODE_STEPS and not turn.won:
        turn = stock.step(rng.choice(turn.commands))
        steps += 1
    return steps / (time.process_time() - start)
