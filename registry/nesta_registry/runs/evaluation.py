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
from nesta_registry.runs.results import GameResult, SplitResult


@rare_collections()
def evaluate(
    split: str, games: Sequence[Game], composition: Composition, perception: Perception | None
) -> tuple[SplitResult, list[Episode]]:
    config, context, policy = composition.config, composition.context, composition.component("policy")
    results: list[GameResult] = []
    episodes: list[Episode] = []
    seconds = 0.0
    for game in games:
        context.progress(f"Playing {split}", len(results), len(games))
        with closing(game.open()) as environment:
            started = time.perf_counter()
            played = [
                Playthrough(game, environment, perception, config.max_steps).finish(
                    policy.begin(context.rng("evaluate", game.name, repeat))
                )
                for repeat in range(config.eval_episodes)
            ]
            seconds += time.perf_counter() - started
            results.append(
                GameResult(
                    name=game.name,
                    digest=game.digest,
                    engine=environment.engine,
                    score=fmean(episode.score for episode in played),
                    steps=fmean(
                        len(episode.steps) if episode.won else config.max_steps for episode in played
                    ),
                    optimal_steps=environment.optimal_steps() if isinstance(environment, Solvable) else None,
                )
            )
        episodes += played
    optima = [result.optimal_steps for result in results if result.optimal_steps is not None]
    summary = SplitResult(
        score=fmean(result.score for result in results),
        steps=fmean(result.steps for result in results),
        optimal_steps=fmean(optima) if len(optima) == len(results) else None,
        seconds_per_step=seconds / max(1, sum(len(episode.steps) for episode in episodes)),
        games=results,
    )
    return summary, episodes
