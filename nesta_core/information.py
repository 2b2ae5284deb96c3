"""Credit for commands that change nothing, but tell the player something that a later choice rests on."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from nesta_core.episodes import Episode, Situation
from nesta_core.facts import Fact
from nesta_core.observation import Command, Template
from nesta_core.plans import Plan, Plans
from nesta_core.risks import Risks
from nesta_core.rules.model import ANY_COMMAND, RuleSet

Reliance = Mapping[Template, Collection[str]]
"""The predicates that the clauses for each template use."""
UNEXPLAINED = "*"
"""Stands among a template's predicates while its clauses mostly miss its useful commands."""


def reliance_of(rules: RuleSet, unexplained: Collection[Template] = ()) -> Reliance:
    """The predicates in the bodies of each head, and in those of the derived predicates that they use."""
    used: defaultdict[Template, set[Template]] = defaultdict(set)
    for clause in rules.clauses:
        used[clause.head.template].update(literal.atom.template for literal in clause.body)

    def predicates(head: Template) -> set[str]:
        return {name for part in used.get(head, ()) for name in (part.verb, *predicates(part))}

    return {head: predicates(head) | ({UNEXPLAINED} if head in unexplained else set()) for head in used}


class Information:
    """What each command has told in the episodes of one game."""

    def __init__(self, plans: Mapping[Episode, Plans], relied_on: Reliance, risks: Risks) -> None:
        self._relied_on, self._risks = relied_on, risks
        self._told: defaultdict[Command, set[Fact]] = defaultdict(set)
        self._needs: dict[Command, list[tuple[Command, Fact]]] = {}
        # A command that a plan needs changes the game, even where nothing in sight shows it.
        needed = {command for own in plans.values() for plan in own.values() for command in plan.commands}
        for episode in plans:
            for index, step in enumerate(episode.steps):
                if step.command not in needed and (told := episode.told(index)):
                    self._told[step.command].update(told)

    def first_steps(self, plan: Plan, situation: Situation) -> set[Command]:
        """The commands that would tell what is needed to choose the plan's, or else those that begin it.

        Without that knowledge a command would be a lucky guess, and it earns nothing.
        """
        if not self._told:
            return set(plan.first_commands)
        sources = self.sources(plan, situation)
        for first in plan.first_commands:
            if self._risks.is_dangerous(first.template):
                sources |= self._about_rivals(first, situation)
        return sources or {c for c in plan.first_commands if not self._missing_sources(c, situation)}

    def sources(self, plan: Plan, situation: Situation) -> set[Command]:
        """The admissible commands that would tell what is needed to choose a command of the plan."""
        missing = (self._missing_sources(command, situation) for command in plan.commands)
        admissible = set().union(*missing).intersection(situation.observation.commands)
        # One that was played in this scene already has told all that it can for now.
        return admissible.difference(situation.repeats)

    def informs(self, episode: Episode, index: int, plan: Plan) -> bool:
        """Whether a step told something by which the plan's next command is chosen among its rivals."""
        step, template = episode.steps[index], plan.commands[0].template
        if step.command not in self._told:
            return False
        names = _arguments(template, step.situation)
        return any(
            self._is_used(fact, template) and names.intersection(fact.args) for fact in episode.told(index)
        )

    def _missing_sources(self, choice: Command, situation: Situation) -> Collection[Command]:
        """The commands that tell facts which the clauses use for a choice, if no such fact is known yet."""
        if choice not in self._needs:
            subjects = {choice.text, *choice.args[:1]}
            self._needs[choice] = [
                (source, fact)
                for source, facts in self._told.items()
                for fact in facts
                if self._is_used(fact, choice.template) and not subjects.isdisjoint(fact.args)
            ]
        sources = {source for source, _ in self._needs[choice]}
        is_known = any(situation.facts.truth(fact.predicate, *fact.args) for _, fact in self._needs[choice])
        return () if is_known or choice in sources else sources

    def _about_rivals(self, first: Command, situation: Situation) -> set[Command]:
        """The commands not played yet that tell of the things among which a dangerous choice is made.

        Until clauses choose well, any such fact may be the one that they lack.
        """
        template, names = first.template, _arguments(first.template, situation)
        unexplained = UNEXPLAINED in self._relied_on.get(template, [UNEXPLAINED])
        return {
            command
            for command in situation.observation.commands
            if command.template != template and command not in situation.history
            for fact in self._told.get(command, ())
            if (unexplained or self._is_used(fact, template))
            and names.intersection(fact.args)
            and not situation.facts.truth(fact.predicate, *fact.args)
        }

    def _is_used(self, fact: Fact, template: Template) -> bool:
        return any(fact.predicate in self._relied_on.get(user, ()) for user in (template, ANY_COMMAND))


def _arguments(template: Template, situation: Situation) -> set[str]:
    commands = situation.observation.commands
    return {name for command in commands if command.template == template for name in command.args}
