"""What a graph states about named things, with no model involved."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache

from nesta_core.facts import NO_FACTS, Args, Facts
from nesta_core.games import Edge
from nesta_core.observation import Template
from nesta_plugins.knowledge.names import LENGTHENED, SHORTENED, keys, match, stems

ATLOCATION = "atlocation"
PREDICATES = frozenset({Template(ATLOCATION, 2)})

_SUPPLIED = {ATLOCATION: 1.0, "relatedto": 0.95}
"""TWC's annotators wrote `relatedto` for a few places."""
_OUTMATCHED = 0.45
"""What is left of a match beside a clearly better one. It is under the crisp threshold."""


class Terms:
    """A set of terms, indexed for finding those that a name matches."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._by_key: dict[str, list[str]] = defaultdict(list)
        self._matches: dict[str, dict[str, float]] = {}
        for term in terms:
            words = stems(term)
            for key in {*words[-1:], "".join(words)}:
                self._by_key[key].append(term)

    def matching(self, name: str) -> dict[str, float]:
        if name not in self._matches:
            near = sorted({term for key in self._by_key.keys() & keys(name) for term in self._by_key[key]})
            self._matches[name] = {term: grade for term in near if (grade := match(term, name))}
        return self._matches[name]


class StatedLocations:
    """Edges from things to places, each with its truth."""

    def __init__(self, edges: Iterable[tuple[str, str, float]]) -> None:
        self._places: dict[str, dict[str, float]] = defaultdict(dict)
        for thing, place, truth in edges:
            self._places[thing][place] = max(truth, self._places[thing].get(place, 0.0))
        self._heads = Terms(self._places)
        self._tails = Terms({place for places in self._places.values() for place in places})
        self._stated: dict[str, dict[str, float]] = {}
        self._latest: tuple[Sequence[str], Facts] = (), NO_FACTS

    @cached_property
    def pairs(self) -> tuple[tuple[str, str], ...]:
        return tuple((thing, place) for thing, places in self._places.items() for place in places)

    def places(self, thing: str) -> dict[str, float]:
        """The terms for where a named thing belongs."""
        if thing not in self._stated:
            heads = self._heads.matching(thing)
            best = max(heads.values(), default=0.0)
            stated = self._stated[thing] = {}
            for head, grade in heads.items():
                # With nothing better to go by, the root noun alone identifies a thing.
                fit = _beside(grade, best) if best >= SHORTENED else SHORTENED * grade / best
                for place, truth in self._places[head].items():
                    stated[place] = max(truth * fit, stated.get(place, 0.0))
        return self._stated[thing]

    def unmet(self, things: Sequence[str], places: Sequence[str]) -> list[str]:
        """The terms for where these things belong that none of the places answers to."""
        matches = (found for place in places for found in self._tails.matching(place).items())
        met = {term for term, grade in matches if grade >= LENGTHENED}
        return sorted({term for thing in things for term in self.places(thing)} - met)

    def among(self, entities: Sequence[str]) -> Facts:
        """The edges between named things. An episode often asks again with the same names in new roles."""
        if self._places and entities != self._latest[0]:
            self._latest = entities, self._between(entities)
        return self._latest[1]

    def _between(self, entities: Sequence[str]) -> Facts:
        meanings: dict[str, dict[str, float]] = defaultdict(dict)
        for name in entities:
            for term, grade in self._tails.matching(name).items():
                meanings[term][name] = grade
        table: dict[Args, float] = {}
        for thing in entities:
            for term, truth in self.places(thing).items():
                names = meanings.get(term, {})
                best = max(names.values(), default=0.0)
                for place, grade in names.items():
                    if place != thing:
                        # Another table than the one named is no reason to stop looking for that one.
                        fit = _beside(grade, best if best == 1 else max(best, SHORTENED))
                        table[thing, place] = max(truth * fit, table.get((thing, place), 0.0))
        return Facts.from_tables({ATLOCATION: table} if table else {})


@lru_cache(maxsize=256)
def supplied_locations(edges: tuple[Edge, ...]) -> StatedLocations:
    """What a game's own graph says of places. Any weight above 0 is trusted in full."""
    if edges and not any(edge.relation in _SUPPLIED for edge in edges):
        _warn_of(frozenset(edge.relation for edge in edges))
    return StatedLocations(
        (edge.head, edge.tail, _SUPPLIED[edge.relation])
        for edge in edges
        if edge.relation in _SUPPLIED and edge.weight
    )


@cache  # So that each is said once.
def _warn_of(relations: frozenset[str]) -> None:
    found = ", ".join(map(repr, sorted(relations)[:5]))
    logging.getLogger(__name__).warning(
        "A game's graph says only %s. Write AtLocation, or it gives no facts.", found
    )


def _beside(grade: float, best: float) -> float:
    return grade * _OUTMATCHED if grade < best and (best == 1 or grade < LENGTHENED) else grade
