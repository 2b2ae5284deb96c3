"""How true a clause is of a command. docs/rules.md states the meaning in words."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from graphlib import TopologicalSorter
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from nesta_core.errors import NestaError
from nesta_core.facts import THRESHOLD, Args, Facts, Table
from nesta_core.observation import Command
from nesta_core.rules.model import ANY_COMMAND, COMPARISONS, Clause, Literal, RuleSet, Term, compares

Binding = dict[Term, str]
"""The value of each term. A name is its own value."""

MAX_MATCHES = 100_000
_EMPTY: Table = {}


class Match(NamedTuple):
    """A clause under one binding of its variables."""

    fires: bool
    """Whether every literal holds in the crisp reading."""
    value: float
    """The weighted Łukasiewicz conjunction of the literals, in [0, 1]."""
    binding: Binding

    @property
    def strength(self) -> tuple[bool, float]:
        return self.fires, self.value


def literal_truth(literal: Literal, binding: Binding, facts: Facts) -> tuple[bool, float]:
    """Whether a bound literal holds in the crisp reading, and its graded truth."""
    predicate, terms = literal.atom
    args = tuple([binding[term] for term in terms])
    truth = float(compares(predicate, *args)) if predicate in COMPARISONS else facts.truth(predicate, *args)
    return _read(truth, literal.negated)


def _read(truth: float, negated: bool) -> tuple[bool, float]:
    return (truth < THRESHOLD, 1 - truth) if negated else (truth >= THRESHOLD, truth)


_Row = tuple[bool, float, Args]
"""A match in the making: whether it fires, its value, and the value of each term met so far."""


class _Stage:
    """One literal of a plan. It adds the values of the terms that it meets first, and tests itself."""

    def __init__(self, literal: Literal, met: list[Term]) -> None:
        terms = literal.atom.terms
        known = [place for place, term in enumerate(terms) if term in met]
        new = [term for term in dict.fromkeys(terms) if term not in met]
        self._key_of_row = _picker([met.index(terms[place]) for place in known])
        self._key_of_fact = _picker(known)
        self._new_values = _picker([terms.index(term) for term in new]) if new else None
        met += new
        self._args = _picker([met.index(term) for term in terms])
        self._literal = literal
        self._indexed: tuple[Table, dict[Args, dict[Args, None]]] = (_EMPTY, {})

    def apply(self, rows: list[_Row], facts: Facts) -> list[_Row]:
        (predicate, _), negated, weight = self._literal
        table = facts.tables.get(predicate, _EMPTY)
        if self._new_values:
            index, key = self._index(table, self._new_values), self._key_of_row
            joined = ((f, v, names + new) for f, v, names in rows for new in index.get(key(names), ()))
            if len(rows := list(islice(joined, MAX_MATCHES + 1))) > MAX_MATCHES:
                raise OverflowError
        if predicate in COMPARISONS:
            table = {args: 1.0 for _, _, names in rows if compares(predicate, *(args := self._args(names)))}
        kept = []
        for fires, value, names in rows:
            holds, truth = _read(table.get(self._args(names), 0.0), negated)
            value -= weight * (1 - truth)
            if value > 0 or (fires and holds):
                kept.append((fires and holds, value, names))
        return kept

    def _index(self, table: Table, new_values: Callable[[Args], Args]) -> dict[Args, dict[Args, None]]:
        # Successive situations mostly share their tables, so the last index usually serves again.
        if self._indexed[0] is not table:
            index: dict[Args, dict[Args, None]] = {}
            for args in table:
                if len(args) == len(self._literal.atom.terms):
                    index.setdefault(self._key_of_fact(args), {})[new_values(args)] = None
            self._indexed = (table, index)
        return self._indexed[1]


class Matcher:
    """A clause, prepared for matching: its literals are ordered so that joins stay small."""

    def __init__(self, clause: Clause, head_is_bound: bool = True, command_is_verb: bool = False) -> None:
        self._takes_text = clause.head.template == ANY_COMMAND and not command_is_verb
        self.clause = clause
        self._names = tuple(sorted(clause.names))
        head = clause.head.terms if head_is_bound else ()
        self._terms: list[Term] = [*self._names, *head]
        # A name in the head, or a variable that stands there twice, is a test of equality.
        first = [self._terms.index(term) for term in head]
        self._equal = [(a, b) for b, a in enumerate(first, start=len(self._names)) if a != b]
        self._stages = [_Stage(literal, self._terms) for literal in _plan(clause.body, set(self._terms))]

    def match(self, command: Command, facts: Facts) -> Match | None:
        """The best match of a command of the head's template, or None if the clause says nothing for it."""
        return next((match for _, match in self.match_all([command], facts)), None)

    def match_all(self, commands: Sequence[Command], facts: Facts) -> list[tuple[Command, Match]]:
        """The best match of each command that has one, all found in one pass."""
        starts = [
            self._names + ((command.text,) if self._takes_text else command.args) for command in commands
        ]
        fitting = (
            [names for names in starts if all(names[a] == names[b] for a, b in self._equal)]
            if self._equal
            else starts
        )
        width = len(self._names) + len(self.clause.head.terms)
        best: dict[Args, _Row] = {}
        for row in self._rows(fitting, facts):
            start = row[2][:width]
            if start not in best or row[:2] > best[start][:2]:
                best[start] = row
        return [
            (c, self._match(best[start])) for c, start in zip(commands, starts, strict=True) if start in best
        ]

    def matches(self, facts: Facts) -> Iterator[Match]:
        """Where the head is not bound: every binding under which the clause fires or has some value."""
        return map(self._match, self._rows([self._names], facts))

    def _rows(self, starts: list[Args], facts: Facts) -> list[_Row]:
        rows = [(True, self.clause.bias, names) for names in starts]
        try:
            for stage in self._stages:
                rows = rows and stage.apply(rows, facts)
        except OverflowError:
            raise NestaError(
                f"The clause '{self.clause}' (line {self.clause.line}) matches in more than "
                f"{MAX_MATCHES:,} ways. Join its facts through shared variables."
            ) from None
        return rows

    def _match(self, row: _Row) -> Match:
        fires, value, names = row
        # Rounding keeps the order of subtraction from breaking ties.
        return Match(fires, round(min(1.0, max(0.0, value)), 9), dict(zip(self._terms, names, strict=True)))


