"""Knowledge carried over to unseen names by a sentence encoder."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from nesta_core.component import Component, Context
from nesta_core.episodes import Episode
from nesta_core.facts import Facts
from nesta_core.games import Edge
from nesta_core.knowledge import Query
from nesta_plugins.common.minilm import MODEL, downloaded
from nesta_plugins.knowledge import placements
from nesta_plugins.knowledge.encoder import Array, Encoder
from nesta_plugins.knowledge.evidence import Background, Examples, phrasing
from nesta_plugins.knowledge.grading import SURE, grade, statement
from nesta_plugins.knowledge.names import colourless
from nesta_plugins.knowledge.stated import ATLOCATION, PREDICATES, supplied_locations

_SYNONYM = 0.8
"""The cosine from which two names are taken for one place."""


class Similarity(Component):
    """Ranks every place for every movable thing, and revises what earlier sources said of those things."""

    class Options(Component.Options):
        model: Path | None = None
        """A folder with a sentence encoder in Hugging Face's layout, in place of all-MiniLM-L6-v2."""

    options: Options
    predicates = PREDICATES

    def __init__(self, context: Context | None = None, /, **options: Any) -> None:
        super().__init__(context, **options)
        self._encode = Encoder(self.options.model, self.context.progress)
        self._placements: tuple[placements.Placement, ...] = ()
        self._examples = lru_cache(32)(lambda pairs: Examples(pairs, self._encode))
        self._graphs: list[Sequence[Edge]] = []
        self._merged: Background | None = None

    def relate(self, query: Query, known: Facts) -> Facts:
        earlier = known.tables.get(ATLOCATION, {})
        table = {pair: truth for pair, truth in earlier.items() if pair[0] not in query.subjects}
        # A closed container is no command's target yet, but a graph may vouch for it.
        vouched = {
            place
            for (thing, place), truth in earlier.items()
            if thing in query.subjects and place not in query.subjects and truth >= SURE
        }
        things, places = sorted(query.subjects), sorted(query.targets | vouched)
        if not things or not places:
            return known
        truths = grade(self._evidence(query, known, things, places), query.explored)[:, : len(places)]
        for thing, row in zip(things, truths.tolist(), strict=True):
            table.update(zip([(thing, place) for place in places], row, strict=True))
            table.pop((thing, thing), None)
        return Facts.from_tables({**known.tables, ATLOCATION: table})

    def fit(self, episodes: Sequence[Episode]) -> None:
        self._placements = tuple(sorted({*self._placements, *placements.rewarded(episodes)}))

    def save(self) -> list[Any]:
        return [placement._asdict() for placement in self._placements]

    def load(self, items: Sequence[Any]) -> None:
        self._placements = tuple(sorted(set(map(placements.from_json, items))))

    def downloads(self) -> dict[str, bool]:
        return {} if self.options.model else {MODEL: downloaded() is not None}

    def _evidence(self, query: Query, known: Facts, things: list[str], places: list[str]) -> dict[str, Array]:
        """Matrices of things by places, with more columns for places that only the game's graph names."""
        # The game's graph counts only if an earlier source stated it.
        supplied = supplied_locations(tuple(query.supplied) if query.supplied in query.graphs else ())
        unseen = self._without_synonyms(supplied.unmet(things, places), places)
        stated = [
            [known.truth(ATLOCATION, thing, place) for place in places]
            + [supplied.places(thing).get(place, 0.0) for place in unseen]
            for thing in things
        ]
        names = list(map(colourless, things)), list(map(colourless, places + unseen))
        evidence = {"stated": statement(np.array(stated)), "phrasing": phrasing(*names, self._encode)}
        if pairs := supplied.pairs:
            evidence["supplied neighbour"] = self._examples(pairs).nearest(*names)
        if pairs := placements.outside(self._placements, query.held_out):
            evidence["rewarded neighbour"] = self._examples(pairs).nearest(*names)
            evidence["rewarded modifier"] = self._examples(pairs).modifiers(*names)
        if background := self._background([graph for graph in query.graphs if graph != query.supplied]):
            evidence["graph association"] = background.association(*names)
            evidence["graph modifier"] = background.modifiers(*names)
        # A box can be both a thing and a place, but it is no rival for its own place.
        evidence["phrasing"] -= np.array(things)[:, None] == np.array(places + unseen)
        return evidence

    def _without_synonyms(self, terms: list[str], places: list[str]) -> list[str]:
        if not terms:
            return []
        theirs, ours = np.split(self._encode([*terms, *map(colourless, places)]), [len(terms)])
        return [
            term for term, near in zip(terms, (theirs @ ours.T).max(axis=1), strict=True) if near < _SYNONYM
        ]

    def _background(self, graphs: list[Sequence[Edge]]) -> Background | None:
        if graphs != self._graphs:
            edges = [
                edge for graph in graphs for edge in graph if edge.relation == ATLOCATION and edge.weight
            ]
            self._merged, self._graphs = Background(edges, self._encode) if edges else None, graphs
        return self._merged
