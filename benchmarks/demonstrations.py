"""Learns from a teacher's demonstrations, and prints the scores.

    python benchmarks/demonstrations.py TEACHER_RUN --games 10 --random 0.2

The teacher is the run folder of a rule agent. It plays the first training games of each task type, and
a share of its steps are random. Every episode is shown, whether it was won or lost.
"""

import random
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import click

from nesta_core.episodes import Choice
from nesta_core.play import Playthrough
from nesta_registry import Config, Experiment, load_result, run


def demonstrations(teacher: Experiment, games: int, share: float, rng: random.Random) -> str:
    lines, shown = [], Counter[str]()
    for game in teacher.training_games():
        if shown[game.task] < games:
            shown[game.task] += 1
            with closing(game.open()) as environment:
                play = Playthrough(game, environment, teacher.perception, teacher.config.max_steps)
                actor = teacher.policy.begin(rng)
                while not play.over:
                    commands = play.situation.observation.commands
                    play.step(Choice(rng.choice(commands)) if rng.random() < share else actor(play.situation))
            lines += [f"game: {game.name}", *(command.text for command in play.situation.history)]
    return "\n".join(lines)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--games", default=10, help="Demonstrations for each task type.")
@click.option("--random", "share", default=0.0, help="The share of random steps.")
@click.option("--seeds", default=3)
@click.option("--episodes", default=0, help="Further training episodes of each game.")
@click.option("--set", "changes", multiple=True, help="KEY=VALUE, in place of the teacher's setting.")
def main(folder: Path, games: int, share: float, seeds: int, episodes: int, changes: tuple[str, ...]) -> None:
    settings = Config.of(load_result(folder).config, **dict(change.split("=", 1) for change in changes))
    teacher = Experiment(Config.of(settings, rules=folder / "rules.lp"))
    for seed in range(seeds):
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, "demonstrations.txt")
            file.write_text(demonstrations(teacher, games, share, random.Random(seed)), encoding="utf-8")
            result = run(settings, demonstrations=file, episodes=episodes, seed=seed).result
        scores = (f"{name} {split.score:.2f} / {split.steps:.1f}" for name, split in result.splits.items())
        click.echo(f"seed {seed}: {', '.join(scores)}; {result.train.steps} training steps")


if __name__ == "__main__":
    main()
