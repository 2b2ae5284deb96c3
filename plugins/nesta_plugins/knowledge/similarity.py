"""Knowledge carried over to unseen names by a sentence encoder."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from nesta_core.component import Component, Context
from nesta_core.episodes import Episode
from nesta_core.facts import NO_FACTS, THRESHOLD, Args, Facts, Table
from nesta_core.games import Edge
from nesta_core.history_predicates import REWARDED, TRIED
from nesta_core.knowledge import Query
from nesta_plugins.common.minilm import MODEL, downloaded
from nesta_plugins.knowledge import placements
from nesta_plugins.knowledge.encoder import Array, Encoder
from nesta_plugins.knowledge.evidence import Background, Examples, phrasing
from nesta_plugins.knowledge.grading import SURE, grade, regrade_as_complete, statement
from nesta_plugins.knowledge.names import plain
from nesta_plugins.knowledge.placements import DIGEST_LENGTH, Placement
from nesta_plugins.knowledge.stated import ATLOCATION, PREDICATES, StatedLocations, supplied_locations

_EXPLORED = "explored"
"""The memory's fact that no exit is left to try."""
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
        self._placements: tuple[Placement, ...] = ()
        self._rewarded: Examples | None = None
        self._supplied_examples = lru_cache(16)(self._examples_in)
        self._graphs: list[Sequence[Edge]] = []
        self._merged: Background | None = None
        self._ranking: _Ranking | None = None

    def relate(self, query: Query, known: Facts) -> Facts:
        earlier = known.tables.get(ATLOCATION, {})
        # A closed container is no command's target yet, but a graph may vouch for it.
        vouched = {
            place
            for (thing, place), truth in earlier.items()
            if thing in query.subjects and place not in query.subjects and truth >= SURE
        }
        things, places = sorted(query.subjects), sorted(query.targets | vouched)
        if not things or not places:
            return known
        truths = grade(self.evidence(query, earlier, things, places))[:, : len(places)]
        table = {pair: truth for pair, truth in earlier.items() if pair[0] not in query.subjects}
        table.update(zip(product(things, places), truths.ravel().tolist(), strict=True))
        for thing in query.subjects.intersection(places):
            del table[thing, thing]
        return Facts.from_tables({**known.tables, ATLOCATION: table})

    def infer(self, query: Query, facts: Facts) -> Facts:
        """Once no exit is left to try, no other place will turn up, so the best untried one is true."""
        table, tried = facts.tables.get(ATLOCATION), facts.tables.get(TRIED, {})
        if not table or _EXPLORED not in facts.tables:
            return NO_FACTS
        rewarded = facts.tables.get(REWARDED, {})
        if self._ranking is None or (table is not self._ranking.table and table != self._ranking.table):
            self._ranking = _Ranking(table, sorted(query.subjects))
        return self._ranking.best({pair for pair in tried if pair in table and pair[:1] not in rewarded})

    def fit(self, episodes: Sequence[Episode]) -> None:
        """Add the episodes' rewarded placements to those that were fitted before."""
        found = [placement for episode in episodes for placement in placements.rewarded(episode)]
        self._use(placements.merged([*self._placements, *found]))

    def save(self) -> list[Any]:
        return list(map(placements.to_json, self._placements))

    def load(self, items: Sequence[Any]) -> None:
        self._use(placements.merged(map(placements.from_json, items)))

    def downloads(self) -> dict[str, bool]:
        return {} if self.options.model else {MODEL: downloaded() is not None}

    def evidence(
        self, query: Query, earlier: Table, things: list[str], places: list[str]
    ) -> dict[str, Array]:
        """Matrices of things by places, with more columns for places that only the game's graph names."""
        # The game's graph counts only if an earlier source stated it.
        supplied = supplied_locations(tuple(query.supplied) if query.supplied in query.graphs else ())
        unseen = self._without_synonyms(supplied.unmet(things, places), places)
        stated = _matrix(earlier, things, places)
        if unseen:
            by_graph = [[supplied.places(thing).get(term, 0.0) for term in unseen] for thing in things]
            stated = np.concatenate([stated, by_graph], axis=1)

        columns = places + unseen
        names = list(map(plain, things)), list(map(plain, columns))
        vectors = self._encode(names[0] + names[1])
        thing_vectors, place_vectors = vectors[: len(things)], vectors[len(things) :]
        evidence = {"stated": statement(stated), "phrasing": phrasing(*names, self._encode)}
        # A box can be both a thing and a place, but it is no rival for its own place.
        for thing in query.subjects.intersection(columns):
            evidence["phrasing"][things.index(thing), columns.index(thing)] -= 1

        if supplied.pairs:
            examples = self._supplied_examples(supplied)
            evidence["supplied neighbour"] = examples.nearest(thing_vectors, place_vectors)
        if self._placements:
            self._rewarded = examples = self._rewarded or Examples(self._placements, self._encode)
            own_game = query.held_out and query.held_out[:DIGEST_LENGTH]
            evidence["rewarded neighbour"] = examples.nearest(thing_vectors, place_vectors, own_game)
            evidence["rewarded modifier"] = examples.modifiers(names[0], place_vectors, own_game)
        if background := self._background([graph for graph in query.graphs if graph != query.supplied]):
            evidence["graph association"] = background.association(*names)
            evidence["graph modifier"] = background.modifiers(*names)
        return evidence

    def _use(self, fitted: tuple[Placement, ...]) -> None:
        if fitted != self._placements:
            self._placements, self._rewarded = fitted, None

    def _examples_in(self, supplied: StatedLocations) -> Examples:
        return Examples([Placement(*pair) for pair in supplied.pairs], self._encode)

    def _without_synonyms(self, terms: list[str], places: list[str]) -> list[str]:
        if not terms:
            return []
        nearest = (self._encode(terms) @ self._encode(list(map(plain, places))).T).max(axis=1)
        return [term for term, cosine in zip(terms, nearest, strict=True) if cosine < _SYNONYM]

    def _background(self, graphs: list[Sequence[Edge]]) -> Background | None:
        if graphs != self._graphs:
            edges = [
                edge for graph in graphs for edge in graph if edge.relation == ATLOCATION and edge.weight
            ]
            self._merged, self._graphs = Background(edges, self._encode) if edges else None, graphs
        return self._merged


