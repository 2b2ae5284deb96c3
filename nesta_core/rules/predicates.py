"""The predicates that rules use, and whether components declare them."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from nesta_core.observation import Template
from nesta_core.rules.model import COMPARISONS, Clause, Constraint


def templates_in(rules: Iterable[Clause | Constraint]) -> list[Template]:
    """The predicates that the bodies use, in order of first use."""
    used = (literal.atom.template for rule in rules for literal in rule.body)
    return [template for template in dict.fromkeys(used) if template.verb not in COMPARISONS]


def is_declared(template: Template, declared: Iterable[Template]) -> bool:
    """A `*` in a declared name stands for any text, so that one entry declares a family."""
    return any(arity == template.arity and fnmatchcase(template.verb, name) for name, arity in declared)
