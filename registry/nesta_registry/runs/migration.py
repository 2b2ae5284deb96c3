"""Brings the result of an earlier format up to the current one. The stored files stay as they are."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from nesta_core.episodes import Episode
from nesta_registry.runs.results import FORMAT, GameResult, SplitResult, outcome_fields


def from_format_1(document: dict[str, Any], episodes: Iterable[tuple[str, Episode]]) -> dict[str, Any]:
    """Format 1 has no wins, points or endings, so they are read from its episodes."""
    played: dict[tuple[str, str], list[Episode]] = defaultdict(list)
    for split, episode in episodes:
        played[split, episode.game].append(episode)
    splits = {}
    for name, split in document["splits"].items():
        if not all(played[name, game["name"]] for game in split["games"]):
            raise ValueError(f"in transcripts.jsonl, episodes of the split {name} are missing")
        games = [GameResult(**outcome_fields(played[name, game["name"]]) | game) for game in split["games"]]
        splits[name] = SplitResult.of(games, split["seconds_per_step"])
    return document | {"format": FORMAT, "splits": splits}
