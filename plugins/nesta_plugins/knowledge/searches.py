"""What places held when the player first looked into them, and the stored form of those counts."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, NonNegativeInt, ValidationError, model_validator

from nesta_core.episodes import Episode
from nesta_core.errors import NestaError
from nesta_core.facts import Facts, kinds_of


class Search(NamedTuple):
    """The first look into one place. The place and what it held are given by kind."""

    place: str
    closed: bool
    held: frozenset[str]


class PlaceCounts(BaseModel):
    """The searches of one kind of place: how many, how many began closed, and how many found each kind."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    place: str
    searched: NonNegativeInt
    closed: NonNegativeInt = 0
    held: dict[str, NonNegativeInt] = {}

    @model_validator(mode="after")
    def _within_searches(self) -> Self:
        if max([self.closed, *self.held.values()]) > self.searched:
            raise ValueError("a count is above `searched`")
        return self

    @classmethod
    def from_json(cls, item: Any) -> Self:
        try:
            return cls.model_validate(item)
        except ValidationError as error:
            raise NestaError(
                f"sightings: {str(item)[:80]} is not a count of searches ({error.errors()[0]['msg']}). "
                'Write {"place": "KIND", "searched": 9, "closed": 0, "held": {"KIND": 3}}.'
            ) from error


def count(searches: Iterable[Search]) -> dict[str, PlaceCounts]:
    by_place: dict[str, list[Search]] = {}
    for search in searches:
        by_place.setdefault(search.place, []).append(search)
    counts = {}
    for place, alike in sorted(by_place.items()):
        held = Counter(sorted(kind for search in alike for kind in search.held))
        closed = sum(search.closed for search in alike)
        counts[place] = PlaceCounts(
            place=place, searched=len(alike), closed=closed, held=dict(held.most_common())
        )
    return counts


def first_searches(episode: Episode) -> dict[str, Search]:
    """The first look into each place of an episode, by the place's name."""
    searches: dict[str, Search] = {}
    ever_closed: set[str] = set()
    ever_carried: set[str] = set()
    for situation in episode.situations:
        facts = situation.facts
        closed = _names(facts, "closed")
        ever_closed |= closed
        ever_carried |= _names(facts, "carry")
        in_view = (_names(facts, "visited") - closed) | _names(facts, "opened")
        for place in in_view - searches.keys():
            kinds = kinds_of(facts)
            things = {args[0] for args in facts.tables.get("be_located_at", ()) if args[1:] == (place,)}
            held = frozenset(kinds.get(thing, thing) for thing in things - ever_carried)
            searches[place] = Search(kinds.get(place, place), place in ever_closed, held)
    return searches


def _names(facts: Facts, predicate: str) -> set[str]:
    return {args[0] for args in facts.tables.get(predicate, ()) if args}
