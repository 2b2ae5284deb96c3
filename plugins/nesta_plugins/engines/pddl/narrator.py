"""Writes a game's text from its grammar and a state."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from nesta_plugins.engines.pddl.atoms import AtomTable, Relation
from nesta_plugins.engines.pddl.grammar import Each, Either, Field, Pattern, Production, Reference, Text
from nesta_plugins.engines.pddl.syntax import Typed, UnplayableError

MAX_DEPTH = 50
MAX_EXPANSIONS = 100_000

type Binding = dict[tuple[str, str], int]
"""The number of the object that each variable stands for. A variable is a name and a type."""

_SEPARATOR = "_bar_"


class Entity(NamedTuple):
    """What the grammar can say about an object."""

    id: str
    type: str
    name: str
    definite: str = "the"
    indefinite: str = "a"


def display_names(identifiers: Iterable[str]) -> dict[str, str]:
    """ALFWorld's naming: `mug_bar_ANYTHING` is `mug 1`, `mug 2` and so on, from the last in sorted order."""
    names, counts = {}, Counter[str]()
    for identifier in sorted(identifiers, reverse=True):
        kind, separator, _ = identifier.partition(_SEPARATOR)
        if separator:
            kind += "basin" if "basin" in identifier else ""
            counts[kind] += 1
            names[identifier] = f"{kind} {counts[kind]}"
    return names


class Narrator:
    def __init__(
        self, productions: Mapping[str, Sequence[Production]], table: AtomTable, entities: Sequence[Entity]
    ) -> None:
        self._productions = productions
        self._table = table
        self._entities = entities
        self._expansions = 0

    def say(self, text: Text, binding: Binding, state: int) -> str:
        self._expansions = 0
        return self._write(text, binding, state, 0)

    def _write(self, text: Text, binding: Binding, state: int, depth: int) -> str:
        written = ""
        for part in text:
            if isinstance(part, str):
                written += part
            elif isinstance(part, Field):
                written += self._field(part, binding)
            elif isinstance(part, Reference):
                written += self._expand(part.symbol, binding, state, depth + 1)
            elif isinstance(part, Either):
                choices = (self._write(choice, binding, state, depth) for choice in part.choices)
                written += next(filter(None, choices), "")
            else:
                written += self._each(part, binding, state, depth)
        return written

    def _field(self, field: Field, binding: Binding) -> str:
        for variable in reversed(binding):
            if variable[0] == field.variable:
                value: str = getattr(self._entities[binding[variable]], field.attribute)
                return value
        raise UnplayableError(f"its grammar uses {{{field.variable}}} where that stands for nothing")

    def _expand(self, symbol: str, binding: Binding, state: int, depth: int) -> str:
        self._expansions += 1
        if depth > MAX_DEPTH or self._expansions > MAX_EXPANSIONS:
            raise UnplayableError(
                f"#{symbol}# in its grammar expands past {MAX_DEPTH} levels or {MAX_EXPANSIONS:,} symbols"
            )
        for condition, text in self._productions.get(symbol, ()):
            if not condition or self._matches(condition, binding, state):
                return self._write(text, binding, state, depth)
        raise UnplayableError(f"its grammar has no rule for #{symbol}# that applies")

    def _each(self, each: Each, binding: Binding, state: int, depth: int) -> str:
        matches = self._matches(each.condition, binding, state)
        items = [self._write(each.text, match, state, depth) for match in matches]
        if not each.listed or len(items) == 1:
            return "".join(items)
        if not items:
            return self._expand("list_empty", binding, state, depth + 1)
        separator = self._expand("list_separator", binding, state, depth + 1) if len(items) > 2 else ""
        last_separator = self._expand("list_last_separator", binding, state, depth + 1)
        return separator.join(items[:-1]) + last_separator + items[-1]

    def _matches(self, condition: Sequence[Pattern], binding: Binding, state: int) -> list[Binding]:
        bindings = [binding]
        for pattern in condition:
            relation = self._table[pattern.predicate]
            if not state & relation.mask:
                return []
            bindings = self._join(bindings, pattern, relation, state)
            if not bindings:
                break
        return bindings

    def _join(
        self, bindings: list[Binding], pattern: Pattern, relation: Relation, state: int
    ) -> list[Binding]:
        """The matches in TextWorld's order. There, two variables never stand for the same object."""
        known, unknown, shape = _split(pattern, tuple(bindings[0]))
        found = []
        for binding in bindings:
            values = tuple(map(binding.__getitem__, known))
            if not unknown:
                if state & relation.bits.get(values, 0):
                    found.append(binding)
                continue
            taken = set(binding.values())
            for others, bit in relation.index(shape).get(values, ()):
                if state & bit and len(taken.union(others)) == len(taken) + len(others):
                    found.append(binding | dict(zip(unknown, others, strict=True)))
            if len(found) > MAX_EXPANSIONS:
                raise UnplayableError(
                    f"a condition in its grammar holds in more than {MAX_EXPANSIONS:,} ways"
                )
        for match in found:
            for variable in pattern.variables:
                if self._entities[match[variable]].type != variable[1]:
                    raise UnplayableError(
                        f"its grammar matches {pattern.predicate}(...) on a subtype of '{variable[1]}'"
                    )
        return found


@lru_cache(maxsize=1024)
def _split(pattern: Pattern, bound: Typed) -> tuple[Typed, Typed, tuple[str | None, ...]]:
    """A pattern's variables that have values, those that do not, and the index that finds them."""
    known = tuple(variable for variable in pattern.variables if variable in bound)
    unknown = tuple(variable for variable in pattern.variables if variable not in bound)
    if len(set(unknown)) < len(unknown):
        raise UnplayableError(f"its grammar repeats a new variable in {pattern.predicate}(...)")
    return known, unknown, tuple(None if variable in bound else variable[1] for variable in pattern.variables)
