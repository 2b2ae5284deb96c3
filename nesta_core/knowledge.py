"""Knowledge sources, and the ordered chain in which they combine."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from operator import is_not, or_
from typing import Any, Protocol, runtime_checkable

from nesta_core.episodes import Episode
from nesta_core.facts import NO_FACTS, Facts
from nesta_core.games import Edge, Game
from nesta_core.observation import Template
from nesta_core.rules.predicates import is_declared

_CACHED_QUERIES = 2048


@dataclass(frozen=True, slots=True)
class Query:
    """What a knowledge source is asked about."""

    entities: tuple[str, ...]
    """The names that the admissible commands have shown so far in this episode."""
    subjects: frozenset[str] = frozenset()
    """Those that have come first in a command with several arguments."""
    supplied: Sequence[Edge] = ()
    """The graph that comes with the game."""
    held_out: str | None = None
    """While training, the game's digest: a fitted source leaves out what it took from that game."""
    graphs: tuple[Sequence[Edge], ...] = ()
    """The edges of the sources earlier in the chain."""
    targets: frozenset[str] = frozenset()
    """The entities that have come after the first in a command with several arguments."""


@runtime_checkable
class Knowledge(Protocol):
    def relate(self, query: Query, known: Facts) -> Facts:
        """Return what earlier sources found, `known`, with this source's additions and revisions.

        Answers are cached, so they must depend only on the arguments and on what was fitted.
        """


@runtime_checkable
class StatesEdges(Protocol):
    """Optional for a knowledge source: the graph that it holds."""

    def edges(self, supplied: Sequence[Edge]) -> Sequence[Edge]: ...


@runtime_checkable
class Infers(Protocol):
    """Optional for a knowledge source: drawing conclusions from each situation's facts."""

    def infer(self, query: Query, facts: Facts) -> Facts:
        """Only the new facts, given those of the text, the memory and every source's `relate`.

        It is asked at every step. Returning the same object for the same answer saves work.
        """


@runtime_checkable
class Fittable(Protocol):
    """Optional for a knowledge source: learning from the training episodes."""

    def fit(self, episodes: Sequence[Episode]) -> None:
        """Add to what was fitted.

        It is called after each round, with that round's episodes and some earlier ones.
        An episode can therefore come twice, and must not count twice.
        """

    def save(self) -> list[Any]:
        """What was fitted, as JSON values. They travel in the rule file, one to a line."""

    def load(self, items: Sequence[Any]) -> None:
        """Replace all that was fitted."""


class KnowledgeChain:
    """Sources in order: each sees what the earlier ones found."""

    def __init__(self, sources: Mapping[str, Knowledge]) -> None:
        self.sources = sources
        self._fittable = {name: s for name, s in sources.items() if isinstance(s, Fittable)}
        self._stating = {name: s for name, s in sources.items() if isinstance(s, StatesEdges)}
        self._inferring = [source for source in sources.values() if isinstance(source, Infers)]
        self._answer = lru_cache(maxsize=_CACHED_QUERIES)(self._ask)
        self._last_answers = [NO_FACTS] * len(self._inferring)
        self._inferred = NO_FACTS

    def relate(self, query: Query) -> Facts:
        """The sources' facts. A repeated query gets the same object."""
        return self._answer(replace(query, supplied=tuple(query.supplied)))

    def infer(self, query: Query, facts: Facts) -> Facts:
        """What the sources conclude from a situation's facts. While that is unchanged, it is one object."""
        answers = [source.infer(query, facts) for source in self._inferring]
        if any(map(is_not, answers, self._last_answers, strict=False)):
            self._last_answers, self._inferred = answers, reduce(or_, answers)
        return self._inferred

    def needed_for(self, used: Collection[Template]) -> KnowledgeChain:
        """The chain without the sources that bear on none of these predicates.

        A source that declares no `predicates` may state any. Unless it sets `reads_other_sources = False`,
        it may also depend on any other source, so all of them stay.
        """
        needed = {name: source for name, source in self.sources.items() if _may_state(source, used)}
        if any(getattr(source, "reads_other_sources", True) for source in needed.values()):
            return self
        return KnowledgeChain(needed)

    def _ask(self, query: Query) -> Facts:
        known = Facts()
        for name, source in self.sources.items():
            known = source.relate(query, known)
            if name in self._stating:
                query = replace(query, graphs=(*query.graphs, self._stating[name].edges(query.supplied)))
        return known

    def graphs(self, game: Game) -> list[Sequence[Edge]]:
        """The edges that each source states for a game."""
        return [source.edges(game.supplied()) for source in self._stating.values()]

    def fit(self, episodes: Sequence[Episode]) -> None:
        before = self.save()
        for source in self._fittable.values():
            source.fit(episodes)
        if self.save() != before:
            self._answer.cache_clear()

    def save(self) -> dict[str, list[Any]]:
        return {name: source.save() for name, source in self._fittable.items()}

    def load(self, saved: Mapping[str, Sequence[Any]]) -> None:
        for name, source in self._fittable.items():
            source.load(saved.get(name, ()))
        self._answer.cache_clear()


def _may_state(source: Knowledge, used: Collection[Template]) -> bool:
    declared = getattr(source, "predicates", None)
    return not declared or any(is_declared(template, declared) for template in used)
