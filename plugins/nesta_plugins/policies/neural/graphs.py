"""The two graphs that an agent keeps through an episode: the game's state, and common sense about it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from nesta_core.episodes import Situation
from nesta_core.facts import Facts
from nesta_core.games import Edge
from nesta_core.observation import Command
from nesta_plugins.policies.neural.words import split_words

STATE, COMMONSENSE = "state", "commonsense"
SENTINEL = ""
MAX_NEIGHBOURS = 100
"""NG leaves a term with more neighbours than this unexpanded, as the TWC agent does."""
MAX_EXPANDED_NODES = 400

Links = Mapping[tuple[str, str], float]
Subgraph = Literal["dc", "cdc", "cdc-only", "ng"]


@dataclass(frozen=True, slots=True, eq=False)
class Graph:
    """An undirected graph with self-loops. Node 0 is a blank sentinel, linked to all others."""

    nodes: tuple[str, ...]
    weights: NDArray[np.float32]

    @classmethod
    def of(cls, links: Links, loose: Iterable[str] = ()) -> Graph:
        nodes = sorted({SENTINEL, *loose, *(name for pair in links for name in pair)})
        rows = {name: row for row, name in enumerate(nodes)}
        weights = np.eye(len(nodes), dtype=np.float32)
        weights[0] = 1
        weights[[rows[head] for head, _ in links], [rows[tail] for _, tail in links]] = list(links.values())
        return cls(tuple(nodes), np.maximum(weights, weights.T))


Tracker = Callable[[Situation], Graph]
"""Told each situation of one episode in turn, it returns the graph so far."""


class StateGraph:
    """KG-A2C's graph: what the text says now, and where things out of sight were last seen.

    The network sees no edge labels, so a fact about one thing links it to a node named after the predicate.
    """

    def __init__(self) -> None:
        self._around: dict[str, set[str]] = {}

    def __call__(self, situation: Situation) -> Graph:
        room = situation.observation.room or "room"
        links = {("you", room)}
        around: dict[str, set[str]] = {}
        for predicate, table in situation.sources["text"].tables.items():
            for thing, *others in filter(None, table):
                around.setdefault(thing, {room}).update(others)
                if not others:
                    links.add((predicate, thing))
        self._around |= around
        links.update((thing, other) for thing, others in self._around.items() for other in others)
        return _unweighted(frozenset(links))


@lru_cache(maxsize=512)
def _unweighted(links: frozenset[tuple[str, str]]) -> Graph:
    return Graph.of(dict.fromkeys(links, 1.0))


class Concepts:
    """The neighbours of a name in the knowledge sources' graphs, whatever the relation."""

    def __init__(self) -> None:
        self._index: dict[int, tuple[Sequence[Edge], dict[str, set[str]]]] = {}

    def neighbours(self, graphs: Iterable[Sequence[Edge]]) -> list[dict[str, set[str]]]:
        """One table for each graph. A large graph is the same object in every game, and is indexed once."""
        self._index = {id(edges): self._index.get(id(edges)) or (edges, _table(edges)) for edges in graphs}
        return [table for _, table in self._index.values()]


def _table(edges: Sequence[Edge]) -> dict[str, set[str]]:
    table: dict[str, set[str]] = defaultdict(set)
    for head, _, tail, weight in edges:
        if head != tail and weight:
            table[head].add(tail)
            table[tail].add(head)
    return dict(table)


class CommonsenseGraph:
    """The TWC agent's evolving subgraph, over the things that the admissible commands have named.

    `dc` has the knowledge sources' facts about those things and any other edge between their terms.
    `cdc` adds a shortcut from a carried thing to another in the same command, if they share a neighbour.
    `cdc-only` keeps no other links than those from a carried thing. `ng` adds each thing's neighbours.
    """

    def __init__(self, method: Subgraph, concepts: Concepts) -> None:
        self._method = method
        self._concepts = concepts
        self._tables: list[dict[str, set[str]]] = []
        self._commands: set[Command] = set()
        self._terms: dict[str, str] = {}
        self._near: dict[str, set[str]] = {}
        self._carried: set[tuple[str, str]] = set()
        self._links: dict[tuple[str, str], float] = {}
        self._knowledge: Facts | None = None
        self._graph: Graph | None = None

    def __call__(self, situation: Situation) -> Graph:
        if self._graph is None:
            self._tables = self._concepts.neighbours(situation.graphs)
        observation, knowledge = situation.observation, situation.sources["knowledge"]
        new = set(observation.commands) - self._commands
        self._commands |= new
        names = {name for command in new for name in command.args} - self._terms.keys()
        for name in sorted(names):
            self._meet(name)
        inventory = observation.inventory.lower()
        pairs = {c.args for c in new if len(c.args) == 2 and c.args[0].lower() in inventory} - self._carried
        if self._method.startswith("cdc"):
            self._add_shortcuts(pairs)
        if self._graph is None or names or pairs or knowledge is not self._knowledge:
            self._knowledge = knowledge
            links = {(f.args[0], f.args[1]): f.truth for f in knowledge if len(f.args) == 2} | self._links
            if self._method == "cdc-only":
                links = {pair: w for pair, w in links.items() if self._carried & {pair, pair[::-1]}}
            self._graph = Graph.of(links, self._terms)
        return self._graph

    def _neighbours(self, term: str) -> set[str]:
        return set().union(*(table.get(term, ()) for table in self._tables))

    def _meet(self, name: str) -> None:
        """Link a name to its longest ending that is a term, and add the edges that this brings."""
        words = split_words(name)
        endings = (" ".join(words[start:]) for start in range(len(words)))
        term = next((term for term in endings if any(term in table for table in self._tables)), name)
        near = self._neighbours(term)
        self._links |= {(name, other): 1.0 for other, its_term in self._terms.items() if its_term in near}
        self._terms[name], self._near[name] = term, near
        if self._method == "ng" and len(near) < MAX_NEIGHBOURS:
            self._expand(name, near)

    def _expand(self, name: str, near: set[str]) -> None:
        if len(near.union(*self._links)) <= MAX_EXPANDED_NODES:
            around = {term: self._neighbours(term) & near for term in near}
            self._links |= {(name, term): 1.0 for term in near}
            self._links |= {(a, b): 1.0 for a, b in combinations(sorted(near), 2) if b in around[a]}

    def _add_shortcuts(self, pairs: set[tuple[str, str]]) -> None:
        self._carried |= pairs
        self._links |= {(a, b): 1.0 for a, b in pairs if not self._near[a].isdisjoint(self._near[b])}
