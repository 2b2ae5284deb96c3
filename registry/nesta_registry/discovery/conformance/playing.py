"""Cases for the kinds that supply games."""

import random
from collections.abc import Callable, Mapping
from contextlib import closing

from nesta_core.facts import Fact, Facts
from nesta_core.games import Edge, Environment, Game, Snapshots
from nesta_core.observation import Command, Observation
from nesta_core.protocols import Engine, Suite
from nesta_registry.discovery.conformance import samples
from nesta_registry.discovery.conformance.expectations import all_typed, expect, typed, valid_facts


def _walk(environment: Environment) -> tuple[list[str], list[Observation]]:
    rng = random.Random(0)
    commands: list[str] = []
    seen = [typed(environment.reset(), Observation, "reset()")]
    while True:
        now = seen[-1]
        admissible = all_typed(typed(now.commands, tuple, "Observation.commands"), Command, "commands")
        supplied = all_typed(typed(now.facts, tuple, "Observation.facts"), Fact, "Observation.facts")
        valid_facts(Facts(supplied), "Observation.facts")
        expect(now.score <= environment.max_score, f"the score {now.score} is above max_score")
        expect(now.done or not now.won, "a game is won but not done")
        expect(now.done or admissible, "a game that is not done has no commands")
        if now.done or len(commands) == samples.MAX_STEPS:
            return commands, seen
        commands.append(rng.choice(admissible).text)
        seen.append(typed(environment.step(commands[-1]), Observation, "step()"))


def _played(open_game: Callable[[], Environment]) -> list[Observation]:
    with closing(open_game()) as environment:
        typed(environment.engine, str, "the attribute engine")
        commands, seen = _walk(environment)
        expect(_walk(environment)[1] == seen, "after reset(), the same commands give another game")
        if isinstance(environment, Snapshots):
            snapshot = environment.snapshot()
            expect(
                not snapshot.advance("no such command"), "a snapshot plays a command that is not admissible"
            )
            agrees = all(map(snapshot.advance, commands)) and snapshot.score == seen[-1].score
            expect(agrees, "a snapshot and its game disagree after the same commands")
    return seen


def _splits(suite: Suite) -> dict[str, list[Game]]:
    splits = suite.splits(samples.composition().component("engine"))
    expect(isinstance(splits, Mapping) and any(splits.values()), "splits() gave no mapping with games in it")
    return {name: all_typed(games, Game, f"the split {name}") for name, games in splits.items() if games}


def keeps_training_games_apart(suite: Suite) -> object:
    splits = _splits(suite)
    trained = {game.digest for game in splits.get("train", ())}
    for split, games in splits.items():
        expect(len({game.name for game in games}) == len(games), f"two games of {split} have one name")
        leaks = split != "train" and any(game.digest in trained for game in games)
        expect(not leaks, f"a game of {split} has the digest of a training game")
        all_typed(games[0].supplied(), Edge, "supplied()")
    return {split: [(game.name, game.digest) for game in games] for split, games in splits.items()}


def its_games_replay_alike(suite: Suite) -> object:
    return [_played(games[0].open) for games in _splits(suite).values()]


def shows_gold_paths_in_training_only(suite: Suite) -> object:
    splits = _splits(suite)
    for split, games in splits.items():
        leaks = split != "train" and any(game.gold_path for game in games)
        expect(not leaks, f"a game of {split} has a gold path; give them to training games only")
    path = next((game.gold_path for game in splits.get("train", ()) if game.gold_path), tuple)
    return all_typed(path(), str, "gold_path()")


def plays_and_replays_alike(engine: Engine) -> object:
    return _played(lambda: engine.open(samples.game_files()[0]))
