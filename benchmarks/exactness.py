"""Plays the fast engine and real TextWorld side by side, and reports every difference.

    python benchmarks/exactness.py WORK [FOLDER]... [--steps 100000]

The games are those under each FOLDER, and seeded ones of each kind that TextWorld and nesta generate.
WORK keeps the generated games and each finished comparison, so a run that is stopped can go on.
"""

import json
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click
import sample_games

from nesta_core.files import write_text
from nesta_core.games import GameFile
from nesta_plugins.engines.auto import AutoEngine
from nesta_plugins.engines.cache import edition
from nesta_plugins.engines.fast import FastEngine
from nesta_plugins.engines.prepared import prepare
from nesta_plugins.engines.source import Source
from nesta_plugins.engines.textworld import TextWorldEngine
from nesta_registry import build

EPISODE_STEPS = 100
GENERATED = {"custom": 16, "cooking": 12, "older_cooking": 12, "awkward": 16, "coin": 3, "treasure": 3}
SUITES = {
    "household": [{}, {"rooms": 4, "closed": 0.5, "in_place": 2}, {"level": "medium", "invented": True}],
    "cooking": [{"level": "medium"}, {"level": "hard"}],
    "coin": [{}],
}


def compare(game: GameFile, steps: int, seed: int = 0) -> Counter[str]:
    """Count what happened in some steps of play. Raises AssertionError at the first difference.

    Every second episode follows a shortest win for a while, because random play seldom gets far.
    """
    rng = random.Random(seed)
    counts: Counter[str] = Counter()
    with closing(FastEngine().open(game)) as fast, closing(TextWorldEngine().open(game)) as real:
        while counts["steps"] < steps:
            win = (fast.optimal_commands() or []) if counts["episodes"] % 2 == 0 else []
            counts += _episode(fast, real, win[: rng.randint(0, 2 * len(win))], steps - counts["steps"], rng)
    return counts


def _episode(fast, real, opening: list[str], steps: int, rng: random.Random) -> Counter[str]:
    played: list[str] = []
    seen, expected = fast.reset(), real.reset()
    while True:
        assert seen == expected, f"after {played}:\nfast: {seen}\nreal: {expected}"
        assert fast.visible_facts() == real.visible_facts(), f"after {played}: the visible facts differ"
        if seen.done or len(played) == min(steps, EPISODE_STEPS):
            return Counter(steps=len(played), episodes=1, won=int(seen.won), lost=int(seen.done > seen.won))
        # Choosing the verb first keeps rare verbs from drowning among the ways to put things down.
        verb = rng.choice(sorted({command.verb for command in seen.commands}))
        choices = opening[len(played) :][:1] or [c.text for c in seen.commands if c.verb == verb]
        played.append(rng.choice(choices))
        seen, expected = fast.step(played[-1]), real.step(played[-1])


def _games(folders: tuple[Path, ...], work: Path) -> Iterator[tuple[str, Path]]:
    for folder in folders:
        yield from ((folder.name, path) for path in sorted(folder.rglob("*.json")))
    for suite, variants in SUITES.items():
        for number, options in enumerate(variants):
            export = work / f"{suite}-{number}"
            build("suite", suite, export=export, train_games=1, games=1, **options).splits(AutoEngine())
            yield from ((f"suite {suite}", path) for path in sorted(export.glob("*/*.json")))
    for kind, count in GENERATED.items():
        for seed in range(100, 100 + count):
            path = work / f"{kind}-{seed}.json"
            if not path.exists():
                sample_games.saved(getattr(sample_games, kind)(seed), path)
            yield kind, path


def _counts(game: GameFile, steps: int, work: Path) -> Counter[str]:
    """One game's comparison. It is kept for as long as the engines' code stays the same."""
    kept = work / edition() / f"{game.digest}-{steps}.counts"
    if not kept.exists():
        try:
            write_text(kept, json.dumps(compare(game, steps)))
        except AssertionError as difference:
            click.echo(f"{game.path} {difference}", err=True)
            return Counter(differences=1)
    return Counter(json.loads(kept.read_text()))


@click.command(help=__doc__)
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.argument("folders", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--steps", default=100_000, help="The least number of steps to compare.")
def main(work: Path, folders: tuple[Path, ...], steps: int) -> None:
    games = [(kind, GameFile(path, Source(path).digest)) for kind, path in _games(folders, work)]
    obstacles = {game: prepare(Source(game.path)).obstacle for _, game in games}
    each = -(-steps // sum(not obstacle for obstacle in obstacles.values()))
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for kind, game in games:
        totals[kind]["games"] += 1
        if obstacles[game]:
            click.echo(f"{game.path.name} is left to TextWorld: {obstacles[game]}", err=True)
            totals[kind]["left to TextWorld"] += 1
        else:
            totals[kind] += _counts(game, each, work)
    totals["all"] = sum(totals.values(), Counter())
    heads = ["games", "left to TextWorld", "steps", "won", "lost", "differences"]
    click.echo(f"| kind | {' | '.join(heads)} |\n{'|---' * (len(heads) + 1)}|")
    for kind, counts in totals.items():
        click.echo(f"| {kind} | {' | '.join(f'{counts[head]:,}' for head in heads)} |")
    sys.exit(totals["all"]["differences"] > 0)


if __name__ == "__main__":
    main()
