"""The fact sets that a proof searches: the input of worlds.lp, with as few things as the question needs."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from nesta_core.observation import Template
from nesta_core.rules.model import LESS, LESS_EQUAL, Clause, Constraint, Literal, sort_key
from nesta_core.rules.predicates import definitions_for, templates_in
from nesta_core.wording import counted
from nesta_plugins.checkers.translation import Translation, as_tuple, names_in, variables_of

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
    truncated: bool
    """Whether derived predicates have more variables than things were added for."""

    @property
    def scope(self) -> str:
        bound = f"up to {counted(self.things, 'thing')}"
        return f"any set of facts ({bound} suffice)" if self.complete else f"any set of facts about {bound}"


class Worlds:
    def __init__(self, translation: Translation, supplied: Collection[Template]) -> None:
        self._translation = translation
        self._supplied = supplied
        self._rules = translation.rules
        self._clauses = translation.rules.clauses

    def rivals(self, index: int) -> list[int]:
        """A clause, and those that could make it needless: of the same command, and of no lower priority."""
        clause = self._clauses[index]
        if clause.head.template in self._rules.derived:
            return [index]
        return [
            number
            for number, other in enumerate(self._clauses)
            if other.priority >= clause.priority and other.head.template == clause.head.template
        ]

    def of_clause(self, index: int) -> World:
        """Enough to fire a clause, and to keep its rivals from firing."""
        clause, rivals = self._clauses[index], self.rivals(index)
        # A rival's other names can only help it to fire.
        literals = (literal for rival in rivals for literal in self._clauses[rival].body)
        names = clause.names.union(*(literal.atom.names for literal in literals if _can_deny(literal)))
        return self._world(rivals, [], names, len(clause.head.variables) + _searched(clause))

    def of_property(self, constraint: Constraint, command: Template) -> World:
        """Enough for any clause that can play a command to break a property."""
        rules = self._rules
        players = {
            index: clause
            for index, clause in enumerate(self._clauses)
            if (head := clause.head.template) not in rules.derived
            and (head == command or rules.is_any_command(head) or rules.is_any_command(command))
        }
        needs = [
            _searched(clause) + (len(clause.head.terms) if clause.head.template != command else 0)
            for clause in players.values()
        ]
        unnamed = len(variables_of(constraint.body)) + max(needs, default=0)
        world = self._world(list(players), [constraint], names_in([constraint, *players.values()]), unnamed)
        return world._replace(program=[*world.program, self._every("candidate", command)])

    def _world(
        self, indices: list[int], asked: Sequence[Constraint], names: frozenset[str], unnamed: int
    ) -> World:
        translation, derived = self._translation, self._rules.derived
        clauses = [self._clauses[index] for index in indices]
        defining = definitions_for([*clauses, *asked], self._rules)
        definitions = [self._clauses[index] for index in defining]
        # An unnamed thing can stand in for one that the file merely adds a supplied kind of fact about.
        names |= names_in(d for d in definitions if d.body or d.head.template not in self._supplied)
        spare = sum(map(_searched, definitions))
        unnamed = max(1, unnamed + min(spare, MAX_SPARE_THINGS))
        rules: list[Clause | Constraint] = [*clauses, *definitions, *asked]
        commands = dict.fromkeys(clause.head.template for clause in clauses)
        program = [
            f"thing(-{unnamed}..-1).",
            *(f"thing({translation.names[name]})." for name in sorted(names)),
            *(
                self._every("possible", t)
                for t in templates_in(rules)
                if t not in derived or t in self._supplied
            ),
            *(self._every("candidate", head) for head in commands if head not in derived),
            *self._order(names, rules),
            *map(translation.clause, [*indices, *defining]),
        ]
        return World(program, unnamed + len(names), complete=not spare, truncated=spare > MAX_SPARE_THINGS)

    def _order(self, names: Iterable[str], rules: Iterable[Clause | Constraint]) -> list[str]:
        if not any(literal.atom.predicate in (LESS, LESS_EQUAL) for rule in rules for literal in rule.body):
            return []
        things = [self._translation.names[name] for name in sorted(names, key=sort_key)]
        return ["ordered.", *(f"named_less({low},{high})." for low, high in pairwise(things))]

    def _every(self, relation: str, template: Template) -> str:
        places = [f"T{place}" for place in range(template.arity)]
        things = ", ".join(f"thing({place})" for place in places) or "#true"
        return f"{relation}({self._translation.templates[template]},{as_tuple(places)}) :- {things}."


def _can_deny(literal: Literal) -> bool:
    return literal.negated or literal.atom.predicate in (LESS, LESS_EQUAL)


def _searched(clause: Clause) -> int:
    return len(set(variables_of(clause.body)) - clause.head.variables)
