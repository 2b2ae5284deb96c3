"""The things that the player knows by name, and their kinds."""

from collections.abc import Iterable

from nesta_core.facts import Facts
from nesta_plugins.common.english.noun_phrases import name_facts
from nesta_plugins.memories.fact_store import FactStore
from nesta_plugins.memories.predicates import KIND


class KnownThings:
    def __init__(self) -> None:
        self.names: set[str] = set()
        self.by_kind: dict[str, list[str]] = {}
        self._store = FactStore()

    @property
    def facts(self) -> Facts:
        """What the names show of their things."""
        return self._store.facts

    def add(self, names: Iterable[str]) -> list[str]:
        """Learn some names, and return those that are new."""
        new = sorted(set(names) - self.names)
        self.names.update(new)
        for name in new:
            for predicate, args, _ in name_facts(name):
                self._store.add(predicate, args)
                if predicate == KIND:
                    self.by_kind.setdefault(args[1], []).append(name)
        return new
