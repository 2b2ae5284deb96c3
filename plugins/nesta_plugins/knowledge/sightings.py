"""Where each kind of thing usually lies, learned from what the player saw in training."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from nesta_core.component import Component, Context
from nesta_core.episodes import Episode
from nesta_core.facts import NO_FACTS, THRESHOLD, Args, Facts, kinds_of
from nesta_core.knowledge import Query
from nesta_core.observation import Template
from nesta_plugins.knowledge.searches import PlaceCounts, Search, count, first_searches

USUALLY_AT = "usually_at"
_GOALS = ("wanted", "wanted_with", "wanted_at")
_PRIOR_SEARCHES = 4
"""Each rate is smoothed by this many searches at the place's mean rate over all kinds of thing."""
_CACHED = 1024


class Sightings(Component):
    """States `usually_at(kind, place)` for the kinds that the goal names, truer where a search pays more."""

    predicates = frozenset({Template(USUALLY_AT, 2)})
    reads_other_sources = False

    def __init__(self, context: Context | None = None, /, **options: Any) -> None:
        super().__init__(context, **options)
        self._searches: dict[str, dict[str, Search]] = {}
        self._ever_sought: set[str] = set()
        self._counts: dict[str, PlaceCounts] = {}
        self._truths = lru_cache(_CACHED)(self._truths_by_place_kind)
        self._facts = lru_cache(_CACHED)(self._facts_about)

    def relate(self, query: Query, known: Facts) -> Facts:
        return known

    def infer(self, query: Query, facts: Facts) -> Facts:
        if not self._counts:
            return NO_FACTS
        kinds = kinds_of(facts)
        places = tuple(
            (name, kind) for name in query.entities if (kind := kinds.get(name, name)) in self._counts
        )
        return self._facts(_sought(facts, kinds), places, query.held_out)

    def fit(self, episodes: Sequence[Episode]) -> None:
        """Add to what was fitted. Each place of each game counts once, however often it is seen."""
        for episode in episodes:
            final = episode.final.facts
            if sought := _sought(final, kinds_of(final)):
                self._ever_sought |= sought
                earlier = self._searches.get(episode.digest, {})
                self._searches[episode.digest] = first_searches(episode) | earlier
        counts = count(search for game in self._searches.values() for search in game.values())
        # Where no goal ever asked for a thing that a search found, the counts would only pad the rule file.
        if any(not self._ever_sought.isdisjoint(place.held) for place in counts.values()):
            self._use(counts)

    def save(self) -> list[Any]:
        return [counts.model_dump() for counts in self._counts.values()]

    def load(self, items: Sequence[Any]) -> None:
        self._searches, self._ever_sought = {}, set()
        self._use({counts.place: counts for counts in map(PlaceCounts.from_json, items)})

    def _use(self, counts: dict[str, PlaceCounts]) -> None:
        self._counts = counts
        self._truths.cache_clear()
        self._facts.cache_clear()

    def _facts_about(
        self, sought: frozenset[str], places: tuple[tuple[str, str], ...], held_out: str | None
    ) -> Facts:
        table: dict[Args, float] = {}
        for kind in sorted(sought):
            if truths := self._truths(kind, held_out):
                table.update({(kind, name): truths[place_kind] for name, place_kind in places})
        return Facts.from_tables({USUALLY_AT: table} if table else {})

    def _truths_by_place_kind(self, kind: str, held_out: str | None) -> dict[str, float]:
        things = {thing for counts in self._counts.values() for thing in counts.held}
        if kind in self._counts and kind not in things:
            return {}  # It is a place itself, and needs no search.
        own = self._searches.get(held_out or "", {}).values()
        return {
            place: _truth(kind, counts, [search for search in own if search.place == place], len(things))
            for place, counts in self._counts.items()
        }


def _sought(facts: Facts, kinds: dict[str, str]) -> frozenset[str]:
    """The kinds of the things that the goal names."""
    names = (name for goal in _GOALS for args in facts.tables.get(goal, ()) for name in args)
    return frozenset(kinds.get(name, name) for name in names)


def _truth(kind: str, counts: PlaceCounts, left_out: list[Search], kinds_of_thing: int) -> float:
    """Rises with the chance of a find per step spent, and reaches 0.5 only if there has been a find."""
    searched = counts.searched - len(left_out)
    closed = counts.closed - sum(search.closed for search in left_out)
    finds = counts.held.get(kind, 0) - sum(kind in search.held for search in left_out)
    all_finds = sum(counts.held.values()) - sum(len(search.held) for search in left_out)

    prior = (all_finds + 1) / ((searched + 1) * (kinds_of_thing + 1))
    chance = (finds + _PRIOR_SEARCHES * prior) / (searched + _PRIOR_SEARCHES)
    steps = 1 + closed / max(searched, 1)
    # Most rates are small, and the root spreads them over the range.
    spread = THRESHOLD * math.sqrt(chance / steps)
    return THRESHOLD + spread if finds else spread
