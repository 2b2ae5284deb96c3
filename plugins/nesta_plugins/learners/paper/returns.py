"""The paper's credit assignment."""

from collections.abc import Sequence

from nesta_core.episodes import Episode
from nesta_core.examples import Example
from nesta_core.observation import Template
from nesta_core.rules.decision import kept_commands


def discounted_examples(
    episodes: Sequence[Episode], pruned: frozenset[Template], discount: float
) -> list[Example]:
    """The command played gets the discounted sum of the rewards that followed."""
    examples = []
    for episode in episodes:
        gain = 0.0
        for step in reversed(episode.steps):
            gain = step.reward + discount * gain
            returns = dict.fromkeys(kept_commands(step.situation.observation.commands, pruned), 0.0)
            if gain and step.command in returns:
                examples.append(Example(step.situation.facts, returns | {step.command: gain}, episode.digest))
    return examples
