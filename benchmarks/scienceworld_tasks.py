"""ScienceWorld's thirty tasks, with one agent for each task, as docs/scienceworld.md reports them.

    python benchmarks/scienceworld_tasks.py results.csv

One process plays every task, so that Java starts once. Each result is added to the file as it comes, and
a repeated command goes on where the last one stopped. Scores are out of 100, and times are CPU seconds.
"""

import argparse
import csv
import time
from itertools import accumulate, product
from pathlib import Path
from statistics import fmean
from typing import Any

from simulators import java_seconds
from tabulate import tabulate

from nesta_core.episodes import Episode
from nesta_registry import build, run

MAX_STEPS = 100
SETTINGS = {"suite": "scienceworld", "max_steps": MAX_STEPS, "knowledge": "numbers", "checker": "none"}
AGENTS: dict[str, dict[str, Any]] = {
    "gold paths": {"episodes": 0},
    "random": {"policy": "random"},
    "reward alone": {"episodes": 2},
}
REWARD_GAMES = 3
# The simulator takes from under a second to half a minute to find and shorten a gold path.
GOLD_PATHS_BY_TOPIC = {"grow": 3, "mendelian": 3}
GOLD_PATHS = 10
TICKS = {"wait": 11, "wait1": 2, "look around": 0, "inventory": 0, "task": 0}

Row = dict[str, Any]


def score_by_ticks(episode: Episode) -> float:
    """The score if the limit counted ticks of the game's clock, as ScienceWorld's own wrapper does."""
    clock = accumulate(TICKS.get(step.command.text, 1) for step in episode.steps)
    return episode.situations[sum(ticks <= MAX_STEPS for ticks in clock)].observation.score


def measure(agent: str, task: str, split: str, games: int) -> Row:
    shown = GOLD_PATHS_BY_TOPIC.get(task.partition("-")[0], GOLD_PATHS) if agent == "gold paths" else 0
    suite = {"task": task, "games": games, "demonstrations": shown, "train_games": shown or REWARD_GAMES}
    python, java = time.process_time(), java_seconds()
    finished = run(SETTINGS, AGENTS[agent], {"set": {"scienceworld": suite}}, evaluate=split)
    python, java = time.process_time() - python, java_seconds() - java
    episodes = finished.episodes[split]
    worst = min(episodes, key=lambda episode: episode.score)
    print(f"# {task}, {agent}:", *(round(100 * episode.score) for episode in episodes))
    print(finished.result.rules or "", worst.game, [step.command.text for step in worst.steps], flush=True)
    seen = [situation.observation for episode in episodes for situation in episode.situations]
    figures = {
        "score": 100 * fmean(episode.score for episode in episodes),
        "by_ticks": 100 * fmean(map(score_by_ticks, episodes)),
        "peak": 100 * fmean(episode.best_score for episode in episodes),
        "admissible": fmean(len(observation.commands) for observation in seen),
        "python": python,
        "java": java,
    }
    return {
        "agent": agent,
        "task": task,
        "split": split,
        "demonstrations": finished.result.train.demonstrations,
        "training_steps": finished.result.train.steps,
        "games": len(episodes),
        "won": sum(episode.won for episode in episodes),
        "lost": sum(episode.lost for episode in episodes),
        **{name: round(figure, 1) for name, figure in figures.items()},
    }


def read_rows(path: Path, split: str) -> list[Row]:
    with path.open(newline="") as file:
        return [row for row in csv.DictReader(file) if row["split"] == split]


def append_row(path: Path, row: Row) -> None:
    with path.open("a", newline="") as file:
        writer = csv.DictWriter(file, list(row), lineterminator="\n")
        if not file.tell():
            writer.writeheader()
        writer.writerow(row)


def report(rows: list[Row]) -> str:
    by_task: dict[str, Row] = {}
    for row in rows:
        by_task.setdefault(row["task"], {"task": row["task"]})[row["agent"]] = float(row["score"])
    summed = ("games", "won", "lost", "training_steps", "python", "java")
    totals = [
        {
            "agent": agent,
            "tasks": len(own),
            **{key: fmean(float(row[key]) for row in own) for key in ("score", "by_ticks", "peak")},
            **{key: round(sum(float(row[key]) for row in own)) for key in summed},
        }
        for agent in AGENTS
        if (own := [row for row in rows if row["agent"] == agent])
    ]
    return "\n\n".join(
        tabulate(table, "keys", "github", floatfmt=".1f") for table in (by_task.values(), totals)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path)
    parser.add_argument("--split", default="test", choices=["valid", "test"])
    parser.add_argument("--games", type=int, default=10, help="the most variations of each task to play")
    parser.add_argument("--agents", nargs="*", default=list(AGENTS), choices=AGENTS)
    options = parser.parse_args()

    options.results.touch()
    done = {(row["agent"], row["task"]) for row in read_rows(options.results, options.split)}
    for agent, task in product(options.agents, build("suite", "scienceworld", task="all").tasks()):
        if (agent, task) not in done:
            append_row(options.results, measure(agent, task, options.split, options.games))
    print(report(read_rows(options.results, options.split)))


if __name__ == "__main__":
    main()
