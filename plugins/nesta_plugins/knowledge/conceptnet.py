"""Knowledge from ConceptNet."""

import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from nesta_core.component import Component
from nesta_core.facts import Facts
from nesta_core.games import Edge
from nesta_core.knowledge import Query
from nesta_plugins.knowledge.conceptnet_dump import extract_path, file_edges, official_edges
from nesta_plugins.knowledge.stated import ATLOCATION, PREDICATES, StatedLocations


class ConceptNet(Component):
    """States `atlocation(thing, place)` where ConceptNet does, more surely the heavier the edge."""

    class Options(Component.Options):
        path: Path | None = None
        """ConceptNet's assertions, an extract of them or a TWC subgraph. By default, the official dump."""

    options: Options
    predicates = PREDICATES
    reads_other_sources = False

    def relate(self, query: Query, known: Facts) -> Facts:
        return known | self._stated.among(query.entities)

    def edges(self, supplied: Sequence[Edge]) -> Sequence[Edge]:
        return self._edges

    def downloads(self) -> dict[str, bool]:
        return {} if self.options.path else {"ConceptNet 5.7": extract_path().is_file()}

    @cached_property
    def _edges(self) -> tuple[Edge, ...]:
        path, progress = self.options.path, self.context.progress
        return file_edges(path, progress) if path else official_edges(progress)

    @cached_property
    def _stated(self) -> StatedLocations:
        edges = [edge for edge in self._edges if edge.relation == ATLOCATION and edge.weight]
        if not edges:
            logging.getLogger(__name__).warning("%s: no AtLocation edges, so no facts.", self.options.path)
        return StatedLocations((edge.head, edge.tail, _truth(edge.weight)) for edge in edges)


def _truth(weight: float) -> float:
    """Over 0.6 for one person's word, yet never 0.7: where a thing may be found is not where it belongs."""
    return 0.7 * weight / (weight + 0.1)
