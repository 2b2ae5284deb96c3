"""Conditions in disjunctive normal form, and effects as flat lists."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

from nesta_plugins.engines.pddl.syntax import Expression, Typed, UnplayableError, typed, unsupported, words

MAX_CONJUNCTIONS = 1000

_fresh = count()


class Literal(NamedTuple):
    predicate: str
    terms: tuple[str, ...]
    """Objects, and variables, which start with `?`."""
    positive: bool = True


class Conjunction(NamedTuple):
    """Holds if some values of its variables make every literal true and every exception false."""

    variables: Typed = ()
    literals: tuple[Literal, ...] = ()
    exceptions: tuple[Conjunction, ...] = ()

    def joined(self, other: Conjunction) -> Conjunction:
        return Conjunction(
            self.variables + other.variables,
            self.literals + other.literals,
            self.exceptions + other.exceptions,
        )

    def all_literals(self) -> Iterator[Literal]:
        yield from self.literals
        for exception in self.exceptions:
            yield from exception.all_literals()


ALWAYS = Conjunction()


class Effect(NamedTuple):
    literal: Literal
    condition: Conjunction = ALWAYS
    """The literal is made true once for each way in which this holds."""


def condition(formula: Expression, scope: Mapping[str, str], positive: bool = True) -> list[Conjunction]:
    """The formula, or its negation, as alternatives. `scope` gives each variable its unique name."""
    match formula:
        case []:
            return [ALWAYS] if positive else []
        case ["not", inner]:
            return condition(inner, scope, not positive)
        case ["imply", premise, conclusion]:
            return condition(["or", ["not", premise], conclusion], scope, positive)
        case ["and" | "or" as connective, *parts]:
            alternatives = [condition(part, scope, positive) for part in parts]
            if (connective == "and") == positive:
                return _product(alternatives)
            return [conjunction for part in alternatives for conjunction in part]
        case ["exists" | "forall" as quantifier, list(declared), body]:
            variables, inside = _declare(declared, scope)
            witnesses = _product([[variables], condition(body, inside, quantifier == "exists")])
            if (quantifier == "exists") == positive:
                return witnesses
            return [Conjunction(exceptions=tuple(witnesses))]
    return [Conjunction(literals=(_literal(formula, scope, positive),))]


def effects(formula: Expression, scope: Mapping[str, str], when: Conjunction = ALWAYS) -> list[Effect]:
    match formula:
        case [] | ["increase", ["total-cost"], _]:
            return []
        case ["and", *parts]:
            return [effect for part in parts for effect in effects(part, scope, when)]
        case ["when", premise, body]:
            cases = _product([[when], condition(premise, scope)])
            return [effect for case in cases for effect in effects(body, scope, case)]
        case ["forall", list(declared), body]:
            variables, inside = _declare(declared, scope)
            return effects(body, inside, when.joined(variables))
        case ["not", atom]:
            return [Effect(_literal(atom, scope, positive=False), when)]
    return [Effect(_literal(formula, scope, positive=True), when)]


def _declare(declared: list[Expression], scope: Mapping[str, str]) -> tuple[Conjunction, dict[str, str]]:
    """Quantified variables under new names, so that two quantifiers never share one."""
    pairs = typed(declared)
    renamed = {name: f"{name} {next(_fresh)}" for name, _ in pairs}
    return Conjunction(tuple((renamed[name], kind) for name, kind in pairs)), {**scope, **renamed}


def _product(factors: list[list[Conjunction]]) -> list[Conjunction]:
    result = [ALWAYS]
    for factor in factors:
        if len(result) * len(factor) > MAX_CONJUNCTIONS:
            raise UnplayableError(f"a condition has more than {MAX_CONJUNCTIONS:,} alternatives")
        result = [left.joined(right) for left in result for right in factor]
    return result


def _literal(atom: Expression, scope: Mapping[str, str], positive: bool) -> Literal:
    if isinstance(atom, str) or not atom:
        raise unsupported("formula", atom)
    predicate, *terms = words(atom)
    for term in terms:
        if term.startswith("?") and term not in scope:
            raise UnplayableError(f"the variable {term} in ({predicate} ...) is not declared")
    if predicate == "=" and len(terms) != 2:
        raise unsupported("comparison", atom)
    return Literal(predicate, tuple(scope.get(term, term) for term in terms), positive)
