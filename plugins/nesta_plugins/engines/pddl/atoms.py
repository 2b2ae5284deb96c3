"""The ground atoms of a game. A state is an integer with one bit for each atom that can change."""

from bisect import insort
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from operator import itemgetter
from typing import Any

type Row = tuple[int, ...]
"""Objects, each by its number."""
type Entries = dict[Any, list[tuple[Row, int]]]
"""For the values of an atom's known arguments: its other arguments, in order, and its bit."""

STATIC = 1
"""The bit of every atom that never changes. It is set in every state."""


def columns(positions: Sequence[int]) -> Callable[[Row], Row]:
    """A function that picks these positions of a row, as a tuple."""
    return _getter(tuple(positions))


@cache
def _getter(positions: tuple[int, ...]) -> Callable[[Row], Row]:
    if len(positions) > 1:
        return itemgetter(*positions)
    # With a single position, itemgetter would give the bare item.
    return itemgetter(slice(positions[0], positions[0] + 1) if positions else slice(0))


class Relation:
    """The atoms of one predicate that have been met so far, with indexes for queries."""

    __slots__ = ("_indexes", "_table", "bits", "fluent", "mask")

    def __init__(self, table: AtomTable, fluent: bool) -> None:
        self._table = table
        self._indexes: dict[tuple[str | None, ...], Entries] = {}
        self.fluent = fluent
        self.bits: dict[Row, int] = {}
        self.mask = 0
        """The union of the bits."""

    def bit(self, arguments: Row) -> int:
        """An atom's bit. A new atom gets one that no state has set yet."""
        bit = self.bits.get(arguments)
        if bit is None:
            bit = self.bits[arguments] = self._table.new_bit() if self.fluent else STATIC
            self.mask |= bit
            for pattern, entries in self._indexes.items():
                self._enter(entries, pattern, [(arguments, bit)])
        return bit

    def index(self, pattern: tuple[str | None, ...]) -> Entries:
        """The atoms by their known arguments. The pattern has None for those, and a type for the others."""
        if pattern not in self._indexes:
            self._indexes[pattern] = {}
            self._enter(self._indexes[pattern], pattern, self.bits.items())
        return self._indexes[pattern]

    def _enter(
        self, entries: Entries, pattern: Sequence[str | None], atoms: Iterable[tuple[Row, int]]
    ) -> None:
        known = columns([position for position, kind in enumerate(pattern) if kind is None])
        others = columns([position for position, kind in enumerate(pattern) if kind is not None])
        fitting = [(arguments, bit) for arguments, bit in atoms if len(arguments) == len(pattern)]
        for position, kind in enumerate(pattern):
            if kind is not None:
                types = self._table.types
                fitting = [atom for atom in fitting if kind in types[atom[0][position]]]
        for arguments, bit in fitting:
            insort(entries.setdefault(known(arguments), []), (others(arguments), bit))


class AtomTable:
    """Gives out bits as play reaches new atoms, so that nothing is grounded in advance."""

    def __init__(self, types: Sequence[set[str]], fluents: Iterable[str]) -> None:
        self.types = types
        """All the types of each object."""
        self._relations = {predicate: Relation(self, fluent=True) for predicate in fluents}
        self._last_bit = STATIC

    def __getitem__(self, predicate: str) -> Relation:
        if predicate not in self._relations:
            self._relations[predicate] = Relation(self, fluent=False)
        return self._relations[predicate]

    def new_bit(self) -> int:
        self._last_bit <<= 1
        return self._last_bit

    def state(self, atoms: Mapping[str, Iterable[Row]]) -> int:
        state = STATIC
        for predicate, rows in atoms.items():
            relation = self[predicate]
            for row in rows:
                state |= relation.bit(row)
        return state
