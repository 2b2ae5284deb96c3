"""What the page shows of rule sets: each seed's clauses, and how many seeds share each."""

from collections import Counter
from dataclasses import dataclass

from nesta_core.rules.model import Clause
from nesta_registry.reports.comparison import Comparison
from nesta_registry.reports.grouping import Group


@dataclass(frozen=True)
class RuleCard:
    group: Group
    seeds: Counter[str]
    """By `clause_key`, how many seeds have the clause."""


def clause_key(clause: Clause) -> str:
    """Equal for clauses that differ at most in their literals' order, their weights and their priority."""
    return " ".join([str(clause.head), *sorted(map(str, clause.body))])


def rule_cards(comparison: Comparison) -> list[RuleCard]:
    """Cards on the same games stand together, as they are the ones compared."""
    groups = (group for groups in comparison.by_games.values() for group in groups)
    return [_card(group) for group in groups if all(run.rules for run in group.runs)]


def _card(group: Group) -> RuleCard:
    keys = (set(map(clause_key, run.rules.clauses)) for run in group.runs if run.rules)
    return RuleCard(group, Counter(key for of_seed in keys for key in of_seed))
