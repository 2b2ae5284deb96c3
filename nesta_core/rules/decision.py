"""Which command a rule set plays in a situation."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nesta_core.episodes import Choice, Situation
from nesta_core.observation import Command, Template
from nesta_core.rules.evaluation import Match, Matcher, with_derived
from nesta_core.rules.model import ANY_COMMAND, Clause, RuleSet

TABU_PLAYS = 2
"""With `choice tabu`, a command is passed over once it has been played this often in the same scene."""


class Proposal(NamedTuple):
    """A clause's case for a command."""

    command: Command
    clause: Clause
    match: Match


class Decider:
    """Plays a rule set."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self._levels = [
            [Matcher(clause, True, rules.command_is_verb) for clause in level] for level in rules.levels
        ]
        self._derives = bool(rules.derived)

    def candidates(self, situation: Situation) -> Sequence[Command]:
        """The admissible commands, less those that `choice tabu` passes over."""
        commands = situation.observation.commands
        if self.rules.choice != "tabu" or len(situation.repeats) < TABU_PLAYS:
            return commands
        tabu = {command for command, plays in Counter(situation.repeats).items() if plays >= TABU_PLAYS}
        return [command for command in commands if command not in tabu] or commands

    def proposals(self, situation: Situation) -> list[Proposal]:
        """Every clause's case for every admissible command, the one that greedy play takes first."""
        return _ranked([proposal for level in self._by_level(situation) for proposal in level], situation)

    def best(self, situation: Situation) -> Proposal | None:
        """The first of `proposals`, found without looking below the first priority that fires."""
        seen: list[Proposal] = []
        for level in self._by_level(situation):
            if firing := [proposal for proposal in level if proposal.match.fires]:
                seen = firing
                break
            seen += level
        return next(iter(_ranked(seen, situation)), None)

    def choose(self, situation: Situation, rng: random.Random) -> Choice:
        sampling = self.rules.choice == "sample"
        proposal = self._sampled(situation, rng) if sampling else self.best(situation)
        if proposal is None:
            kept = kept_commands(self.candidates(situation), self.rules.pruned)
            return Choice(rng.choice(kept) if sampling else min(kept, key=situation.history.count))
        match = proposal.match
        return Choice(
            proposal.command, {"clause": str(proposal.clause), "fired": match.fires, "value": match.value}
        )

    def _sampled(self, situation: Situation, rng: random.Random) -> Proposal | None:
        by_value = sorted(
            (p for level in self._by_level(situation) for p in level), key=lambda p: p.match.value
        )
        best = list({proposal.command: proposal for proposal in by_value if proposal.match.value}.values())
        return rng.choices(best, [proposal.match.value for proposal in best])[0] if best else None

    def _by_level(self, situation: Situation) -> Iterator[list[Proposal]]:
        facts = with_derived(self.rules, situation.facts) if self._derives else situation.facts
        commands = by_template(candidates := self.candidates(situation))
        if not self.rules.command_is_verb:
            commands[ANY_COMMAND] = list(candidates)
        for level in self._levels:
            yield [
                Proposal(command, matcher.clause, match)
                for matcher in level
                if (offered := commands.get(matcher.clause.head.template))
                for command, match in matcher.match_all(offered, facts)
            ]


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
    plays = Counter(situation.history)
    favourite: dict[int, float] = {}
    for _, clause, match in proposals:
        if match.fires:
            favourite[id(clause)] = max(match.value, favourite.get(id(clause), 0.0))

    def order(proposal: Proposal) -> tuple[float | str, ...]:
        command, clause, (fires, value, _) = proposal
        if fires:
            return 0, -clause.priority, value < favourite[id(clause)], plays[command], -value, command.text
        return 1, -value, -clause.priority, plays[command], command.text

    return sorted(proposals, key=order)
