"""Which command a rule set plays in a situation."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from nesta_core.episodes import Choice, Situation
from nesta_core.observation import Command, Template
from nesta_core.rules.evaluation import Match, Matcher, Tables, clamped, definitions_of, matcher
from nesta_core.rules.joins import Row
from nesta_core.rules.model import ANY_COMMAND, Clause, RuleSet


class Proposal(NamedTuple):
    """A clause's case for a command."""

    command: Command
    clause: Clause
    match: Match


class _Action(NamedTuple):
    clause: Clause
    matcher: Matcher
    head: Template
    needs: frozenset[str]
    """The supplied predicates without which it cannot fire."""


_Favourite = tuple[Command, float, _Action, Row]
"""A command that a clause fires for, with its value. It is a plain tuple because each step makes many."""


class Decider:
    """Plays a rule set. It keeps nothing of an episode, so one serves for many."""

    _latest: ClassVar[Decider | None] = None

    @classmethod
    def of(cls, rules: RuleSet) -> Decider:
        """A decider that is prepared only once where calls in a row give the same rules."""
        if (decider := cls._latest) is None or decider.rules is not rules:
            decider = cls._latest = cls(rules)
        return decider

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self._definitions = definitions_of(rules)
        self._levels = [list(map(self._action, level)) for level in rules.levels]
        self._texts = {id(action.clause): action.matcher.text for level in self._levels for action in level}

    def _action(self, clause: Clause) -> _Action:
        positive = (lit.atom for lit in clause.body if not lit.negated and not lit.atom.is_comparison)
        needs = frozenset(atom.predicate for atom in positive if atom.template not in self._definitions)
        return _Action(clause, matcher(clause, True, self.rules.command_is_verb), clause.head.template, needs)

    def candidates(self, situation: Situation) -> Sequence[Command]:
        """The admissible commands, less those that `choice tabu` passes over."""
        commands = situation.observation.commands
        if self.rules.choice != "tabu" or not situation.repeats:
            return commands
        return [command for command in commands if command not in situation.repeats] or commands

    def proposals(self, situation: Situation, firing_only: bool = False) -> list[Proposal]:
        """Every clause's case for every candidate command, the one that greedy play takes first."""
        return _ranked(self._unranked(situation, firing_only), situation)

    def best(self, situation: Situation) -> Proposal | None:
        """The first of `proposals`, found without looking below the first priority that fires."""
        return self.best_firing(situation) or next(iter(self.proposals(situation)), None)

    def best_firing(self, situation: Situation) -> Proposal | None:
        """As `best`, but None where no clause fires."""
        offered, tables = self._offered(situation), Tables(situation.facts, self._definitions)
        supplied = situation.facts.tables.keys()
        for level in self._levels:
            favourites = []
            for action in level:
                if action.head in offered and supplied >= action.needs:
                    favourites += _favourites(action, offered[action.head], tables)
            if favourites:
                command, _, action, row = _least_played(favourites, situation)
                return Proposal(command, action.clause, action.matcher.firing_match(row))
        return None

    def choose(self, situation: Situation, rng: random.Random) -> Choice:
        sampling = self.rules.choice == "sample"
        proposal = self._sampled(situation, rng) if sampling else self.best(situation)
        if proposal is None:
            kept, plays = kept_commands(self.candidates(situation), self.rules.pruned), _plays(situation)
            return Choice(rng.choice(kept) if sampling else min(kept, key=lambda c: plays[c.text]))
        command, clause, match = proposal
        return Choice(
            command, {"clause": self._texts[id(clause)], "fired": match.fires, "value": match.value}
        )

    def _sampled(self, situation: Situation, rng: random.Random) -> Proposal | None:
        by_value = sorted(self._unranked(situation), key=lambda proposal: proposal.match.value)
        best = list({proposal.command: proposal for proposal in by_value if proposal.match.value}.values())
        return rng.choices(best, [proposal.match.value for proposal in best])[0] if best else None

    def _unranked(self, situation: Situation, firing_only: bool = False) -> list[Proposal]:
        offered, tables = self._offered(situation), Tables(situation.facts, self._definitions)
        return [
            Proposal(command, action.clause, match)
            for level in self._levels
            for action in level
            if action.head in offered
            for command, match in action.matcher.match_all(offered[action.head], tables, firing_only)
        ]

    def _offered(self, situation: Situation) -> dict[tuple[str, int], list[Command]]:
        """The candidate commands that each head fits."""
        offered = by_template(candidates := self.candidates(situation))
        if not self.rules.command_is_verb:
            offered[ANY_COMMAND] = list(candidates)
        return offered


def _favourites(action: _Action, commands: Sequence[Command], tables: Tables) -> list[_Favourite]:
    """Of the commands that a clause fires for, those of the highest value."""
    if not (firing := action.matcher.firing(commands, tables)):
        return []
    values = {raw: clamped(raw) for raw in {row[1] for _, row in firing}}
    highest = max(values.values())
    return [(command, highest, action, row) for command, row in firing if values[row[1]] == highest]


def _least_played(favourites: Sequence[_Favourite], situation: Situation) -> _Favourite:
    if len(favourites) == 1:
        return favourites[0]
    plays = _plays(situation)

    def order(favourite: _Favourite) -> tuple[int, float, str]:
        command, value, _, _ = favourite
        return plays.get(command.text, 0), -value, command.text

    return min(favourites, key=order)


def _plays(situation: Situation) -> Counter[str]:
    return Counter([command.text for command in situation.history])


def by_template(commands: Iterable[Command]) -> dict[tuple[str, int], list[Command]]:
    grouped: dict[tuple[str, int], list[Command]] = {}
    for command in commands:
        grouped.setdefault((command.verb, len(command.args)), []).append(command)
    return grouped


def kept_commands(commands: Sequence[Command], pruned: frozenset[Template]) -> Sequence[Command]:
    """The commands that pruning leaves, or all of them if it leaves none."""
    return [command for command in commands if (command.verb, len(command.args)) not in pruned] or commands


def _ranked(proposals: Sequence[Proposal], situation: Situation) -> list[Proposal]:
    """Firing clauses go by priority, and those of one priority take turns. The rest go by value."""
    if len(proposals) < 2:
        return list(proposals)
    plays = _plays(situation)
    favourite: dict[int, float] = {}
    for _, clause, match in proposals:
        if match.fires:
            favourite[id(clause)] = max(match.value, favourite.get(id(clause), 0.0))

    def order(proposal: Proposal) -> tuple[float | str, ...]:
        command, clause, (fires, value, _) = proposal
        if fires:
            return (
                0,
                -clause.priority,
                value < favourite[id(clause)],
                plays[command.text],
                -value,
                command.text,
            )
        return 1, -value, -clause.priority, plays[command.text], command.text

    return sorted(proposals, key=order)
