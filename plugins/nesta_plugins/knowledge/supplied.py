"""Knowledge from the graph that comes with a game."""

from collections.abc import Sequence

from nesta_core.component import Component
from nesta_core.facts import Facts
from nesta_core.games import Edge
from nesta_core.knowledge import Query
from nesta_plugins.knowledge.stated import PREDICATES, supplied_locations


class Supplied(Component):
    """States `atlocation(thing, place)` where the game's own graph does."""

    predicates = PREDICATES
    reads_other_sources = False

    def relate(self, query: Query, known: Facts) -> Facts:
        return known | supplied_locations(tuple(query.supplied)).among(query.entities)

    def edges(self, supplied: Sequence[Edge]) -> Sequence[Edge]:
        return supplied
