"""What the built-in learners share. Each proposes the inputs of a conjunction in its own way."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from nesta_core.component import Component, Context
from nesta_core.credit import examples_of
from nesta_core.examples import Example
from nesta_core.information import reliance_of
from nesta_core.observation import Template
from nesta_core.protocols import Experience
from nesta_core.rules.evaluation import Matcher
from nesta_core.rules.model import ANY_COMMAND, Clause, RuleSet
from nesta_plugins.learners.background import invented_definitions, needed_by, with_definitions
from nesta_plugins.learners.clauses import ClauseWriter
from nesta_plugins.learners.commands import tied_outcomes
from nesta_plugins.learners.options import InductionOptions
from nesta_plugins.learners.paper.returns import discounted_examples
from nesta_plugins.learners.problems import Problem
from nesta_plugins.learners.search import Bodies, Search
from nesta_plugins.learners.selection import Candidate

NOTHING_PINNED = RuleSet()
SHORTLIST = 5
"""The most inputs that a proposal may have. Every conjunction of them is a candidate."""
_MOST_EXAMPLES = 2500
_MOST_ENTRIES = 500_000
"""Commands and facts, summed over the examples of one fit."""


class _Fit(NamedTuple):
    rules: RuleSet
    bodies: Bodies
    unexplained: set[Template]


class Induction(Component, ABC):
    Options = InductionOptions
    options: InductionOptions

    def __init__(self, context: Context | None = None, /, **options: Any) -> None:
        super().__init__(context, **options)
        self._last = _Fit(NOTHING_PINNED, [], set())
        """The last call of `learn`, which the next one starts from."""
        self.losses: list[float] = []
        """The loss curve of the last clauses' weights, if they were trained."""

    @abstractmethod
    def propose(self, problems: Sequence[Problem]) -> list[list[int]]:
        """For each problem, up to `SHORTLIST` of its inputs."""

    def weighted(self, rules: RuleSet, examples: Sequence[Example], pinned: RuleSet) -> RuleSet:
        """The chosen clauses with their weights. Only the LNN has any."""
        return rules

    def learn(self, experience: Experience) -> RuleSet:
        examples, is_first = self.examples(experience), not self._last.bodies
        self._last = self._fit(examples, experience.pinned, self._last.bodies)
        # What counts as information depends on the predicates that the clauses come to use.
        if is_first and (revised := self.examples(experience)) != examples:
            self._last = self._fit(revised, experience.pinned, self._last.bodies)
        return self._last.rules

    def fit(self, examples: Sequence[Example], pinned: RuleSet = NOTHING_PINNED) -> RuleSet:
        """Learn from plain examples."""
        return self._fit(examples, pinned, []).rules

    def examples(self, experience: Experience) -> list[Example]:
        if self.options.credit == "discounted":
            return discounted_examples(experience.episodes, experience.pruned, self.options.discount)
        relied_on = reliance_of(self._last.rules, self._last.unexplained)
        return examples_of(experience, relied_on if self.options.information else None)

    def _fit(self, examples: Sequence[Example], pinned: RuleSet, start: Bodies) -> _Fit:
        rng = np.random.default_rng(self.context.rng("induction", len(examples)).getrandbits(64))
        examples = [example for example in examples if example.returns and example.weight > 0]
        if not any(worth > 0 for example in examples for worth in example.returns.values()):
            return _Fit(RuleSet(pinned.clauses), [], set())
        examples = _sample(examples, rng)
        commands = {ANY_COMMAND, *(command.template for e in examples for command in e.returns)}
        given = [clause for clause in pinned.clauses if clause.head.template not in commands]
        examples = with_definitions(examples, given)
        invented = invented_definitions(examples, commands)
        examples = with_definitions(examples, invented)
        actions = RuleSet(tuple(clause for clause in pinned.clauses if clause not in given))
        fixed = [_pinned_candidate(level, examples, actions) for level in actions.levels]
        search = Search(examples, self.options, self.propose, rng)
        chosen = search.run(fixed, start)

        writer = ClauseWriter({name for example in examples for name in example.facts.tables})
        clauses = [
            replace(clause, priority=len(chosen) - position)
            for position, candidate in enumerate(chosen)
            for clause in candidate.pinned or [writer.clause(candidate.template, candidate.played)]
        ]
        clauses += writer.definitions
        rules = RuleSet((*clauses, *needed_by(clauses, invented), *given))
        bodies = [(candidate.template, candidate.body) for candidate in chosen if not candidate.pinned]
        return _Fit(self.weighted(rules, examples, pinned), bodies, search.unexplained(chosen))


def _sample(examples: Sequence[Example], rng: np.random.Generator) -> list[Example]:
    """As many examples as one fit may have, which bounds its time and memory.

    This is priority sampling: a light example that is drawn takes on the weight of those that are not.
    """
    priorities = np.array([example.weight for example in examples]) / (1 - rng.random(len(examples)))
    order = np.argsort(-priorities).tolist()
    entries = np.cumsum([len(examples[i].returns) + len(examples[i].facts) for i in order[:_MOST_EXAMPLES]])
    count = min(_MOST_EXAMPLES, int(np.searchsorted(entries, _MOST_ENTRIES)) + 1)
    if count >= len(examples):
        return list(examples)
    least = float(priorities[order[count]])
    # One example is one piece of evidence, however many it stands for.
    scale = 1 / max(1.0, least)
    drawn = (examples[index] for index in sorted(order[:count]))
    return [replace(example, weight=scale * max(example.weight, least)) for example in drawn]


def _pinned_candidate(level: list[Clause], examples: Sequence[Example], rules: RuleSet) -> Candidate:
    matchers = list(map(Matcher, level))
    numbers, returns = [], []
    for number, example in enumerate(examples):
        for matcher in matchers:
            offered = [
                c for c in example.returns if rules.arguments(matcher.clause.head.template, c) is not None
            ]
            firing = [
                (match.value, c) for c, match in matcher.match_all(offered, example.facts) if match.fires
            ]
            best = [example.returns[command] for value, command in firing if value == max(firing)[0]]
            numbers += [number] * len(best)
            returns += best
    outcomes = tied_outcomes(np.array(numbers, np.int64), np.array(returns, np.float32))
    return Candidate(level[0].head.template, (), (), outcomes, 0.0, pinned=tuple(level))
