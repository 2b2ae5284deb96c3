"""What well-formed rules must also meet to be played: bound variables, no recursion, and limits of size."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from nesta_core.observation import Template
from nesta_core.rules.grammar import ANONYMOUS
from nesta_core.rules.model import Clause, Constraint, RuleSet
from nesta_core.rules.tokens import RuleError

MAX_LITERALS = 24
MAX_ARGUMENTS = 8
MAX_SEARCHED = 4
"""Variables of a clause that the command does not bind. Matching takes time exponential in them."""
MAX_CONSTRAINT_VARIABLES = 8
MAX_NESTING = 50
"""Derived predicates in a chain, each defined by the next."""


def unplayable(rules: RuleSet) -> Iterator[RuleError]:
    derived = rules.derived
    for clause in rules.clauses:
        yield from _errors(clause, is_action=clause.head.template not in derived)
    for constraint in rules.constraints:
        yield from _errors(constraint, is_action=False)
    yield from _recursion(rules)


def _errors(rule: Clause | Constraint, is_action: bool) -> Iterator[RuleError]:
    head = [rule.head] if isinstance(rule, Clause) else []
    atoms = [*head, *(literal.atom for literal in rule.body)]
    given = head[0].variables if is_action else frozenset()
    searched = {variable for atom in atoms for variable in atom.variables} - given - {ANONYMOUS}
    for what, size, limit in (
        ("literals", len(rule.body), MAX_LITERALS),
        ("arguments to a predicate", max(len(atom.terms) for atom in atoms), MAX_ARGUMENTS),
        ("variables to search", len(searched), MAX_SEARCHED if head else MAX_CONSTRAINT_VARIABLES),
    ):
        if size > limit:
            remedy = "Move a part into a derived predicate."
            yield RuleError(
                rule.line, f"This rule has {size} {what}; the limit is {limit}. {remedy}", "limit"
            )
            return
    binding = [literal.atom for literal in rule.body if not literal.negated]
    if unsafe := searched.difference(*(atom.variables for atom in binding if not atom.is_comparison)):
        names = ", ".join(map(str, sorted(unsafe)))
        why = (
            f" A body uses {head[0].template}, so no command binds its head."
            if head and not is_action
            else ""
        )
        remedy = "Use each in a fact that is not negated, or write _ for 'anything'."
        yield RuleError(
            rule.line, f"Unsafe variable {names}: nothing gives it a value.{why} {remedy}", "unsafe"
        )


def _recursion(rules: RuleSet) -> Iterator[RuleError]:
    order: TopologicalSorter[Template] = TopologicalSorter()
    for clause in rules.clauses:
        order.add(clause.head.template, *(literal.atom.template for literal in clause.body))
    try:
        order.prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        line = next(
            clause.line
            for clause in rules.clauses
            if clause.head.template == cycle[0] and any(lit.atom.template == cycle[1] for lit in clause.body)
        )
        path = " uses ".join(map(str, cycle[:6]))
        yield RuleError(line, f"Recursion: {path}. Define it without using itself.", "recursion")
        return
    for _ in range(MAX_NESTING + 2):  # The facts and the commands are a layer each.
        order.done(*order.get_ready())
    if deeper := order.get_ready():
        line = next(clause.line for clause in rules.clauses if clause.head.template in deeper)
        message = f"Derived predicates are nested past the limit of {MAX_NESTING}. Write some out in full."
        yield RuleError(line, message, "limit")
