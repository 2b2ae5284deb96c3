"""The predicates that rules use, and whether components declare them."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from nesta_core.observation import Template
from nesta_core.rules.model import COMPARISONS, Clause, Constraint, RuleSet


def templates_in(rules: Iterable[Clause | Constraint]) -> list[Template]:
    """The predicates that the bodies use, in order of first use."""
    used = (literal.atom.template for rule in rules for literal in rule.body)
    return [template for template in dict.fromkeys(used) if template.verb not in COMPARISONS]


def definitions_for(users: Iterable[Clause | Constraint], rules: RuleSet) -> list[int]:
    """The indices of the clauses that define what some rules use, directly or through one another."""
    indices: list[int] = []
    reached: set[Template] = set()
    while new := rules.derived.intersection(templates_in(users)) - reached:
        reached |= new
        added = [index for index, clause in enumerate(rules.clauses) if clause.head.template in new]
        indices += added
        users = [rules.clauses[index] for index in added]
    return indices


def is_declared(template: Template, declared: Iterable[Template]) -> bool:
    """A `*` in a declared name stands for any text, so that one entry declares a family."""
    return any(arity == template.arity and fnmatchcase(template.verb, name) for name, arity in declared)
