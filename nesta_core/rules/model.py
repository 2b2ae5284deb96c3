"""The types of the rule language."""

import operator
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, NamedTuple
from typing import Literal as OneOf

from nesta_core.observation import Command, Template

EQUALS = "="
"""The predicate of `X = Y`. Negated, it is `X != Y`."""
LESS = "<"
"""The predicate of `X < Y`. Negated, it is `X >= Y`."""
LESS_EQUAL = "<="
"""The predicate of `X <= Y`. Negated, it is `X > Y`."""
COMPARISONS = {EQUALS: operator.eq, LESS: operator.lt, LESS_EQUAL: operator.le}
NEGATED_SIGNS = {EQUALS: "!=", LESS: ">=", LESS_EQUAL: ">"}
ANY_COMMAND = Template("command", 1)
"""The head that fits every admissible command. Its argument is the command's text."""
ChoiceRule = OneOf["greedy", "tabu", "sample"]
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,99}")
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})


class Variable(NamedTuple):
    name: str

    def __str__(self) -> str:
        return self.name


Term = Variable | str
"""A variable, or the name of a thing."""


def is_number(name: str) -> bool:
    """Whether a name is a whole number as clingo prints one: `12` and `-3`, but not `007` or `1.5`."""
    return _WHOLE_NUMBER.fullmatch(name) is not None


@lru_cache(maxsize=1 << 16)
def sort_key(name: str) -> tuple[int, int | str]:
    """clingo's order: whole numbers by value, then all other names by code point."""
    return (0, int(name)) if is_number(name) else (1, name)


def compares(predicate: str, left: str, right: str) -> bool:
    """Whether the comparison `EQUALS`, `LESS` or `LESS_EQUAL` holds of two names."""
    return bool(COMPARISONS[predicate](sort_key(left), sort_key(right)))


def quote(term: Term) -> str:
    """A term in clingo's syntax. A name is a number or a plain string, whatever it holds."""
    if isinstance(term, Variable):
        return term.name
    return term if is_number(term) else f'"{term.translate(_ESCAPES)}"'


class Atom(NamedTuple):
    predicate: str
    terms: tuple[Term, ...] = ()

    @property
    def template(self) -> Template:
        return Template(self.predicate, len(self.terms))

    @property
    def variables(self) -> frozenset[Variable]:
        return frozenset(term for term in self.terms if isinstance(term, Variable))

    @property
    def names(self) -> frozenset[str]:
        return frozenset(term for term in self.terms if isinstance(term, str))

    @property
    def is_comparison(self) -> bool:
        return self.predicate in COMPARISONS

    def replaced(self, substitutes: Mapping[Term, Term]) -> Atom:
        return Atom(self.predicate, tuple(substitutes.get(term, term) for term in self.terms))

    def __str__(self) -> str:
        return f"{self.predicate}({','.join(map(quote, self.terms))})" if self.terms else self.predicate


class Literal(NamedTuple):
    atom: Atom
    negated: bool = False
    weight: float = 1.0

    def replaced(self, substitutes: Mapping[Term, Term]) -> Literal:
        return self._replace(atom=self.atom.replaced(substitutes))

    def __str__(self) -> str:
        if self.atom.is_comparison:
            sign = NEGATED_SIGNS[self.atom.predicate] if self.negated else self.atom.predicate
            return f" {sign} ".join(map(quote, self.atom.terms))
        return f"not {self.atom}" if self.negated else str(self.atom)


@dataclass(frozen=True, slots=True)
class Clause:
    """`head :- body.` The head is a command, or a derived predicate if some body uses it."""

    head: Atom
    body: tuple[Literal, ...] = ()
    priority: int = 0
    """Among clauses that fire, the highest wins."""
    bias: float = 1.0
    line: int = field(default=0, compare=False)
    """Where it stands in its file, or 0."""

    @property
    def names(self) -> frozenset[str]:
        """The things that it names."""
        return self.head.names.union(*(literal.atom.names for literal in self.body))

    @property
    def is_weighted(self) -> bool:
        """Whether its bias or any weight is other than 1."""
        return {self.bias, *(literal.weight for literal in self.body)} != {1}

    def __str__(self) -> str:
        return f"{self.head} :- {', '.join(map(str, self.body))}." if self.body else f"{self.head}."


@dataclass(frozen=True, slots=True)
class Constraint:
    """`:- body.` A property for the checker: the body must never hold. It does not change play."""

    body: tuple[Literal, ...]
    line: int = field(default=0, compare=False)

    @property
    def names(self) -> frozenset[str]:
        return frozenset(name for literal in self.body for name in literal.atom.names)

    def __str__(self) -> str:
        return f":- {', '.join(map(str, self.body))}."


@dataclass(frozen=True)
class RuleSet:
    """The whole of a symbolic policy, as a rule file holds it."""

    clauses: tuple[Clause, ...] = ()
    constraints: tuple[Constraint, ...] = ()
    choice: ChoiceRule = "greedy"
    pruned: frozenset[Template] = frozenset()
    """Templates that are not played unless a clause asks for them."""
    components: Mapping[str, str] = field(default_factory=dict)
    """The `parser`, `extractor`, `knowledge` (names with commas between) and `memory` that give the facts."""
    predicates: frozenset[Template] = frozenset()
    """Facts that training met and no component declares, so that a checker does not take them for slips."""
    fitted: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """What each knowledge source took from training."""
    command_is_verb: bool = False
    """Whether the head `command/1` is a game's verb like any other, as in a file of format 1."""
    commands: frozenset[Template] = frozenset()
    """Commands that training met, so that a checker does not take them for slips where games lack them."""
    lines: Mapping[str, int] = field(default_factory=dict, compare=False)
    """Where each annotation of the header first stands in its file, as in `pruned` or `fitted NAME`."""

    def is_any_command(self, template: Template) -> bool:
        return template == ANY_COMMAND and not self.command_is_verb

    def arguments(self, template: Template, command: Command) -> tuple[str, ...] | None:
        """What a command gives to the terms of a head, or None if the head does not fit it."""
        if self.is_any_command(template):
            return (command.text,)
        return command.args if command.template == template else None

    @cached_property
    def derived(self) -> frozenset[Template]:
        """The predicates that clauses define for other clauses to use."""
        used = {literal.atom.template for clause in self.clauses for literal in clause.body}
        return frozenset(clause.head.template for clause in self.clauses) & used

    @cached_property
    def definitions(self) -> tuple[Clause, ...]:
        """The clauses of the derived predicates."""
        return tuple(clause for clause in self.clauses if clause.head.template in self.derived)

    @property
    def by_priority(self) -> list[Clause]:
        """Every clause, the highest priority first."""
        return sorted(self.clauses, key=lambda clause: -clause.priority)

    @property
    def levels(self) -> list[list[Clause]]:
        """The clauses for commands, grouped by priority, the highest first."""
        derived = self.derived
        actions = (clause for clause in self.by_priority if clause.head.template not in derived)
        return [list(level) for _, level in groupby(actions, lambda clause: clause.priority)]
