"""Policies: choose a command."""

from nesta_core.hooks import Offer, hookimpl
from nesta_plugins.policies import neural


@hookimpl
def nesta_policies() -> list[Offer]:
    return [
        Offer("rules", "Plays learned or given rules.", f"{__name__}.rule_agent.policy:Rules"),
        Offer("random", "Picks an admissible command at random.", f"{__name__}.random:Random"),
        *neural.OFFERS,
        Offer("llm", "Asks a language model on an OpenAI-compatible server.", f"{__name__}.llm.policy:Llm"),
        Offer("follower", "Follows the knowledge graph and learns nothing.", f"{__name__}.follower:Follower"),
    ]
