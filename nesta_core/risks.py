"""What a command of unknown worth is likely to cost, from the record of its template."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from statistics import fmean

from nesta_core.episodes import Episode
from nesta_core.observation import Template
from nesta_core.plans import Plans, is_setback

SETBACK = 0.4
"""The cost of a step that makes the way to reward longer, where a useful step earns 1 and a fatal one -1."""


class Risks:
    """Counted over the steps that were played although their plan did not begin with them."""

    def __init__(self, plans: Mapping[Episode, Plans]) -> None:
        fatal: defaultdict[Template, list[bool]] = defaultdict(list)
        longer: defaultdict[tuple[Template, Template], list[bool]] = defaultdict(list)
        for episode, own in plans.items():
            for index, step in enumerate(episode.steps):
                plan, template = own.get(index), step.command.template
                if step.reward > 0 or (plan and step.command in plan.first_commands):
                    continue
                fatal[template].append(episode.is_fatal(index))
                if plan and index + 1 in own:
                    for pending in {first.template for first in plan.first_commands}:
                        longer[template, pending].append(is_setback(own, index))
        self._fatal = {template: fmean(outcomes) for template, outcomes in fatal.items()}
        self._setbacks = {
            pair: SETBACK * share for pair, seen in longer.items() if (share := fmean(seen)) > 0.5
        }

    def is_dangerous(self, template: Template) -> bool:
        """Whether a wrong command of this template mostly loses the game."""
        return self._fatal.get(template, 0.0) > 0.5

    def cost(self, template: Template, pending: Collection[Template], complete: bool) -> float:
        """Of playing a command of this template while commands of those are useful.

        Only a `complete` plan, one that wins, shows that a dangerous command is not needed.
        """
        setbacks = (self._setbacks.get((template, other), 0.0) for other in pending)
        return max([self._fatal.get(template, 0.0) * complete, *setbacks])
