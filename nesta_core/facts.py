"""Graded facts about named things."""

from collections.abc import Iterable, Iterator, Mapping
from operator import is_
from typing import NamedTuple

THRESHOLD = 0.5
"""In the crisp reading, a fact holds when its truth is at least this."""

Args = tuple[str, ...]
Table = Mapping[Args, float]


class Fact(NamedTuple):
    """A predicate that holds of some things, to a degree in (0, 1]."""

    predicate: str
    args: Args
    truth: float = 1.0

    def __str__(self) -> str:
        grade = "" if self.truth == 1 else f" {self.truth:.2f}"
        return f"{self.predicate}({', '.join(self.args)}){grade}"


class Facts:
    """An immutable set of facts, one table per predicate. What is absent has truth 0."""

    __slots__ = ("tables",)

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        tables: dict[str, dict[Args, float]] = {}
        for predicate, args, truth in facts:
            if predicate not in tables:
                if truth > 0:
                    tables[predicate] = {args: truth}
            elif truth > tables[predicate].get(args, 0.0):
                tables[predicate][args] = truth
        self.tables: Mapping[str, Table] = tables

    @classmethod
    def from_tables(cls, tables: Mapping[str, Table]) -> Facts:
        """Wrap tables without copying them. They must not change afterwards."""
        facts = cls.__new__(cls)
        facts.tables = tables
        return facts

    def truth(self, predicate: str, *args: str) -> float:
        table = self.tables.get(predicate)
        return table.get(args, 0.0) if table else 0.0

    def __or__(self, other: Facts) -> Facts:
        """The union, with the higher truth where both have a fact. Untouched tables are shared."""
        tables = {**self.tables, **other.tables}
        for predicate in self.tables.keys() & other.tables.keys():
            tables[predicate] = _merged(self.tables[predicate], other.tables[predicate])
        return Facts.from_tables(tables)

    def __iter__(self) -> Iterator[Fact]:
        for predicate, table in self.tables.items():
            for args, truth in table.items():
                yield Fact(predicate, args, truth)

    def __len__(self) -> int:
        return sum(map(len, self.tables.values()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Facts) and set(self) == set(other)

    def __repr__(self) -> str:
        return f"Facts({', '.join(map(str, self))})"


NO_FACTS = Facts()
"""One shared object, so that a cache can tell by identity that nothing has changed."""


def kinds_of(facts: Facts) -> dict[str, str]:
    """The kind of each thing that has one. Of several, it is the one stated last."""
    return {args[0]: args[-1] for args in facts.tables.get("kind", ()) if args}


def _merged(one: Table, other: Table) -> Table:
    small, large = (other, one) if len(other) <= len(one) else (one, other)
    if small is large or small.items() <= large.items():
        return large
    merged = {**large}
    for args, truth in small.items():
        if truth > merged.get(args, 0.0):
            merged[args] = truth
    return merged


class RunningUnion:
    """The union of parts that change from step to step. Only tables that have changed are merged again."""

    def __init__(self) -> None:
        self._parts: tuple[Facts, ...] = ()
        self._union = NO_FACTS
        self._merges: dict[tuple[int, str], tuple[Table, Table, Table]] = {}

    def __call__(self, *parts: Facts) -> Facts:
        """The same object as last time, if the parts are."""
        if len(parts) == len(self._parts) and all(map(is_, parts, self._parts, strict=True)):
            return self._union
        tables: dict[str, Table] = {}
        for index, part in enumerate(parts):
            for name, table in part.tables.items():
                tables[name] = self._merge((index, name), tables[name], table) if name in tables else table
        self._parts, self._union = parts, Facts.from_tables(tables)
        return self._union

    def _merge(self, key: tuple[int, str], one: Table, other: Table) -> Table:
        last = self._merges.get(key)
        if last is None or last[0] is not one or last[1] is not other:
            last = self._merges[key] = (one, other, _merged(one, other))
        return last[2]
