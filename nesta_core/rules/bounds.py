"""A Logical Neural Network's lower and upper bounds on truth, in a partial view. See docs/rules.md."""

from typing import NamedTuple

from nesta_core.episodes import Situation
from nesta_core.rules.evaluation import Binding, Tables, clamped, definitions_of
from nesta_core.rules.misses import attempt
from nesta_core.rules.model import Atom, Clause, Literal, RuleSet, compares


class Bounds(NamedTuple):
    lower: float
    upper: float

    def __str__(self) -> str:
        return f"[{self.lower:.2f}, {self.upper:.2f}]"


FALSE = Bounds(0.0, 0.0)
UNKNOWN = Bounds(0.0, 1.0)


class Bounder:
    """Passes bounds upwards, from the facts of one situation to literals and clauses."""

    def __init__(self, rules: RuleSet, situation: Situation) -> None:
        self._rules = rules
        self._tables = Tables(situation.facts, definitions_of(rules))
        commands = situation.observation.commands
        self._in_view = {name for command in commands for name in (command.text, *command.args)}
        self._derived: dict[Atom, Bounds] = {}

    def of_clause(self, clause: Clause, binding: Binding) -> Bounds:
        lower = upper = clause.bias
        for literal in clause.body:
            bounds = self.of_literal(literal, binding)
            lower -= literal.weight * (1 - bounds.lower)
            upper -= literal.weight * (1 - bounds.upper)
        return Bounds(clamped(lower), clamped(upper))

    def of_literal(self, literal: Literal, binding: Binding) -> Bounds:
        lower, upper = self._of_atom(literal.atom.replaced(binding))
        return Bounds(1 - upper, 1 - lower) if literal.negated else Bounds(lower, upper)

    def _of_atom(self, atom: Atom) -> Bounds:
        args = tuple(term for term in atom.terms if isinstance(term, str))
        if atom.variables:
            is_open = atom.is_comparison or atom.template in self._rules.derived
            return UNKNOWN if is_open else self._of_absent(atom)
        if atom.is_comparison:
            truth = float(compares(atom.predicate, *args))
            return Bounds(truth, truth)
        truth = self._tables[atom.template].get(args, 0.0)
        if atom.template not in self._rules.derived:
            return Bounds(truth, truth) if truth else self._of_absent(atom)
        if atom not in self._derived:
            definitions = (
                clause for clause in self._rules.definitions if clause.head.template == atom.template
            )
            attempts = filter(None, (attempt(clause, args, self._tables) for clause in definitions))
            found = [self.of_clause(clause, binding) for clause, binding, _ in attempts] or [FALSE]
            lower, upper = max(bounds.lower for bounds in found), max(bounds.upper for bounds in found)
            # A derived fact's truth is moved to the crisp reading's side of 0.5, and the bounds must hold it.
            self._derived[atom] = Bounds(min(lower, truth), max(upper, truth))
        return self._derived[atom]

    def _of_absent(self, atom: Atom) -> Bounds:
        return FALSE if not atom.terms or atom.terms[0] in self._in_view else UNKNOWN
