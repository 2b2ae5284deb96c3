"""Goals, orders and speech, stated also of each known thing of the kinds that they name."""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from nesta_core.facts import Fact, Facts, Table
from nesta_plugins.common.english.noun_phrases import name_facts
from nesta_plugins.memories.known_things import KnownThings
from nesta_plugins.memories.predicates import ATTRIBUTE, KIND, is_goal_or_speech

OBJECTIVE = "objective"


class _Source(NamedTuple):
    tables: dict[str, Table]
    attributes: list[tuple[str, ...]]
    """What the same text says of the things that the tables name, as "red" in "take the red key"."""
    incidental: bool


class Goals:
    def __init__(self, things: KnownThings) -> None:
        self._things = things
        self._sources: dict[Hashable, _Source] = {}
        self._objective = ""
        self._facts: Facts | None = None
        self.terms: set[str] = set()
        """Every argument of every source."""

    @property
    def facts(self) -> Facts:
        if self._facts is None:
            self._facts = Facts([*self._instantiated(), *self._named_by_objective()])
        return self._facts

    def set_objective(self, text: str, reading: Facts) -> None:
        self._objective = _spaced(text)
        self._facts = None
        self.set_source(OBJECTIVE, reading)

    def set_source(self, key: Hashable, reading: Facts, incidental: bool = False) -> bool:
        """Replace the goals of one source by those in a reading, and say whether they differ.

        An incidental source, such as a room's description, counts only where it names a known thing or kind.
        """
        tables = {name: table for name, table in reading.tables.items() if is_goal_or_speech(name)}
        if tables == (self._sources[key].tables if key in self._sources else {}):
            return False
        terms = {term for table in tables.values() for args in table for term in args}
        attributes = [args for args in reading.tables.get(ATTRIBUTE, ()) if args[0] in terms]
        self._sources[key] = _Source(tables, attributes, incidental)
        self.terms |= terms
        self._facts = None
        return True

    def note_names(self, new: Sequence[str]) -> None:
        for name in new:
            kinds = [args[1] for predicate, args, _ in name_facts(name) if predicate == KIND]
            if not self.terms.isdisjoint([name, *kinds]) or _spaced(name) in self._objective:
                self._facts = None

    def _instantiated(self) -> Iterator[Fact]:
        for source in self._sources.values():
            for predicate, table in source.tables.items():
                for args, truth in table.items():
                    choices = [[term, *self._instances(term, source)] for term in args]
                    if not source.incidental or any(c[-1] in self._things.names for c in choices):
                        yield from (Fact(predicate, chosen, truth) for chosen in product(*choices))

    def _instances(self, term: str, source: _Source) -> list[str]:
        """The known things that a term can mean. A term that is itself a name means only that thing."""
        if term in self._things.names:
            return []
        required = [value for thing, value in source.attributes if thing == term]
        return [
            name
            for name in self._things.by_kind.get(term, ())
            if all(self._things.facts.truth(ATTRIBUTE, name, value) for value in required)
        ]

    def _named_by_objective(self) -> Iterator[Fact]:
        names = {name for name in self._things.names if _spaced(name) in self._objective}
        if source := self._sources.get(OBJECTIVE):
            terms = {term for table in source.tables.values() for args in table for term in args}
            names.update(name for term in terms for name in self._instances(term, source))
        return (Fact(OBJECTIVE, (name,)) for name in sorted(names))


@lru_cache(maxsize=1 << 14)
def _spaced(text: str) -> str:
    """Lower-case words with one space around each, so that `in` matches whole words."""
    return re.sub(r"\W+", " ", f" {text.lower()} ")