def _matrix(table: Table, things: list[str], places: list[str]) -> Array:
    rows = {thing: row for row, thing in enumerate(things)}
    columns = {place: column for column, place in enumerate(places)}
    matrix = np.zeros((len(things), len(places)))
    for (thing, place), truth in table.items():
        if thing in rows and place in columns:
            matrix[rows[thing], columns[place]] = truth
    return matrix


class _Ranking:
    """The truths of each thing's places, ready to be graded again as places are ruled out."""

    def __init__(self, table: Table, things: list[str]) -> None:
        self.table = table
        self._things = things
        self._places = sorted({place for _, place in table})
        self._truths = _matrix(table, things, self._places)
        self._ruled_out: set[Args] = set()
        self._best = self._favourites = self._regraded(set())

    def best(self, ruled_out: set[Args]) -> Facts:
        """The places that are true if those in the table, less these, are all that there are."""
        if ruled_out.isdisjoint(self._favourites.tables[ATLOCATION]):
            return self._favourites  # Only the best places bear on the truth of the others.
        if ruled_out != self._ruled_out:
            self._ruled_out, self._best = ruled_out, self._regraded(ruled_out)
        return self._best

    def _regraded(self, ruled_out: set[Args]) -> Facts:
        things, places, left = self._things, self._places, self._truths.copy()
        for thing, place in ruled_out:
            if thing in things:
                left[things.index(thing), places.index(place)] = 0.0
        truths = regrade_as_complete(left)
        cells = np.argwhere(truths >= THRESHOLD).tolist()
        best: Table = {(things[row], places[column]): truths.item(row, column) for row, column in cells}
        return Facts.from_tables({ATLOCATION: {pair: best[pair] for pair in best if pair in self.table}})
