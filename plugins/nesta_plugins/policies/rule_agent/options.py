"""The settings of the rule agent."""

from pydantic import Field

from nesta_core.component import Component
from nesta_core.rules.model import ChoiceRule


class RuleAgentOptions(Component.Options):
    choice: ChoiceRule = "tabu"
    """How the learned rules play: their best command, the same but not in a loop, or by sampling."""
    curiosity: bool = True
    """Explore by kinds of command, and test the rules in play. If false, explore as in the paper."""
    exploration: float = Field(default=0.1, ge=0, le=1)
    """The share of an exploring episode's steps that depart from a rule that fires."""
    departures: bool = True
    """Depart from the rules for several steps at one point of an exploring episode."""
    shortening: bool = True
    """Find the steps that mattered by replays. If false, every step before a reward is credited."""
    corrections: bool = True
    """Where the rules lose a game that has gone better, learn from what they should have played."""
    validation: bool = True
    """Keep the rules that played best. If false, keep those that were learned last."""
