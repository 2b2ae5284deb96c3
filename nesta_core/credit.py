"""Credit assignment: from episodes and their plans to the examples that a learner is given."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import inf

from nesta_core.episodes import Episode, Situation, Step
from nesta_core.examples import Example
from nesta_core.hindsight import Hindsight
from nesta_core.information import Information, Reliance
from nesta_core.observation import Command
from nesta_core.plans import Plan, Plans, is_setback, plans_as_played
from nesta_core.protocols import Experience
from nesta_core.risks import Risks

RULES_STUCK = "rules stuck"
"""The note on the step of a test at which the rules got stuck. It lists the command that they offered."""
_EXAMPLES_PER_PLAN = 4
"""While a step is put off, its plan stays the same. Only so many of those situations become examples."""
_GUESS_WEIGHT = 0.4
"""The weight of an example whose useful command only hindsight could tell from the others."""
_OFFLINE_WEIGHT = 3.0
"""A missed step gains weight as tests fail there. Where none will be run, every example starts with more."""

_Decision = tuple[str, Command]
"""A command in a room."""


def examples_of(experience: Experience, relied_on: Reliance | None = None) -> list[Example]:
    """A command returns 1 if it begins the shortest known way to reward, and -1 if it did harm.

    Any other returns 0, less its template's risk. `relied_on` gives the predicates that each template's
    clauses use, so that a command which only tells such facts can be credited too.
    """
    known = experience.plans
    plans = {
        episode: known[episode] if episode in known else plans_as_played(episode)
        for episode in experience.episodes
    }
    by_game: defaultdict[str, dict[Episode, Plans]] = defaultdict(dict)
    for episode, own in plans.items():
        by_game[episode.digest][episode] = own
    risks = Risks(plans)
    examples: list[Example] = []
    for game, episodes in by_game.items():
        credits = _GameCredit(Information(episodes if relied_on is not None else {}, relied_on or {}, risks))
        # A plan that stops short of the win makes the steps that it lacks look useless.
        is_won = any(episode.won for episode in episodes)
        for episode, own in episodes.items():
            credits.add(episode, {index: plan for index, plan in own.items() if plan.won or not is_won})
        examples += credits.examples(game, risks, _OFFLINE_WEIGHT if experience.offline else 1.0)
    return examples


@dataclass
class _Credit:
    """What the episodes that passed through one situation show of its commands."""

    situation: Situation
    merit: tuple[bool, float, int] = (False, -inf, 0)
    """Whether the best plan wins, its score, and its length negated."""
    useful: set[Command] = field(default_factory=set)
    harmful: set[Command] = field(default_factory=set)
    is_guess: bool = False
    mistakes: float = 0
    """How many tests of the rules went wrong here."""

    @property
    def is_planned(self) -> bool:
        """Whether a plan needs the useful commands, and not only a search."""
        return self.merit[1] > -inf

    @property
    def decisions(self) -> list[_Decision]:
        return [(self.situation.observation.room, command) for command in sorted(self.useful or self.harmful)]

    def returns(self, risks: Risks) -> dict[Command, float]:
        """In the order in which play breaks ties."""
        plays = Counter(self.situation.history)
        commands = sorted(
            self.situation.observation.commands, key=lambda command: (plays[command], command.text)
        )
        templates = [command.template for command in commands]
        pending, wins = {command.template for command in self.useful}, self.merit[0]
        costs = {template: risks.cost(template, pending, wins) for template in set(templates)}
        returns = {command: -costs[template] for command, template in zip(commands, templates, strict=True)}
        return returns | dict.fromkeys(self.harmful, -1.0) | dict.fromkeys(self.useful, 1.0)


class _GameCredit:
    """The situations of one game. Episodes that began alike share them."""

    def __init__(self, information: Information) -> None:
        self._information = information
        self._credits: dict[tuple[Command, ...], _Credit] = {}

    def add(self, episode: Episode, plans: Plans) -> None:
        uninformed = self._credit_plans(episode, plans) if plans else set()
        for index, step in enumerate(episode.steps):
            fatal = episode.is_fatal(index)
            setback = index not in uninformed and is_setback(plans, index)
            mistaken = _is_certain(step) and not episode.won and (fatal or setback)
            if fatal or mistaken or step.reward < 0:
                credit = self._of(step.situation)
                credit.harmful.add(step.command)
                credit.mistakes += mistaken
            elif index in plans and self._information.informs(episode, index, plans[index]):
                self._of(step.situation).useful.add(step.command)
            if RULES_STUCK in step.choice.notes:
                self._blame_loop(episode, index)

    def examples(self, game: str, risks: Risks, scale: float) -> Iterator[Example]:
        judged = [credit for credit in self._credits.values() if credit.useful or credit.harmful]
        # A decision counts once, however often it came up or was put off.
        counts = Counter(decision for credit in judged for decision in credit.decisions)
        latest = {decision: credit for credit in judged if credit.useful for decision in credit.decisions}
        for credit in judged:
            facts, returns = credit.situation.facts, credit.returns(risks)
            # Steps that can go in any order are all needed, so each must be chosen once the others are done.
            due = {c.template for room, c in credit.decisions if latest.get((room, c)) is credit}
            has_others = len({command.template for command in credit.useful}) > 1
            share = sum(1 / counts[decision] for decision in credit.decisions)
            weight = 1 if due and credit.is_planned and not has_others else min(1, share)
            weight *= _GUESS_WEIGHT if credit.is_guess else 1
            yield Example(facts, returns, game, scale * weight + credit.mistakes)
            for template in sorted(due) if has_others else ():
                others = {command for command in credit.useful if command.template != template}
                remaining = {command: returns[command] for command in returns if command not in others}
                yield Example(facts, remaining, game, scale)

    def _credit_plans(self, episode: Episode, plans: Plans) -> set[int]:
        """Credit the commands that begin the plans. Gives the steps where only hindsight knew the way."""
        steps, hindsight = episode.steps, Hindsight(episode)
        searches = {index for index, plan in plans.items() if hindsight.is_search(plan, index)}
        guesses = {i for i, plan in plans.items() if steps[i].reward <= 0 and hindsight.is_guess(plan, i)}
        stuck = {index for index in plans if RULES_STUCK in steps[index].choice.notes}
        for index in sorted({*_thinned(plans), *stuck} - searches):
            self._follow(steps[index].situation, plans[index], index in guesses)
        for index, commands in hindsight.searching_commands():
            if index in searches and commands:
                situation = steps[index].situation
                # Asking the way is better than searching.
                self._of(situation).useful.update(
                    self._information.sources(plans[index], situation) or commands
                )
        return searches | guesses

    def _follow(self, situation: Situation, plan: Plan, is_guess: bool) -> None:
        credit, merit = self._of(situation), (plan.won, plan.score, -len(plan.commands))
        if merit > credit.merit:
            credit.merit, credit.useful, credit.is_guess = merit, set(), is_guess
        if merit == credit.merit:
            credit.useful |= self._information.first_steps(plan, credit.situation)
            credit.harmful |= plan.reversals

    def _blame_loop(self, episode: Episode, index: int) -> None:
        """Share one mistake among the command that the stuck rules offered and the loop that led there."""
        stuck = episode.steps[index]
        loop = [
            (step.situation, [step.command]) for step in _loop_before(episode, index) if _is_certain(step)
        ]
        for situation, commands in [*loop, (stuck.situation, stuck.choice.notes[RULES_STUCK])]:
            credit = self._of(situation)
            credit.harmful.update(commands)
            credit.mistakes += 1 / (1 + len(loop))

    def _of(self, situation: Situation) -> _Credit:
        if situation.history not in self._credits:
            self._credits[situation.history] = _Credit(situation)
        return self._credits[situation.history]


def _thinned(plans: Plans) -> Iterator[int]:
    for _, group in groupby(sorted(plans), lambda index: plans[index].commands):
        indices = list(group)
        yield from indices[:: -(-len(indices) // _EXAMPLES_PER_PLAN)]


def _is_certain(step: Step) -> bool:
    """Whether a clause chose the command without guessing. A wrong guess may still be the best play."""
    return bool(step.choice.notes.get("value") == 1)


def _loop_before(episode: Episode, index: int) -> Sequence[Step]:
    """The steps since the player was last in the same scene."""
    scene = episode.situations[index].observation.scene
    earlier = [other for other in range(index) if episode.situations[other].observation.scene == scene]
    return episode.steps[earlier[-1] : index] if earlier else ()
