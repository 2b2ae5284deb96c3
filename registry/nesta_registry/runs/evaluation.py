"""Plays a split with a finished policy, and scores it."""

import time
from collections.abc import Sequence
from contextlib import closing
from statistics import fmean

from nesta_core.episodes import Episode
from nesta_core.games import Game, Solvable
from nesta_core.perception import Perception
from nesta_core.play import Playthrough
from nesta_registry.runs.composition import Composition
from nesta_registry.runs.garbage_collection import rare_collections
from nesta_registry.runs.results import GameResult, SplitResult, outcome_fields


@rare_collections()
def evaluate(
    split: str, games: Sequence[Game], composition: Composition, perception: Perception | None
) -> tuple[SplitResult, list[Episode]]:
    config, context = composition.config, composition.context
    results: list[GameResult] = []
    episodes: list[Episode] = []
    seconds = 0.0
    for game in games:
        context.progress(f"Playing {split}", len(results), len(games))
        with closing(game.open()) as environment:
            started = time.perf_counter()
            played = [
                Playthrough(game, environment, perception, config.max_steps).finish(
                    composition.begin(game.name, repeat)
                )
                for repeat in range(config.eval_episodes)
            ]
            seconds += time.perf_counter() - started
            results.append(
                GameResult(
                    name=game.name,
                    digest=game.digest,
                    engine=environment.engine,
                    task=game.task,
                    steps=fmean(
                        len(episode.steps) if episode.won else config.max_steps for episode in played
                    ),
                    optimal_steps=environment.optimal_steps() if isinstance(environment, Solvable) else None,
                    **outcome_fields(played),
                )
            )
        episodes += played
    steps = sum(len(episode.steps) for episode in episodes)
    return SplitResult.of(results, seconds / max(1, steps)), episodes
