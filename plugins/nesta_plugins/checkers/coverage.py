"""Clauses that never fire in play, and steps at which none does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from nesta_core.findings import Finding
from nesta_core.rules.decision import Decider
from nesta_core.rules.model import Clause, RuleSet
from nesta_core.rules.predicates import definitions_for
from nesta_core.wording import counted
from nesta_plugins.checkers.moments import Moment
from nesta_plugins.checkers.vocabulary import Vocabulary


def coverage(steps: Sequence[Moment], vocabulary: Vocabulary) -> Iterator[Finding]:
    rules = vocabulary.rules
    chosen = set()
    silent = []
    for moment in steps:
        # What the policy noted as it played saves deciding every step again.
        notes = moment.episode.steps[moment.number].choice.notes
        if notes.get("fired"):
            chosen.add(str(notes.get("clause")))
        elif not moment.decider.best_firing(moment.situation):
            silent.append(moment)
    actions = [clause for clause in rules.clauses if clause.head.template not in rules.derived]
    for clause in _never_firing(rules, [clause for clause in actions if str(clause) not in chosen], steps):
        message = f"`{clause}` never fires in these games."
        if (head := clause.head.template) not in vocabulary.admissible:
            near = vocabulary.nearest_command(head)
            message += f" No command {head} is ever admissible{f', though {near} is' if near else ''}."
        yield Finding("note", "never-fires", message, clause.line, "observed")
    if silent:
        message = f"No clause fires at {len(silent)} of {counted(len(steps), 'step')}."
        yield Finding("note", "no-rule", message, 0, "observed", f"The policy first falls back {silent[0]}.")


def _never_firing(rules: RuleSet, doubtful: list[Clause], steps: Sequence[Moment]) -> list[Clause]:
    """Those of some clauses that fire at no step. Each is dropped from the search once it fires."""
    decider = _playing_only(doubtful, rules)
    for moment in steps:
        while doubtful and (proposal := decider.best_firing(moment.situation)):
            doubtful = [clause for clause in doubtful if clause is not proposal.clause]
            decider = _playing_only(doubtful, rules)
    return doubtful


def _playing_only(clauses: Sequence[Clause], rules: RuleSet) -> Decider:
    definitions = [rules.clauses[index] for index in definitions_for(clauses, rules)]
    return Decider(replace(rules, clauses=(*clauses, *definitions)))
