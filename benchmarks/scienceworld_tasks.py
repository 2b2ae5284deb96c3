"""ScienceWorld's thirty tasks, with one agent for each task, as docs/scienceworld.md reports them.

    python benchmarks/scienceworld_tasks.py results.jsonl

One process plays every task, so that Java starts once. Each result is added to the file as it comes, and
a repeated command goes on where the last one stopped. Times are CPU seconds.
"""

import argparse
import json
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
SETTINGS = {"suite": "scienceworld", "max_steps": MAX_STEPS, "knowledge": "none", "checker": "none"}
LEARNER = {"imprecision_cost": 6, "weights": False}
AGENTS: dict[str, dict[str, Any]] = {
    "gold paths": {"episodes": 0},
    "random": {"policy": "random"},
    "reward alone": {"episodes": 2},
}
REWARD_GAMES = 3
# The simulator takes up to half a minute to find one gold path of these.
SLOW_TOPICS = ("grow", "mendelian")
TICKS = {"wait": 11, "wait1": 2, "look around": 0, "inventory": 0, "task": 0}


def score_by_ticks(episode: Episode) -> float:
    """The score if the limit counted ticks of the game's clock, as ScienceWorld's own wrapper does."""
    clock = accumulate(TICKS.get(step.command.text, 1) for step in episode.steps)
    return episode.situations[sum(ticks <= MAX_STEPS for ticks in clock)].observation.score


def measure(agent: str, task: str, split: str, games: int) -> dict[str, Any]:
    shown = (5 if task.startswith(SLOW_TOPICS) else 10) if agent == "gold paths" else 0
    suite = {"task": task, "games": games, "demonstrations": shown, "train_games": shown or REWARD_GAMES}
    python, java = time.process_time(), java_seconds()
    finished = run(SETTINGS, AGENTS[agent], {"set": {"scienceworld": suite, "lnn": LEARNER}}, evaluate=split)
    episodes = finished.episodes[split]
    return {
        "agent": agent,
        "task": task,
        "split": split,
        "python": time.process_time() - python,
        "java": java_seconds() - java,
        "demonstrations": finished.result.train.demonstrations,
        "training_steps": finished.result.train.steps,
        "rules": finished.result.rules,
        "games": list(map(_record, episodes)),
    }


def _record(episode: Episode) -> dict[str, Any]:
    return {
        "game": episode.game,
        "score": episode.score,
        "by_ticks": score_by_ticks(episode),
        "peak": episode.situations[episode.peak].observation.score,
        "won": episode.won,
        "lost": episode.lost,
        "admissible": fmean(len(situation.observation.commands) for situation in episode.situations),
        "commands": [step.command.text for step in episode.steps],
    }


def report(results: list[dict[str, Any]]) -> str:
    def mean(result: dict[str, Any], key: str) -> float:
        return 100 * fmean(game[key] for game in result["games"])

    by_task: dict[str, dict[str, Any]] = {}
    for result in results:
        by_task.setdefault(result["task"], {"task": result["task"]})[result["agent"]] = mean(result, "score")
    totals = [
        {
            "agent": agent,
            "tasks": len(own),
            **{key: fmean(mean(r, key) for r in own) for key in ("score", "by_ticks", "peak", "won", "lost")},
            **{key: sum(r[key] for r in own) for key in ("training_steps", "python", "java")},
        }
        for agent in AGENTS
        if (own := [result for result in results if result["agent"] == agent])
    ]
    return "\n\n".join(
        tabulate(rows, "keys", "github", floatfmt=".1f") for rows in (by_task.values(), totals)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path)
    parser.add_argument("--split", default="test", choices=["valid", "test"])
    parser.add_argument("--games", type=int, default=5, help="the most variations of each task to play")
    parser.add_argument("--agents", nargs="*", default=list(AGENTS), choices=AGENTS)
    options = parser.parse_args()

    options.results.touch()
    results = list(map(json.loads, options.results.read_text().splitlines()))
    results = [result for result in results if result["split"] == options.split]
    done = {(result["agent"], result["task"]) for result in results}
    for agent, task in product(options.agents, build("suite", "scienceworld", task="all").tasks()):
        if (agent, task) not in done:
            results.append(measure(agent, task, options.split, options.games))
            with options.results.open("a") as file:
                print(json.dumps(results[-1]), file=file)
    print(report(results))


if __name__ == "__main__":
    main()
