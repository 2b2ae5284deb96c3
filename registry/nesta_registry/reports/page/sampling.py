"""Which episodes the page holds. It has room for few, and the failures must be among them."""

from collections.abc import Callable, Iterable
from statistics import fmean

from nesta_registry.reports.collecting import Entry
from nesta_registry.reports.grouping import Group
from nesta_registry.runs.folder import load_transcripts
from nesta_registry.runs.results import GameResult, SplitResult
from nesta_registry.runs.transcripts import Transcript

_Rank = tuple[float, ...]
"""Higher is better."""


def worst_run(group: Group) -> Entry:
    def rank(run: Entry) -> _Rank:
        return tuple(map(fmean, zip(*map(_result_rank, run.result.splits.values()), strict=True)))

    return min(group.runs, key=rank)


def sample(run: Entry, count: int) -> dict[str, list[Transcript]]:
    """Of each split, up to `count` episodes from the worst to the best. Only their games are read."""
    games = {
        (name, game.name)
        for name, split in run.result.splits.items()
        for game in _spread(split.games, _result_rank, count)
    }
    transcripts = load_transcripts(run.folder, run.result, games)
    return {
        name: _spread((one for one in transcripts if one.split == name), _episode_rank, count)
        for name in run.result.splits
    }


def _result_rank(result: GameResult | SplitResult) -> _Rank:
    if result.score is None:
        return result.won, result.points, -result.steps
    return result.score, result.won, -result.steps


def _episode_rank(transcript: Transcript) -> _Rank:
    # Where a game has no maximum, an episode's `score` is whether it was won.
    ending = transcript.ending()
    second = ending.final.observation.score if transcript.max_score is None else ending.won
    return ending.score, second, -len(transcript.turns)


def _spread[Item](items: Iterable[Item], rank: Callable[[Item], _Rank], count: int) -> list[Item]:
    """Items at even intervals of rank, the lowest and the highest among them."""
    ranked = sorted(items, key=rank)
    if len(ranked) <= count:
        return ranked
    return [ranked[round(index * (len(ranked) - 1) / (count - 1))] for index in range(count)]
