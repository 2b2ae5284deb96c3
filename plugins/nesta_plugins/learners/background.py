"""Definitions that a body may use: the user's, and those that put numbers and long facts within reach."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from nesta_core.examples import Example
from nesta_core.observation import Template
from nesta_core.rules.evaluation import with_derived
from nesta_core.rules.model import LESS, Atom, Clause, Literal, RuleSet, is_number
from nesta_plugins.learners.clauses import head_of, variable

_MOST_COMPARED = 60
"""Comparing every pair of more things than this, in every example, would take too long."""
_MOST_PREDICATES_PAIRED = 5


def invented_definitions(examples: Sequence[Example], commands: Collection[Template]) -> list[Clause]:
    """Comparisons by the predicates that give things numbers, and each pair of a longer fact."""
    tables = {id(table): (name, table) for e in examples for name, table in e.facts.tables.items()}
    comparable: dict[str, bool] = {}
    longer: set[Template] = set()
    for name, table in tables.values():
        if len(args := next(iter(table), ())) == 2 and comparable.get(name, (name, 2) not in commands):
            comparable[name] = len(table) <= _MOST_COMPARED and all(a and is_number(a[-1]) for a in table)
        elif len(args) > 2:
            longer.add(Template(name, len(args)))
    numeric = [name for name in sorted(comparable) if comparable[name]]
    definitions = [_value(name) for name in numeric]
    if len(numeric) <= _MOST_PREDICATES_PAIRED:
        definitions += [_comparison(first, second) for first, second in product(numeric, repeat=2)]
    else:
        definitions += [_comparison(name, name) for name in numeric]
    for template in sorted(longer - set(commands)):
        definitions += _projections(template)
    return definitions


def with_definitions(examples: Sequence[Example], definitions: Sequence[Clause]) -> Sequence[Example]:
    """The examples, with the facts that the definitions derive."""
    if not definitions:
        return examples
    # A head is a derived predicate only if some body uses it.
    users = [Clause(Atom("use"), (Literal(definition.head),)) for definition in definitions]
    rules = RuleSet((*definitions, *users))
    return [replace(example, facts=with_derived(rules, example.facts)) for example in examples]


def needed_by(clauses: Sequence[Clause], definitions: Sequence[Clause]) -> list[Clause]:
    """The definitions that the clauses use."""
    used = {literal.atom.template for clause in clauses for literal in clause.body}
    return [definition for definition in definitions if definition.head.template in used]


def _value(predicate: str) -> Clause:
    """The number alone, so that one variable reaches it where no command names its owner."""
    x, y = map(variable, range(2))
    return Clause(Atom(f"value_{predicate}", (x,)), (Literal(Atom(predicate, (y, x))),))


def _comparison(first: str, second: str) -> Clause:
    x, y, z, w = map(variable, range(4))
    body = Atom(first, (x, z)), Atom(second, (y, w)), Atom(LESS, (z, w))
    name = f"less_{first}" if first == second else f"{first}_less_{second}"
    return Clause(Atom(name, (x, y)), tuple(map(Literal, body)))


def _projections(template: Template) -> Iterator[Clause]:
    whole = head_of(template)
    for first, second in combinations(range(template.arity), 2):
        pair = Atom(f"{template.verb}_{first + 1}_{second + 1}", (whole.terms[first], whole.terms[second]))
        yield Clause(pair, (Literal(whole),))
