"""Drops the clauses that can never decide."""

from dataclasses import replace

from nesta_core.rules.model import Clause, RuleSet


def without_subsumed(rules: RuleSet, pinned: RuleSet) -> RuleSet:
    """Drop each learned clause that has the head of a higher one, and all of its literals."""

    def literals(clause: Clause) -> set[str]:
        return set(map(str, clause.body))

    def is_subsumed(clause: Clause) -> bool:
        higher = (c for c in rules.clauses if c.head == clause.head and c.priority > clause.priority)
        return any(literals(other) <= literals(clause) for other in higher)

    kept = set(map(str, pinned.clauses))
    clauses = [clause for clause in rules.clauses if str(clause) in kept or not is_subsumed(clause)]
    # A definition that only a dropped clause used would be read as a command.
    while True:
        orphans = rules.derived - {literal.atom.template for clause in clauses for literal in clause.body}
        remaining = [c for c in clauses if str(c) in kept or c.head.template not in orphans]
        if remaining == clauses:
            return replace(rules, clauses=tuple(clauses))
        clauses = remaining
