"""Finds the instances of TextWorld's rules as TextWorld does, with indexes in place of its repeated scans."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nesta_plugins.engines.logic.task import Atom

Assignment = dict[str, str]
"""The id that each of a rule's placeholders stands for."""


class TooManyMatchesError(Exception):
    pass


class Matcher:
    """A growing set of facts."""

    def __init__(self, game: Any, limit: int) -> None:
        self._limit = limit
        self._constants = {each.name: each.name for each in game.kb.types.constants_mapping.values()}
        types = {thing: info.type for thing, info in game.infos.items()} | self._constants
        self._instances = {
            kind.name: {thing for thing in types if types[thing] in subtypes}
            for kind in game.kb.logic.types
            for subtypes in [{subtype.name for subtype in kind.subtypes}]
        }
        self._facts: dict[str, list[Atom]] = defaultdict(list)

    def add(self, facts: Iterable[Atom]) -> None:
        for fact in sorted(facts):
            self._facts[fact[0]].append(fact)

    def assignments(self, preconditions: Sequence[Any], placeholders: Iterable[Any]) -> list[Assignment]:
        """Each way to satisfy the preconditions. Two placeholders never stand for the same thing."""
        found = [self._constants]
        for predicate in preconditions:
            found = self._join(found, predicate.parameters, self._facts[predicate.name])
        for placeholder in placeholders:
            if found and placeholder.name not in found[0]:
                things = {thing for facts in self._facts.values() for fact in facts for thing in fact[1:]}
                found = self._join(found, [placeholder], [("", thing) for thing in sorted(things)])
        return found

    def _join(
        self, found: list[Assignment], parameters: Sequence[Any], facts: list[Atom]
    ) -> list[Assignment]:
        if not found:
            return []
        names = [parameter.name for parameter in parameters]
        known = [name for name in names if name in found[0]]
        facts = [fact for fact in facts if len(fact) == len(names) + 1]
        for position, parameter in enumerate(parameters, 1):
            instances = self._instances.get(parameter.type, set())
            facts = [fact for fact in facts if fact[position] in instances]
        index: dict[tuple[str, ...], list[Assignment]] = defaultdict(list)
        for fact in facts:
            match = dict(zip(names, fact[1:], strict=True))
            if len(match) == len(names) or tuple(match[name] for name in names) == fact[1:]:
                index[_values(match, known)].append(match)
        joined = []
        for assignment in found:
            for match in index.get(_values(assignment, known), ()):
                extended = assignment | match
                if len(set(extended.values())) == len(extended):
                    joined.append(extended)
            if len(joined) > self._limit:
                raise TooManyMatchesError
        return joined


def _values(assignment: Mapping[str, str], names: Sequence[str]) -> tuple[str, ...]:
    return tuple([assignment[name] for name in names])
