"""Features, and the clauses and invented predicates that a body of features is written as."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

from nesta_core.observation import Template
from nesta_core.rules.model import EQUALS, Atom, Clause, Literal, Term, Variable

OWN = (Variable("U"), Variable("V"))
"""The variables of a feature that its command does not bind."""


def variable(number: int) -> Variable:
    return Variable("XYZW"[number] if number < 4 else f"V{number}")


def head_of(template: Template) -> Atom:
    return Atom(template.verb, tuple(map(variable, range(template.arity))))


def has_name(atom: Atom) -> bool:
    """Whether an atom names a thing or a value."""
    return any(isinstance(term, str) for term in atom.terms)


class Feature(NamedTuple):
    """A test of a command: literals that hold for some values of their own variables, or for none."""

    literals: tuple[Literal, ...]
    absent: bool = False

    @property
    def variables(self) -> list[Variable]:
        """Its own variables."""
        return [own for own in OWN if any(own in literal.atom.terms for literal in self.literals)]

    @property
    def unlinked(self) -> int:
        """How many variables it brings in that are joined to no other."""
        met = set(map(variable, range(4)))
        count = 0
        for literal in self.literals:
            count += bool(literal.atom.variables) and met.isdisjoint(literal.atom.variables)
            met |= literal.atom.variables
        return count


Body = tuple[Feature, ...]


def fits(body: Body, max_literals: int, max_variables: int) -> bool:
    """Whether the body, written as a clause, is within the limits."""
    present = [feature for feature in body if not feature.absent]
    literals = len(body) - len(present) + sum(len(feature.literals) for feature in present)
    return literals <= max_literals and sum(len(feature.variables) for feature in present) <= max_variables


def is_about_command(body: Body) -> bool:
    """Whether some fact must hold of the command's first argument."""
    literals = [literal for feature in body if not feature.absent for literal in feature.literals]
    return any(variable(0) in literal.atom.terms and not literal.negated for literal in literals)


class ClauseWriter:
    """Writes bodies as clauses. A feature that must be absent becomes an invented predicate, negated."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._invented: dict[tuple[Literal, ...], Clause] = {}

    @property
    def definitions(self) -> list[Clause]:
        return list(self._invented.values())

    def clause(self, template: Template, body: Body) -> Clause:
        fresh = map(variable, count(template.arity))
        literals: list[Literal] = []
        for feature in body:
            if feature.absent:
                literals.append(Literal(self._invent(feature), negated=True))
            else:
                renamed: dict[Term, Term] = {own: next(fresh) for own in feature.variables}
                literals += [literal.replaced(renamed) for literal in feature.literals]
        literals.sort(key=lambda literal: literal.negated)
        return _with_names_in_place(Clause(head_of(template), tuple(literals)))

    def _invent(self, feature: Feature) -> Atom:
        shared = sorted(_variables([literal.atom for literal in feature.literals]) - set(OWN))
        renamed: dict[Term, Term] = {old: variable(n) for n, old in enumerate([*shared, *feature.variables])}
        body = tuple(literal.replaced(renamed) for literal in feature.literals)
        key = (Literal(Atom("", tuple(map(renamed.__getitem__, shared)))), *body)
        if key not in self._invented:
            head = key[0].atom._replace(predicate=self._name(feature))
            self._invented[key] = Clause(head, body)
        return Atom(self._invented[key].head.predicate, tuple(shared))

    def _name(self, feature: Feature) -> str:
        words = [
            f"un{literal.atom.predicate}" if literal.negated else literal.atom.predicate
            for literal in feature.literals
            if not literal.atom.is_comparison
        ]
        name = stem = "_".join(["some", *words])
        for number in count(2):
            if name not in self._taken:
                break
            name = f"{stem}_{number}"
        self._taken.add(name)
        return name


def _variables(atoms: Sequence[Atom]) -> set[Variable]:
    return {term for atom in atoms for term in atom.variables}


def _with_names_in_place(clause: Clause) -> Clause:
    """`cook(X,Y) :- Y = "oven"` as `cook(X,"oven")`."""
    tests = [
        literal
        for literal in clause.body
        if literal.atom.predicate == EQUALS and not literal.negated and isinstance(literal.atom.terms[1], str)
    ]
    names = {test.atom.terms[0]: test.atom.terms[1] for test in tests}
    body = tuple(literal.replaced(names) for literal in clause.body if literal not in tests)
    return Clause(clause.head.replaced(names), body)