@lru_cache(maxsize=4096)
def matcher(clause: Clause, head_is_bound: bool = True) -> Matcher:
    return Matcher(clause, head_is_bound)


def with_derived(rules: RuleSet, facts: Facts) -> Facts:
    """The facts, and those that the rule set's derived predicates add."""
    defining = rules.definitions
    order: TopologicalSorter[tuple[str, int]] = TopologicalSorter()
    for clause in defining:
        order.add(clause.head.template, *(literal.atom.template for literal in clause.body))
    for template in order.static_order():
        table: dict[Args, float] = {}
        for clause in defining:
            if clause.head.template == template:
                for match in matcher(clause, head_is_bound=False).matches(facts):
                    args = tuple(match.binding[term] for term in clause.head.terms)
                    table[args] = max(table.get(args, 0.0), _as_truth(match))
        if table:
            facts |= Facts.from_tables({template[0]: table})
    return facts


def _as_truth(match: Match) -> float:
    """A derived fact's truth is its clause's value, held on the crisp reading's side of the threshold."""
    return max(match.value, THRESHOLD) if match.fires else min(match.value, THRESHOLD - 1e-9)


def _plan(body: Sequence[Literal], bound: set[Term]) -> Iterator[Literal]:
    """Literals in the order of evaluation: tests as soon as they can be made, and narrow joins first."""
    waiting = list(body)
    while waiting:
        tests = [literal for literal in waiting if literal.atom.variables <= bound]
        joins = [literal for literal in waiting if not literal.negated and not literal.atom.is_comparison]
        if not tests and not joins:
            raise ValueError(f"no positive literal binds the variables of '{waiting[0]}'")
        literal = tests[0] if tests else min(joins, key=lambda join: _breadth(join, bound))
        bound |= literal.atom.variables
        waiting.remove(literal)
        yield literal


def _breadth(join: Literal, bound: set[Term]) -> tuple[int, int]:
    return len(join.atom.variables - bound), len(join.atom.terms)


def _picker(places: list[int]) -> Callable[[Args], Args]:
    """Picks items as a tuple, which `itemgetter` of fewer than two places would not."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))
