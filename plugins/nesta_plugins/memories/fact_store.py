"""A mutable set of facts, whose snapshots share every table that has not changed."""

from nesta_core.facts import Args, Facts, Table

_EMPTY: Table = {}


class FactStore:
    """Copy on write: a table is copied at its first change after a snapshot."""

    def __init__(self) -> None:
        self._tables: dict[str, dict[Args, float]] = {}
        self._changed: set[str] = set()
        self._snapshot = Facts()

    @property
    def facts(self) -> Facts:
        """A snapshot. It is the same object until something changes."""
        if self._changed:
            self._changed.clear()
            self._snapshot = Facts.from_tables(self._tables.copy())
        return self._snapshot

    def table(self, predicate: str) -> Table:
        return self._tables.get(predicate, _EMPTY)

    def add(self, predicate: str, args: Args, truth: float = 1.0) -> bool:
        """Add a fact, and say whether it is new."""
        if args in self._tables.get(predicate, _EMPTY):
            return False
        self._writable(predicate)[args] = truth
        return True

    def discard(self, predicate: str, args: Args) -> bool:
        """Remove a fact, and say whether it was there."""
        if args not in self._tables.get(predicate, _EMPTY):
            return False
        table = self._writable(predicate)
        del table[args]
        if not table:
            del self._tables[predicate]
        return True

    def _writable(self, predicate: str) -> dict[Args, float]:
        if predicate not in self._tables:
            self._tables[predicate] = {}
        elif predicate not in self._changed:
            self._tables[predicate] = self._tables[predicate].copy()
        self._changed.add(predicate)
        return self._tables[predicate]
