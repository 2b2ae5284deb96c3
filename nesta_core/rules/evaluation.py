"""How true a clause is of a command. docs/rules.md states the meaning in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from nesta_core.errors import NestaError
from nesta_core.facts import THRESHOLD, Args, Facts, Table
from nesta_core.observation import Command, Template
from nesta_core.rules.joins import MAX_MATCHES, Plan, Row, picker
from nesta_core.rules.model import ANY_COMMAND, Clause, Literal, RuleSet, Term, compares
from nesta_core.rules.predicates import templates_in

Binding = dict[Term, str]
"""The value of each term. A name is its own value."""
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


def clamped(value: float) -> float:
    """A value within [0, 1]. Rounding keeps the order of subtraction from breaking ties."""
    return 1.0 if value >= 1 else round(value, 9) if value > 0 else 0.0


def literal_truth(literal: Literal, binding: Binding, facts: Facts) -> tuple[bool, float]:
    """Whether a bound literal holds in the crisp reading, and its graded truth."""
    atom = literal.atom
    args = [binding[term] for term in atom.terms]
    truth = (
        float(compares(atom.predicate, *args)) if atom.is_comparison else facts.truth(atom.predicate, *args)
    )
    return (truth < THRESHOLD, 1 - truth) if literal.negated else (truth >= THRESHOLD, truth)


class Tables(dict[Template, Table]):
    """The facts of one situation by predicate. A derived predicate is worked out when first asked for."""

    __slots__ = ("_definitions", "_given")

    def __init__(self, facts: Facts, definitions: Mapping[Template, Definition] | None = None) -> None:
        self._given = facts.tables
        self._definitions = definitions or {}

    def __missing__(self, template: Template) -> Table:
        table = self._given.get(template[0], _EMPTY)
        if template in self._definitions:
            table = self._definitions[template].added_to(table, self)
        self[template] = table
        return table


class Matcher:
    """A clause, prepared for matching."""

    def __init__(self, clause: Clause, head_is_bound: bool = True, command_is_verb: bool = False) -> None:
        self.clause = clause
        self._takes_text = clause.head.template == ANY_COMMAND and not command_is_verb
        self._names = tuple(sorted(clause.names))
        head = clause.head.terms if head_is_bound else ()
        self._given: list[Term] = [*self._names, *head]
        # A name in the head, or a variable that stands there twice, is a test of equality.
        first = [self._given.index(term) for term in head]
        self._equal = [(a, b) for b, a in enumerate(first, start=len(self._names)) if a != b]
        self._graded = Plan(clause.body, self._given, firing_only=False)

    @cached_property
    def _crisp(self) -> Plan:
        return Plan(self.clause.body, self._given, firing_only=True)

    @cached_property
    def text(self) -> str:
        return str(self.clause)

    def match(self, command: Command, facts: Facts | Tables) -> Match | None:
        """The best match of a command of the head's template, or None if the clause says nothing for it."""
        return next((match for _, match in self.match_all([command], facts)), None)

    def match_all(
        self, commands: Sequence[Command], facts: Facts | Tables, firing_only: bool = False
    ) -> list[tuple[Command, Match]]:
        """The best match of each command that has one, all found in one pass."""
        plan = self._crisp if firing_only else self._graded
        tables = facts if isinstance(facts, Tables) else Tables(facts)
        return [(command, _match(row, plan)) for command, row in self._best_rows(commands, tables, plan)]

    def firing(self, commands: Sequence[Command], tables: Tables) -> list[tuple[Command, Row]]:
        """Like `match_all` for the commands that it fires for, without the cost of making each `Match`."""
        return self._best_rows(commands, tables, self._crisp)

    def firing_match(self, row: Row) -> Match:
        return _match(row, self._crisp)

    def matches(self, facts: Facts | Tables) -> Iterator[Match]:
        """Where the head is not bound: every binding under which the clause fires or has some value."""
        tables = facts if isinstance(facts, Tables) else Tables(facts)
        return (_match(row, self._graded) for row in self._rows([self._names], tables, self._graded))

    def conclusions(self, tables: Tables) -> Iterator[tuple[Args, float]]:
        """Where the head is not bound: its arguments, with a value on the crisp reading's side of 0.5."""
        head = picker([self._graded.terms.index(term) for term in self.clause.head.terms])
        for fires, value, names in self._rows([self._names], tables, self._graded):
            truth = clamped(value)
            yield head(names), max(truth, THRESHOLD) if fires else min(truth, THRESHOLD - 1e-9)

    def _best_rows(
        self, commands: Sequence[Command], tables: Tables, plan: Plan
    ) -> list[tuple[Command, Row]]:
        names = self._names
        if self._takes_text:
            starts = [(*names, command.text) for command in commands]
        else:
            starts = [names + command.args for command in commands]
        fitting = [s for s in starts if all(s[a] == s[b] for a, b in self._equal)] if self._equal else starts
        if not (rows := self._rows(fitting, tables, plan)):
            return []
        width = len(self._given)
        best: dict[Args, Row] = {}
        for row in rows:
            start = row[2][:width]
            if start not in best or row[:2] > best[start][:2]:
                best[start] = row
        return [
            (command, best[start]) for command, start in zip(commands, starts, strict=True) if start in best
        ]

    def _rows(self, starts: Iterable[Args], tables: Tables, plan: Plan) -> list[Row]:
        bias = self.clause.bias
        rows = [(True, bias, names) for names in starts]
        try:
            for stage in plan.stages:
                if not rows:
                    break
                rows = stage.apply(rows, tables[stage.template], plan.firing_only)
        except OverflowError:
            raise NestaError(
                f"The clause '{self.clause}' (line {self.clause.line}) matches in more than "
                f"{MAX_MATCHES:,} ways. Join its facts through shared variables."
            ) from None
        return rows


