"""Credit for commands that change nothing, but tell the player something that a later choice rests on."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from nesta_core.episodes import Episode, Situation
from nesta_core.facts import Fact
from nesta_core.observation import Command, Template
from nesta_core.plans import Plan
from nesta_core.rules.model import ANY_COMMAND

Reliance = Mapping[Template, Collection[str]]
"""The predicates that the clauses for each template use."""


class Information:
    """What each command has told in the episodes of one game, of the facts that the rules rely on."""

    def __init__(self, episodes: Sequence[Episode], relied_on: Reliance) -> None:
        self._relied_on = relied_on
        self._told: defaultdict[Command, set[Fact]] = defaultdict(set)
        predicates = {predicate for some in relied_on.values() for predicate in some}
        for episode in episodes if predicates else ():
            for index, step in enumerate(episode.steps):
                if told := [fact for fact in episode.told(index) if fact.predicate in predicates]:
                    self._told[step.command].update(told)

    def first_steps(self, opening: Command, situation: Situation) -> set[Command]:
        """The opening itself, or else the commands that would tell what its clauses need to know.

        Without that knowledge the opening would be luck, and it earns nothing.
        """
        predicates = {*self._relied_on.get(opening.template, ()), *self._relied_on.get(ANY_COMMAND, ())}
        subjects = {opening.text, *opening.args[:1]}
        sources = set()
        for command, facts in self._told.items():
            needed = [f for f in facts if f.predicate in predicates and not subjects.isdisjoint(f.args)]
            if command == opening or any(
                situation.facts.truth(fact.predicate, *fact.args) for fact in needed
            ):
                return {opening}
            if needed:
                sources.add(command)
        return sources.intersection(situation.observation.commands) if sources else {opening}

    def informs(self, episode: Episode, index: int, plan: Plan) -> bool:
        """Whether a step told something by which the plan's next command is chosen among its rivals."""
        step, template = episode.steps[index], plan.commands[0].template
        if step.command not in self._told:
            return False
        commands = step.situation.observation.commands
        names = {name for command in commands if command.template == template for name in command.args}
        predicates = self._relied_on.get(template, ())
        return any(
            fact.predicate in predicates and names.intersection(fact.args) for fact in episode.told(index)
        )
