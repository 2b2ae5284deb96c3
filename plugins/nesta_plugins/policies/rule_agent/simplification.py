"""Last changes to the kept rules, which alter none of the choices that training has seen."""

from collections.abc import Sequence
from dataclasses import replace

from nesta_core.episodes import Situation
from nesta_core.rules.decision import Decider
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
    used = {literal.atom.template for clause in clauses for literal in clause.body}
    orphans = rules.derived - used
    return replace(
        rules, clauses=tuple(c for c in clauses if str(c) in kept or c.head.template not in orphans)
    )


def with_defaults_last(rules: RuleSet, situations: Sequence[Situation], pinned: RuleSet) -> RuleSet:
    """Move each clause with no body below those with one, as far as no situation's command changes.

    Where two clauses never fired together in training, the one with a reason is the safer to trust.
    """
    levels, kept = rules.levels, set(map(str, pinned.clauses))
    for start in reversed(range(len(levels))):
        for position in range(start, len(levels) - 1):
            upper, lower = levels[position : position + 2]
            if any(clause.body or str(clause) in kept for clause in upper) or not all(
                clause.body for clause in lower
            ):
                break
            deciders = [Decider(RuleSet((*level, *rules.definitions))) for level in (upper, lower)]
            if any(all(decider.best_firing(situation) for decider in deciders) for situation in situations):
                break
            levels[position : position + 2] = lower, upper
    priorities = sorted((level[0].priority for level in levels), reverse=True)
    clauses = [
        replace(c, priority=priority)
        for priority, level in zip(priorities, levels, strict=True)
        for c in level
    ]
    return replace(rules, clauses=(*clauses, *rules.definitions))
