"""Arithmetic and units, which rules cannot work out for themselves."""

import math
import operator
import re
from collections.abc import Callable, Collection, Iterator
from decimal import Decimal
from functools import lru_cache

from nesta_core.component import Component
from nesta_core.facts import NO_FACTS, Args, Fact, Facts
from nesta_core.knowledge import Query
from nesta_core.observation import Template
from nesta_plugins.knowledge.units import in_base_units

_NUMBER = re.compile(r"-?[0-9]{1,12}(\.[0-9]{1,12})?")
_QUANTITY = "quantity"
_PRICE = "cost"
_NOT_MEASURES = ("told_", "wanted_", "done_", "futile_", "said_")

# Each takes the numbers in the order spoken, so "subtract 5 from 12" is 12 - 5.
_OPERATIONS: dict[str, Callable[..., Decimal]] = {
    "add sum total plus increase": lambda first, second, *rest: sum(rest, first + second),
    "subtract deduct take take_away": lambda part, whole: whole - part,
    "minus reduce decrease": lambda whole, part: whole - part,
    "difference": lambda first, second: abs(first - second),
    "multiply times product": lambda first, second, *rest: math.prod(rest, start=first * second),
    "divide quotient split": lambda dividend, divisor: dividend / divisor,
    "double": lambda number: number * 2,
    "triple": lambda number: number * 3,
    "halve": lambda number: number / 2,
    "square": lambda number: number * number,
}
_ORDERS = {f"told_{word}": operation for words, operation in _OPERATIONS.items() for word in words.split()}
_BOUNDS = {"wanted_if_above": operator.gt, "wanted_if_below": operator.lt}
_READ = frozenset({*_ORDERS, _QUANTITY, "unit"})


class Numbers(Component):
    """States the `answer` to an ordered calculation, the `magnitude` of a measure, and `condition_met`."""

    predicates = frozenset({Template("answer", 1), Template("magnitude", 2), Template("condition_met", 1)})
    reads_other_sources = False

    def relate(self, query: Query, known: Facts) -> Facts:
        return known

    def infer(self, query: Query, facts: Facts) -> Facts:
        if _READ.isdisjoint(facts.tables):
            return NO_FACTS
        return Facts([*_answers(facts), *_magnitudes(facts), *_conditions_met(facts)])


def _answers(facts: Facts) -> Iterator[Fact]:
    for order in sorted(_ORDERS.keys() & facts.tables.keys()):
        for args, truth in facts.tables[order].items():
            if (answer := _calculate(order, args)) is not None:
                yield Fact("answer", (answer,), truth)


@lru_cache(maxsize=1024)
def _calculate(order: str, args: Args) -> str | None:
    if not all(map(_NUMBER.fullmatch, args)):
        return None
    try:
        result = _ORDERS[order](*map(Decimal, args))
    except TypeError, ArithmeticError:  # The wrong count of numbers, or a division by zero.
        return None
    return f"{(result + 0).normalize():f}"  # Adding 0 drops the sign of -0.


def _magnitudes(facts: Facts) -> Iterator[Fact]:
    units: dict[str, list[str]] = {}
    for args in facts.tables.get("unit", ()):
        if len(args) == 2:
            units.setdefault(args[0], []).append(args[1])
    # A plain count is its own magnitude, so that one rule can order both counts and measures.
    for args in facts.tables.get(_QUANTITY, ()):
        if len(args) == 2 and args[0] not in units:
            yield Fact("magnitude", args)
    for thing, numbers in _measures(facts, units).items():
        # In "2 drums weigh 12 pounds", the unit belongs to the verb and not to the count.
        measures = {pair for pair in numbers if pair[0] != _QUANTITY} or numbers
        # With two measures or two units, the facts do not say which belongs to which.
        if len(measures) == len(units[thing]) == 1:
            predicate, amount = measures.pop()
            magnitude = in_base_units(Decimal(amount), units[thing][0], is_price=predicate == _PRICE)
            if magnitude is not None:
                yield Fact("magnitude", (thing, str(magnitude)))


def _conditions_met(facts: Facts) -> Iterator[Fact]:
    """The things that an order chooses if a measure is beyond a bound, where the measure is known to be."""
    for predicate, is_beyond in _BOUNDS.items():
        for args in facts.tables.get(predicate, ()):
            if len(args) != 2 or not _NUMBER.fullmatch(args[1]):
                continue
            chosen, bound = args
            links = facts.tables.get("wanted_depending_on", ())
            subjects = {link[-1] for link in links if link[:1] == (chosen,)} or {chosen}
            for measures in _measures(facts, subjects).values():
                if len(measures) == 1 and is_beyond(Decimal(measures.pop()[1]), Decimal(bound)):
                    yield Fact("condition_met", (chosen,))


def _measures(facts: Facts, things: Collection[str]) -> dict[str, set[tuple[str, str]]]:
    """For each of the things, the predicates that give it a number, with those numbers."""
    measures: dict[str, set[tuple[str, str]]] = {}
    if not things:
        return measures
    for predicate, table in facts.tables.items():
        if predicate.startswith(_NOT_MEASURES):
            continue
        for args in table:
            if len(args) == 2 and args[0] in things and _NUMBER.fullmatch(args[1]):
                measures.setdefault(args[0], set()).add((predicate, args[1]))
    return measures
