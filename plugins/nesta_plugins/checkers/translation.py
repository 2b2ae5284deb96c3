"""Rules as the encodings take them. Every name and predicate becomes a number, so none can become code."""

from collections.abc import Collection, Iterable, Sequence

from nesta_core.facts import Args
from nesta_core.observation import Command, Template
from nesta_core.rules.grammar import ANONYMOUS
from nesta_core.rules.model import (
    ANY_COMMAND,
    EQUALS,
    LESS,
    Atom,
    Clause,
    Constraint,
    Literal,
    RuleSet,
    Term,
    Variable,
    sort_key,
)


class Numbering[Key](dict[Key, int]):
    """Numbers its keys from 0, as they are first looked up."""

    def __init__(self, first: Iterable[Key] = ()) -> None:
        self.key_of = list(first)
        self.update((key, number) for number, key in enumerate(self.key_of))

    def __missing__(self, key: Key) -> int:
        number = self[key] = len(self)
        self.key_of.append(key)
        return number


def as_tuple(parts: Iterable[object]) -> str:
    return f"({''.join([f'{part},' for part in parts])})"


def names_in(rules: Iterable[Clause | Constraint]) -> frozenset[str]:
    return frozenset(name for rule in rules for name in rule.names)


def variables_of(body: Iterable[Literal]) -> list[Variable]:
    return sorted({variable for literal in body for variable in literal.atom.variables} - {ANONYMOUS})


class Translation:
    """A rule set's clauses and properties, each known by its index. `S` is the situation."""

    def __init__(
        self, rules: RuleSet, commands: Collection[Template], names: Iterable[str] | None = None
    ) -> None:
        """Given all `names`, it numbers them in order. Otherwise the encoding must define `less/2`."""
        self.rules = rules
        self.commands = commands
        """The templates that a property uses for what is played."""
        self.derived = rules.derived
        self.names = Numbering(sorted(names or (), key=sort_key))
        self._in_order = names is not None
        self.templates: Numbering[Template] = Numbering()
        self._variables: Numbering[Variable] = Numbering()

    def clause(self, index: int) -> str:
        clause = self.rules.clauses[index]
        head, body = clause.head, self._body(clause.body, ())
        fires = f"fires(S,{index},{self._terms(head.terms)})"
        if head.template in self.derived:
            return f"{fires} :- state(S){body}.\n{self._atom('holds', head)} :- {fires}."
        return f"{fires} :- {self._atom('admissible', head)}{body}.\naction({index})."

    def constraint(self, index: int) -> str:
        constraint = self.rules.constraints[index]
        about_play = any(literal.atom.template in self.commands for literal in constraint.body)
        scope = "played(S,_,_)" if about_play else "state(S)"
        binding = self._terms(variables_of(constraint.body))
        return f"violates(S,{index},{binding}) :- {scope}{self._body(constraint.body, self.commands)}."

    def forbidden(self, constraint: Constraint) -> Template | None:
        """The command that a property forbids under some condition. The rules alone decide such a one."""
        positive = (literal.atom.template for literal in constraint.body if not literal.negated)
        return next((template for template in positive if template in self.commands), None)

    def atoms_of(self, command: Command) -> list[tuple[Template, Args]]:
        """A command as the atoms that stand for it: its own, and `command(C)` of its text."""
        atoms = {command.template: command.args}
        if not self.rules.command_is_verb:
            atoms[ANY_COMMAND] = (command.text,)
        return list(atoms.items())

    def ground(self, template: Template, args: Sequence[str]) -> str:
        """`P,Args` of a fact or a command."""
        return f"{self.templates[template]},{as_tuple([self.names[name] for name in args])}"

    def _body(self, body: Iterable[Literal], commands: Collection[Template]) -> str:
        return "".join(f", {self._literal(literal, commands)}" for literal in body)

    def _literal(self, literal: Literal, commands: Collection[Template]) -> str:
        atom = literal.atom
        if atom.is_comparison:
            return self._comparison(literal)
        relation = "played" if atom.template in commands else "holds"
        return f"{'not ' * literal.negated}{self._atom(relation, atom)}"

    def _comparison(self, literal: Literal) -> str:
        (predicate, terms), negation = literal.atom, "not " * literal.negated
        left, right = map(self._term, terms)
        if self._in_order or predicate == EQUALS:
            return f"{negation}{left}{predicate}{right}"
        if predicate == LESS:
            return f"{negation}less({left},{right})"
        return f"{'not ' * (not literal.negated)}less({right},{left})"

    def _atom(self, relation: str, atom: Atom) -> str:
        return f"{relation}(S,{self.templates[atom.template]},{self._terms(atom.terms)})"

    def _terms(self, terms: Iterable[Term]) -> str:
        return as_tuple(map(self._term, terms))

    def _term(self, term: Term) -> str:
        if isinstance(term, str):
            return str(self.names[term])
        return "_" if term == ANONYMOUS else f"V{self._variables[term]}"
