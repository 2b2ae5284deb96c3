"""Processor time of the checker `clingo`, beside that of playing the episodes that it checks.

python benchmarks/checker.py RULE_FILE [SETTING=VALUE]...     such as games=DIR or set=household.games=4
"""

import os
import sys

from nesta_core.rules.syntax import read_rules
from nesta_registry import Config, Experiment, build
from nesta_registry.runs.evaluation import evaluate


def processor_seconds() -> float:
    """Of this process and its finished children."""
    return sum(os.times()[:4])


def main(file: str, *arguments: str) -> None:
    pairs = [argument.split("=", 1) for argument in arguments]
    settings = {key: value for key, value in pairs if key != "set"}
    options = [value for key, value in pairs if key == "set"]
    experiment = Experiment(Config.of(settings, rules=file, set=options))
    composition = experiment.composition
    splits = {split: games for split, games in composition.splits.items() if split != "train"}
    started = processor_seconds()
    played = [evaluate(split, games, composition, experiment.perception) for split, games in splits.items()]
    episodes = [episode for _, split in played for episode in split]
    playing = processor_seconds() - started
    build("checker", "clingo").check(read_rules(file), episodes, composition.predicates)
    checking = processor_seconds() - started - playing
    steps = sum(len(episode.steps) for episode in episodes)
    print(f"{len(episodes)} episodes, {steps} steps: playing {playing:.2f} s, checking {checking:.2f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
