"""Placements that were rewarded in training, and their stored form."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from nesta_core.episodes import Episode
from nesta_core.errors import NestaError

DIGEST_LENGTH = 12


class Placement(NamedTuple):
    thing: str
    place: str
    game: str = ""
    """The start of the digest of the only game that has shown it. Empty if several have."""


def rewarded(episode: Episode) -> Iterator[Placement]:
    for step, (before, after) in zip(episode.steps, pairwise(episode.situations), strict=True):
        if step.reward <= 0 or len(step.command.args) != 2:
            continue
        thing, place = step.command.args
        # Taking a thing or working on it leaves it in hand, and a tool is in hand beforehand.
        put_down = not after.facts.truth("carry", thing) and not before.facts.truth("carry", place)
        # A place that the goal names says nothing of where such things belong.
        if put_down and not before.facts.truth("wanted_at", thing, place):
            yield Placement(thing, place, episode.digest[:DIGEST_LENGTH])


def merged(placements: Iterable[Placement]) -> tuple[Placement, ...]:
    """One placement for each pair of a thing and a place."""
    games: dict[tuple[str, str], str] = {}
    for thing, place, game in placements:
        games[thing, place] = game if games.get((thing, place), game) == game else ""
    return tuple(Placement(*pair, game) for pair, game in sorted(games.items()))


def to_json(placement: Placement) -> dict[str, str]:
    return {key: value for key, value in placement._asdict().items() if value or key != "game"}


def from_json(item: Any) -> Placement:
    match item:
        case {"thing": str(thing), "place": str(place)} if isinstance(item.get("game", ""), str):
            return Placement(thing, place, item.get("game", ""))
    raise NestaError(
        f'similarity: {str(item)[:80]} is not a placement. Write {{"thing": "NAME", "place": "NAME"}}.'
    )