def _match(row: Row, plan: Plan) -> Match:
    fires, value, names = row
    return Match(fires, clamped(value), dict(zip(plan.terms, names, strict=True)))


def matcher(clause: Clause, head_is_bound: bool = True, command_is_verb: bool = False) -> Matcher:
    """A shared `Matcher`, as preparing one costs more than using it."""
    return _matcher(clause, clause.line, head_is_bound, command_is_verb)


# Errors name a clause's line, which equality ignores, so lines are part of these caches' keys.
@lru_cache(maxsize=4096)
def _matcher(clause: Clause, line: int, head_is_bound: bool, command_is_verb: bool) -> Matcher:
    return Matcher(clause, head_is_bound, command_is_verb)


class Definition:
    """The clauses of one derived predicate. Its table is kept until a table that it reads changes."""

    def __init__(self, clauses: Sequence[Clause]) -> None:
        self._matchers = [matcher(clause, head_is_bound=False) for clause in clauses]
        self._reads = templates_in(clauses)
        self._last: tuple[list[Table], Table] = ([], _EMPTY)

    def added_to(self, given: Table, tables: Tables) -> Table:
        inputs = [given, *[tables[template] for template in self._reads]]
        last_inputs, table = self._last
        if inputs != last_inputs:
            table = dict(given)
            for clause in self._matchers:
                for args, truth in clause.conclusions(tables):
                    if truth > table.get(args, 0.0):
                        table[args] = truth
        self._last = inputs, table
        return table


def definitions_of(rules: RuleSet) -> Mapping[Template, Definition]:
    return _definitions(rules.definitions, tuple(clause.line for clause in rules.definitions))


@lru_cache(maxsize=64)
def _definitions(clauses: tuple[Clause, ...], lines: tuple[int, ...]) -> Mapping[Template, Definition]:
    grouped: dict[Template, list[Clause]] = {}
    for clause in clauses:
        grouped.setdefault(clause.head.template, []).append(clause)
    return {template: Definition(group) for template, group in grouped.items()}


def with_derived(rules: RuleSet, facts: Facts) -> Facts:
    """The facts, and those that the rule set's derived predicates add."""
    definitions = definitions_of(rules)
    tables = Tables(facts, definitions)
    for template in definitions:
        if table := tables[template]:
            facts |= Facts.from_tables({template.verb: table})
    return facts
