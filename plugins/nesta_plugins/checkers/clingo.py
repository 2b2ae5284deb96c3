"""The checker `clingo`."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain

from pydantic import Field

from nesta_core.component import Component
from nesta_core.episodes import Episode
from nesta_core.findings import Finding
from nesta_core.observation import Template
from nesta_core.rules.decision import Decider
from nesta_core.rules.model import RuleSet
from nesta_plugins.checkers.audit import agreement, observed_properties
from nesta_plugins.checkers.behaviour import behaviour
from nesta_plugins.checkers.coverage import coverage
from nesta_plugins.checkers.moments import Moment
from nesta_plugins.checkers.names import name_findings
from nesta_plugins.checkers.proofs import Prover
from nesta_plugins.checkers.solver import LimitError, Solver
from nesta_plugins.checkers.translation import Translation
from nesta_plugins.checkers.vocabulary import Vocabulary


class ClingoChecker(Component):
    """Proves what the rules alone decide, and audits the episodes that they played."""

    class Options(Component.Options):
        seconds: float = Field(default=10, gt=0, le=86_400)
        """Processor time that clingo may take over all proofs, and again over every 50 played steps."""
        megabytes: int = Field(default=1024, ge=128, le=1 << 20)
        """Memory that clingo's process may take."""
        steps: int = Field(default=100, ge=1)
        """Played steps, evenly spread, at which clingo and the policy are compared."""

    options: Options

    def check(self, rules: RuleSet, episodes: Sequence[Episode], known: frozenset[Template]) -> list[Finding]:
        episodes = [episode for episode in episodes if episode.steps]
        vocabulary = Vocabulary(rules, episodes, known)
        translation = Translation(rules, vocabulary.commands)
        properties = [n for n, rule in enumerate(rules.constraints) if not vocabulary.faults_of(rule)]
        findings = [*vocabulary.findings(), *name_findings(rules, vocabulary.things)]
        with closing(Solver(self.options.seconds, self.options.megabytes)) as solver:
            findings += _within_limits(Prover(translation, vocabulary, solver).run(properties), "The proofs")
            if episodes:
                decider = Decider(rules)
                played = [[Moment(e, n, decider) for n in range(len(e.steps) + 1)] for e in episodes]
                steps = [moment for moments in played for moment in moments[:-1]]
                audits = chain(
                    agreement(steps, translation, solver, self.options.steps),
                    observed_properties([*chain(*played)], translation, properties, solver),
                )
                findings += _within_limits(audits, "The checks of play")
                findings += [*coverage(steps, vocabulary), *behaviour(played)]
            else:
                findings += _undecided(translation, properties)
        return sorted(findings, key=lambda finding: (not finding.line, finding.line))


def _within_limits(findings: Iterator[Finding], what: str) -> Iterator[Finding]:
    try:
        yield from findings
    except LimitError as error:
        message = (
            f"{what} are unfinished: clingo stopped at {error}. Simplify the rules, or raise it with --set."
        )
        yield Finding("fault", "limit", message, basis="observed")


def _undecided(translation: Translation, properties: Sequence[int]) -> Iterator[Finding]:
    for index in properties:
        constraint = translation.rules.constraints[index]
        if not translation.forbidden(constraint):
            message = f"The rules alone do not decide `{constraint}` Check it on games, with --games."
            yield Finding("note", "undecided", message, constraint.line)
