"""One round of learning: prune, induce, and finish the rule set."""

from collections.abc import Mapping
from dataclasses import replace

from nesta_core.episodes import Episode
from nesta_core.plans import Plans
from nesta_core.protocols import Experience
from nesta_core.rules.model import ChoiceRule, RuleSet
from nesta_core.training import Training


def learn_rules(
    training: Training, plans: Mapping[Episode, Plans], pinned: RuleSet, choice: ChoiceRule
) -> RuleSet:
    episodes = list(plans)
    pruned = training.prune(episodes) - {clause.head.template for clause in pinned.clauses}
    learned = training.learner.learn(
        Experience(episodes, pruned, pinned, plans, offline=not training.episodes)
    )
    return replace(learned, pruned=pruned, choice=choice, constraints=pinned.constraints)
