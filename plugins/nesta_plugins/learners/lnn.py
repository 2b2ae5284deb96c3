"""The learner `lnn`: Logical Neural Network conjunctions find the bodies, and then weigh them."""

from collections.abc import Sequence

import numpy as np

from nesta_core.examples import Example
from nesta_core.protocols import Experience
from nesta_core.rules.model import RuleSet
from nesta_plugins.common.devices import device_for
from nesta_plugins.learners.induction import NOTHING_PINNED, SHORTLIST, Induction
from nesta_plugins.learners.neurons import train_conjunctions
from nesta_plugins.learners.options import LnnOptions
from nesta_plugins.learners.problems import Problem
from nesta_plugins.learners.weights import with_fitted_weights
lazy from nesta_plugins.learners.paper.fitting import fit_conjunctions

_LEAST_WEIGHT = 0.02


class Lnn(Induction):
    Options = LnnOptions
    options: LnnOptions

    def learn(self, experience: Experience) -> RuleSet:
        if self.options.several_clauses:
            return super().learn(experience)
        return self.fit(self.examples(experience), experience.pinned)

    def fit(self, examples: Sequence[Example], pinned: RuleSet = NOTHING_PINNED) -> RuleSet:
        if self.options.several_clauses:
            return super().fit(examples, pinned)
        return fit_conjunctions(examples, pinned, self.options, self._device)

    def propose(self, problems: Sequence[Problem]) -> list[list[int]]:
        """The heaviest inputs of one trained neuron for each problem."""
        if not any(len(problem.inputs) for problem in problems):
            return [[] for _ in problems]
        shortlists = []
        for problem, weights in zip(problems, train_conjunctions(problems, self._device), strict=True):
            heaviest = np.argsort(-weights[: len(problem.inputs)].round(3), kind="stable")[:SHORTLIST]
            shortlists.append([int(index) for index in heaviest if weights[index] > _LEAST_WEIGHT])
        return shortlists

    def weighted(self, rules: RuleSet, examples: Sequence[Example], pinned: RuleSet) -> RuleSet:
        if self.options.weights:
            rules, self.losses = with_fitted_weights(
                rules, examples, set(map(str, pinned.clauses)), self._device
            )
        return rules

    @property
    def _device(self) -> str:
        return device_for(self.context, gains_from_cuda=False)
