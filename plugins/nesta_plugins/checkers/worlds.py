"""The fact sets that a proof searches: the input of worlds.lp, with as few things as the question needs."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from nesta_core.observation import Template
from nesta_core.rules.model import LESS, LESS_EQUAL, Clause, Constraint, Literal, sort_key
from nesta_core.rules.predicates import templates_in
from nesta_core.wording import counted
from nesta_plugins.checkers.translation import Translation, as_tuple, variables_of

MAX_SPARE_THINGS = 4
"""The most things that are added for the variables of derived predicates' bodies."""


class World(NamedTuple):
    program: list[str]
    things: int
    complete: bool
    """Whether what holds over these things holds over any number.

    A situation cut down to the things that one clause fires on still fires it, and fires no new clause,
    unless a derived predicate searches for things of its own.
    """

    @property
    def scope(self) -> str:
        bound = f"up to {counted(self.things, 'thing')}"
        return f"any set of facts ({bound} suffice)" if self.complete else f"any set of facts about {bound}"


class Worlds:
    def __init__(self, translation: Translation, supplied: Collection[Template]) -> None:
        self._translation = translation
        self._supplied = supplied
        self._clauses = translation.rules.clauses
        self._by_head: dict[Template, list[int]] = {}
        for index, clause in enumerate(self._clauses):
            self._by_head.setdefault(clause.head.template, []).append(index)

    def of_clause(self, clause: Clause) -> World:
        """Enough to fire a clause, and to keep any other of its head from firing."""
        rivals = self._headed(clause.head.template)
        # A rival's other names can only help it to fire.
        denied = _names_in(literal for rival in rivals for literal in rival.body if _can_deny(literal))
        unnamed = len(clause.head.variables) + _searched(clause)
        return self._world([clause.head.template], [], clause.names | denied, unnamed)

    def of_property(self, constraint: Constraint, command: Template) -> World:
        """Enough for any clause of a command to break a property."""
        rules = self._translation.rules
        actions = [head for head in self._by_head if head not in self._translation.derived]
        fitting = [h for h in actions if rules.is_any_command(h) or rules.is_any_command(command)]
        heads = list(dict.fromkeys([command, *fitting]))
        rivals = [rival for head in heads for rival in self._headed(head)]
        names = _names_in(constraint.body).union(*(rival.names for rival in rivals))
        unnamed = len(variables_of(constraint.body)) + max(map(_searched, rivals), default=0)
        unnamed += max((head.arity for head in heads[1:]), default=0)
        return self._world(heads, [constraint], names, unnamed)

    def _world(
        self, heads: list[Template], asked: Sequence[Constraint], names: frozenset[str], unnamed: int
    ) -> World:
        translation, derived = self._translation, self._translation.derived
        reached = [*heads, *(template for template in templates_in(asked) if template in derived)]
        for template in reached:  # It grows as it is read.
            used = templates_in(self._headed(template))
            reached += [other for other in used if other in derived and other not in reached]
        # An unnamed thing can stand in for one that the file merely adds a supplied kind of fact about.
        definitions = [
            clause
            for template in reached[len(heads) :]
            for clause in self._headed(template)
            if clause.body or template not in self._supplied
        ]
        names = names.union(*(clause.names for clause in definitions))
        spare = sum(map(_searched, definitions))
        unnamed = max(1, unnamed + min(spare, MAX_SPARE_THINGS))
        indices = [index for template in reached for index in self._by_head.get(template, ())]
        rules: list[Clause | Constraint] = [*(self._clauses[index] for index in indices), *asked]
        used = templates_in(rules)
        program = [
            f"thing(-{unnamed}..-1).",
            *(f"thing({translation.names[name]})." for name in sorted(names)),
            *(self._every("possible", t) for t in used if t not in derived or t in self._supplied),
            *(self._every("candidate", head) for head in heads if head not in derived),
            *self._order(names, rules),
            *map(translation.clause, indices),
        ]
        return World(program, unnamed + len(names), complete=not spare)

    def _order(self, names: Iterable[str], rules: Iterable[Clause | Constraint]) -> list[str]:
        if not any(literal.atom.predicate in (LESS, LESS_EQUAL) for rule in rules for literal in rule.body):
            return []
        things = [self._translation.names[name] for name in sorted(names, key=sort_key)]
        return ["ordered.", *(f"named_less({low},{high})." for low, high in pairwise(things))]

    def _headed(self, template: Template) -> list[Clause]:
        return [self._clauses[index] for index in self._by_head.get(template, ())]

    def _every(self, relation: str, template: Template) -> str:
        places = [f"T{place}" for place in range(template.arity)]
        things = ", ".join(f"thing({place})" for place in places) or "#true"
        return f"{relation}({self._translation.templates[template]},{as_tuple(places)}) :- {things}."


def _can_deny(literal: Literal) -> bool:
    return literal.negated or literal.atom.predicate in (LESS, LESS_EQUAL)


def _searched(clause: Clause) -> int:
    return len(set(variables_of(clause.body)) - clause.head.variables)


def _names_in(body: Iterable[Literal]) -> frozenset[str]:
    return frozenset(term for literal in body for term in literal.atom.terms if isinstance(term, str))
