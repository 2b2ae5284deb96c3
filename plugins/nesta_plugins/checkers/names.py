"""The names that clauses hold: those that the games spell otherwise, and those that are memorised."""

from collections.abc import Collection, Iterator

from nesta_core.findings import Basis, Finding
from nesta_core.observation import Template
from nesta_core.rules.model import EQUALS, Clause, RuleSet, is_number, quote

_CLASSIFYING = (Template("kind", 2), Template("attribute", 2))
"""Their second argument names a class of things, even where one thing has the same name."""


def name_findings(rules: RuleSet, things: Collection[str]) -> Iterator[Finding]:
    """`things` are the names that the games' commands showed."""
    spellings = {_loosely(thing): thing for thing in sorted(things)}
    for clause in rules.clauses:
        for name in sorted(clause.names):
            if name not in things and (thing := spellings.get(_loosely(name))):
                message = f"Names match exactly, and the games write {quote(name)} as {quote(thing)}."
                yield Finding("note", "spelling", message, clause.line, "observed")
        if not clause.body and clause.head.template in rules.derived:
            continue  # A stated fact is knowledge, and is meant to name things.
        certain, likely = _thing_names(clause)
        if names := [name for name in sorted(certain | likely.intersection(things)) if not is_number(name)]:
            message = (
                f"`{clause}` memorises {' and '.join(map(quote, names))}, so it may not carry over to games "
                "with other names. A fact about the thing, or more varied training games, would be safer."
            )
            basis: Basis = "proved" if certain.issuperset(names) else "observed"
            yield Finding("warning", "memorised-name", message, clause.line, basis)


def _thing_names(clause: Clause) -> tuple[set[str], set[str]]:
    """The names that stand for the head's things, and the others that may be things."""
    certain, likely = set(clause.head.names), set()
    for atom in (literal.atom for literal in clause.body):
        if atom.predicate == EQUALS and atom.variables & clause.head.variables:
            certain |= atom.names
        else:
            terms = atom.terms[:1] if atom.template in _CLASSIFYING else atom.terms
            likely |= {term for term in terms if isinstance(term, str)}
    return certain, likely


def _loosely(name: str) -> str:
    return name.lower().replace("_", " ")
