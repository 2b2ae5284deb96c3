"""Plain examples, from which a built-in learner can learn with no game."""

from collections.abc import Mapping
from dataclasses import dataclass

from nesta_core.facts import Facts
from nesta_core.observation import Command


@dataclass(frozen=True, slots=True)
class Example:
    """Some facts, and what each command that could be played is worth there."""

    facts: Facts
    returns: Mapping[Command, float]
    """Above 0: it leads to reward. Below 0: it is known to be wasted or harmful. 0: nothing is known.

    Of commands that the rules value alike, the first is taken to be played.
    """
    game: str = ""
    """Examples from one game are not independent evidence. Leave it empty where they are."""
    weight: float = 1.0
