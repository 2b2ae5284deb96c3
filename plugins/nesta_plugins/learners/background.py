"""Definitions that a body may use: the user's, and those that put numbers and long facts within reach."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from nesta_core.examples import Example
from nesta_core.observation import Template
from nesta_core.rules.evaluation import with_derived
from nesta_core.rules.model import LESS, Atom, Clause, Literal, RuleSet, is_number
from nesta_plugins.learners.clauses import head_of, variable

_MOST_COMPARED = 60
"""Comparing every pair of more things than this, in every example, would take too long."""


def invented_definitions(examples: Sequence[Example], commands: Collection[Template]) -> list[Clause]:
    """A comparison of things by each predicate that gives them numbers, and each pair of a longer fact."""
    tables = {id(table): (name, table) for e in examples for name, table in e.facts.tables.items()}
    numeric: dict[str, bool] = {}
    longer: set[Template] = set()
    for name, table in tables.values():
        if len(args := next(iter(table), ())) == 2 and numeric.get(name, True):
            numeric[name] = len(table) <= _MOST_COMPARED and all(
                pair and is_number(pair[-1]) for pair in table
            )
        elif len(args) > 2:
            longer.add(Template(name, len(args)))
    comparisons = [
        _comparison(name) for name in sorted(numeric) if numeric[name] and (name, 2) not in commands
    ]
    return comparisons + [
        pair for template in sorted(longer - set(commands)) for pair in _projections(template)
    ]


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


def _comparison(predicate: str) -> Clause:
    x, y, z, w = map(variable, range(4))
    body = Atom(predicate, (x, z)), Atom(predicate, (y, w)), Atom(LESS, (z, w))
    return Clause(Atom(f"less_{predicate}", (x, y)), tuple(map(Literal, body)))


def _projections(template: Template) -> Iterator[Clause]:
    whole = head_of(template)
    for first, second in combinations(range(template.arity), 2):
        pair = Atom(f"{template.verb}_{first + 1}_{second + 1}", (whole.terms[first], whole.terms[second]))
        yield Clause(pair, (Literal(whole),))
