"""A clause's body as a sequence of relational joins and tests over tables of facts."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from operator import itemgetter

from nesta_core.facts import THRESHOLD, Args, Table
from nesta_core.observation import Template
from nesta_core.rules.model import Literal, Term, compares

MAX_MATCHES = 100_000
Row = tuple[bool, float, Args]
"""A match in the making: whether it fires, its value, and the value of each term met so far."""


class _Index:
    """A predicate's facts by the arguments at some places. It is rebuilt only when the table changes."""

    def __init__(self, arity: int, known: Sequence[int], new: Sequence[int]) -> None:
        self._arity, self._key, self._new = arity, picker(known), picker(new)
        self._last: tuple[Table, dict[Args, dict[Args, None]]] = ({}, {})

    def of(self, table: Table) -> dict[Args, dict[Args, None]]:
        indexed, index = self._last
        if indexed is not table:
            if indexed != table:
                index = {}
                for args in table:
                    if len(args) == self._arity:
                        index.setdefault(self._key(args), {})[self._new(args)] = None
            self._last = table, index
        return index


@lru_cache(maxsize=1024)
def _shared_index(template: Template, known: tuple[int, ...], new: tuple[int, ...]) -> _Index:
    return _Index(template.arity, known, new)


class Stage:
    """One literal of a plan. It adds the values of the terms that it meets first, and tests itself."""

    def __init__(self, literal: Literal, met: list[Term]) -> None:
        self.template = literal.atom.template
        terms = literal.atom.terms
        known = tuple(place for place, term in enumerate(terms) if term in met)
        new = [term for term in dict.fromkeys(terms) if term not in met]
        self._key = picker([met.index(terms[place]) for place in known])
        self._index = _shared_index(self.template, known, tuple(map(terms.index, new))) if new else None
        met += new
        self._args = picker([met.index(term) for term in terms])
        self._is_comparison = literal.atom.is_comparison
        self._negated, self._weight = literal.negated, literal.weight

    def apply(self, rows: list[Row], table: Table, firing_only: bool) -> list[Row]:
        """The rows that still fire or, unless `firing_only`, still have a value."""
        args, weight = self._args, self._weight
        if self._index:
            index, key = self._index.of(table), self._key
            joined = ((f, v, names + new) for f, v, names in rows for new in index.get(key(names), ()))
            if len(rows := list(islice(joined, MAX_MATCHES + 1))) > MAX_MATCHES:
                raise OverflowError
        elif self._is_comparison:
            pairs = {args(names) for _, _, names in rows}
            table = {pair: 1.0 for pair in pairs if compares(self.template.verb, *pair)}
        negated, truth_of = self._negated, table.get
        kept = []
        for fires, value, names in rows:
            truth = truth_of(args(names), 0.0)
            if (truth < THRESHOLD) is not negated:
                if firing_only:
                    continue
                fires = False
            value -= weight * (truth if negated else 1 - truth)
            if fires or value > 0:
                kept.append((fires, value, names))
        return kept


class Plan:
    """The stages of a body, and the terms whose values a finished row holds."""

    def __init__(self, body: Sequence[Literal], given: Sequence[Term], firing_only: bool) -> None:
        self.terms = list(given)
        self.firing_only = firing_only
        self.stages = [Stage(literal, self.terms) for literal in ordered(body, set(given), firing_only)]


def ordered(body: Sequence[Literal], bound: set[Term], firing_only: bool) -> Iterator[Literal]:
    """Tests as soon as they can be made, and narrow joins first.

    The order of joins is part of a value's meaning where a clause does not fire (see docs/rules.md).
    Firing does not depend on it, so there a join on a bound term goes before a cross product.
    """

    def breadth(join: Literal) -> tuple[bool, int, int]:
        is_product = firing_only and bound.isdisjoint(join.atom.terms)
        return is_product, len(join.atom.variables - bound), len(join.atom.terms)

    waiting = list(body)
    while waiting:
        tests = [literal for literal in waiting if literal.atom.variables <= bound]
        joins = [literal for literal in waiting if not literal.negated and not literal.atom.is_comparison]
        if not tests and not joins:
            raise ValueError(f"no positive literal binds the variables of '{waiting[0]}'")
        literal = tests[0] if tests else min(joins, key=breadth)
        bound |= literal.atom.variables
        waiting.remove(literal)
        yield literal


def picker(places: Sequence[int]) -> Callable[[Args], Args]:
    """Picks items as a tuple, which `itemgetter` of fewer than two places would not."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
