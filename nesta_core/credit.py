"""Credit assignment: from episodes and their plans to the examples that a learner is given."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from math import inf

from nesta_core.episodes import Episode, Situation, Step
from nesta_core.examples import Example
from nesta_core.information import Information, Reliance
from nesta_core.observation import Command
from nesta_core.plans import Plan, Plans, plans_as_played
from nesta_core.protocols import Experience
from nesta_core.risks import Risks

RULES_GAVE_OUT = "rules gave out"
"""The note on the first step of a test at which the rules gave out. It lists the command they had."""
_EXAMPLES_PER_PLAN = 4
"""While a step is put off, its plan stays the same. Only so many of those situations become examples."""
_LUCKY_WEIGHT = 0.4
"""The weight of an example whose useful command only hindsight could tell from the others."""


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
    by_game: defaultdict[str, list[Episode]] = defaultdict(list)
    for episode in plans:
        by_game[episode.digest].append(episode)
    risks = Risks(plans)
    examples: list[Example] = []
    for game, episodes in by_game.items():
        credits = _GameCredit(Information(episodes if relied_on is not None else (), relied_on or {}, risks))
        for episode in episodes:
            credits.add(episode, plans[episode])
        examples += credits.examples(game, risks)
    return examples


@dataclass
class _Credit:
    """What the episodes that passed through one situation show of its commands."""

    situation: Situation
    merit: tuple[bool, float, int] = (False, -inf, 0)
    """Whether the best plan wins, its score, and its length negated."""
    useful: set[Command] = field(default_factory=set)
    harmful: set[Command] = field(default_factory=set)
    lucky: bool = False
    mistakes: float = 0
    """How many tests of the rules went wrong here."""

    @property
    def choices(self) -> list[tuple[str, Command]]:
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
        first_seen = _first_seen(episode) if plans else {}
        lucky = {
            index: _is_lucky(plan, first_seen, index) and episode.steps[index].reward <= 0
            for index, plan in plans.items()
        }
        gave_out = {index for index in plans if RULES_GAVE_OUT in episode.steps[index].choice.notes}
        searching = _searching(episode, plans, first_seen)
        for index in sorted({*_thinned(plans), *gave_out} - searching):
            self._follow(episode.steps[index].situation, plans[index], lucky[index])
        for index in searching.intersection(_moves_to_new_rooms(episode)):
            self._of(episode.steps[index].situation).useful.add(episode.steps[index].command)
        for index, step in enumerate(episode.steps):
            fatal = episode.is_fatal(index)
            setback = (
                index in plans and index not in searching and not lucky[index] and _is_setback(plans, index)
            )
            mistaken = _is_certain(step) and not episode.won and (fatal or setback)
            if fatal or mistaken or step.reward < 0:
                self._of(step.situation).harmful.add(step.command)
            elif index in plans and self._information.informs(episode, index, plans[index]):
                self._of(step.situation).useful.add(step.command)
            if mistaken:
                self._of(step.situation).mistakes += 1
            if (failed := step.choice.notes.get(RULES_GAVE_OUT)) is not None:
                loop = [(s.situation, [s.command]) for s in _loop_before(episode, index) if _is_certain(s)]
                for situation, commands in [*loop, (step.situation, failed)]:
                    self._of(situation).harmful.update(commands)
                    self._of(situation).mistakes += 1 / (1 + len(loop))

    def examples(self, game: str, risks: Risks) -> Iterator[Example]:
        judged = [credit for credit in self._credits.values() if credit.useful or credit.harmful]
        # A choice counts once, however often it came up or was put off.
        counts = Counter(choice for credit in judged for choice in credit.choices)
        for credit in judged:
            weight = min(1, sum(1 / counts[choice] for choice in credit.choices))
            weight *= _LUCKY_WEIGHT if credit.lucky else 1
            yield Example(credit.situation.facts, credit.returns(risks), game, weight + credit.mistakes)

    def _of(self, situation: Situation) -> _Credit:
        if situation.history not in self._credits:
            self._credits[situation.history] = _Credit(situation)
        return self._credits[situation.history]

    def _follow(self, situation: Situation, plan: Plan, lucky: bool) -> None:
        credit, merit = self._of(situation), (plan.won, plan.score, -len(plan.commands))
        if merit > credit.merit:
            credit.merit, credit.useful, credit.lucky = merit, set(), lucky
        if merit == credit.merit:
            for opening in plan.openings:
                credit.useful |= self._information.first_steps(opening, credit.situation)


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


def _first_seen(episode: Episode) -> dict[str, int]:
    """The step at which a command first named each thing."""
    first: dict[str, int] = {}
    for index, situation in reversed(list(enumerate(episode.situations))):
        first |= dict.fromkeys(
            (name for command in situation.observation.commands for name in command.args), index
        )
    return first


def _searching(episode: Episode, plans: Plans, first_seen: Mapping[str, int]) -> set[int]:
    """The steps whose plan is to walk toward a thing that has not been found.

    Only hindsight tells the right way from a wrong one there, so any way to a new room is as good.
    """
    rooms = pairwise(situation.observation.room for situation in episode.situations)
    moves = {
        step.command.template
        for step, (here, there) in zip(episode.steps, rooms, strict=True)
        if here != there
    }
    return {
        index
        for index, plan in plans.items()
        if all(opening.template in moves for opening in plan.openings)
        and any(first_seen.get(name, inf) > index for command in plan.commands for name in command.args)
    }


def _moves_to_new_rooms(episode: Episode) -> Iterator[int]:
    """The moves on the way to each room that had not been seen, without their detours."""
    rooms = [situation.observation.room for situation in episode.situations]
    way: dict[str, int] = {}
    for index, (here, there) in enumerate(pairwise(rooms)):
        if here == there:
            continue
        way[here] = index
        if there not in rooms[:index]:
            yield from way.values()
            way = {}
        elif there in way:
            way = {room: left for room, left in way.items() if left < way[there]}


def _is_lucky(plan: Plan, first_seen: Mapping[str, int], index: int) -> bool:
    """Whether the plan has one way to begin, and soon acts on a thing that the player has not come across."""
    names = (name for command in plan.commands[1:3] for name in command.args)
    return len(plan.openings) == 1 and any(first_seen.get(name, inf) > index for name in names)


def _is_setback(plans: Plans, index: int) -> bool:
    return index + 1 in plans and len(plans[index + 1].commands) > len(plans[index].commands)
