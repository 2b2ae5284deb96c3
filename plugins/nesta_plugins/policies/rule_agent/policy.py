"""The symbolic policy: it plays a rule set, and learns one from play."""

import random
from typing import Any

from nesta_core.component import Component, Context
from nesta_core.protocols import Actor
from nesta_core.rules.decision import Decider
from nesta_core.rules.model import RuleSet
from nesta_core.training import Training
from nesta_plugins.policies.rule_agent.epsilon_greedy import train_epsilon_greedy
from nesta_plugins.policies.rule_agent.options import RuleAgentOptions
from nesta_plugins.policies.rule_agent.policy_iteration import PolicyIteration


class Rules(Component):
    Options = RuleAgentOptions
    options: RuleAgentOptions
    default_episodes = 5
    takes_demonstrations = True

    def __init__(self, context: Context | None = None, /, **options: Any) -> None:
        super().__init__(context, **options)
        self.rules = RuleSet()
        self.losses: list[float] = []
        """The learner's loss curve for the rules that were kept, if it has one."""

    def begin(self, rng: random.Random) -> Actor:
        decider = Decider.of(self.rules)
        return lambda situation: decider.choose(situation, rng)

    def train(self, training: Training) -> None:
        """Learn rules. Any that the policy holds already are pinned."""
        if self.options.curiosity:
            iteration = PolicyIteration(training, self.rules, self.options, self.context.rng)
            self.rules, self.losses = iteration.run()
        else:
            self.rules = train_epsilon_greedy(training, self.rules, self.options, self.context.rng)
