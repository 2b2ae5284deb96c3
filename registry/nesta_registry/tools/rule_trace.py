"""Why a rule set prefers one command to another, in words."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel

from nesta_core.episodes import Situation
from nesta_core.facts import Facts
from nesta_core.observation import Command
from nesta_core.rules.bounds import Bounder, Bounds
from nesta_core.rules.decision import Decider, Proposal
from nesta_core.rules.evaluation import literal_truth, matcher, with_derived
from nesta_core.rules.model import RuleSet


class Premise(BaseModel):
    """A literal of a clause, with things in place of its variables."""

    literal: str
    predicate: str
    args: tuple[str, ...]
    holds: bool
    truth: float
    weight: float
    bounds: Bounds


class Case(BaseModel):
    """What a clause says for a command."""

    command: str
    clause: str
    line: int
    priority: int
    fires: bool
    value: float
    bias: float
    bounds: Bounds
    """The least and the most that the value could be, whatever is true of the things out of view."""
    premises: list[Premise]

    def __str__(self) -> str:
        verb = "fires" if self.fires else "does not fire"
        place = f"line {self.line}, priority {self.priority}, bias {self.bias:.2f}"
        return f"{self.clause} ({place}) {verb}, with value {self.value:.2f} and bounds {self.bounds}"


class Reasons(BaseModel):
    chosen: Case | None
    """None if no clause has any value for the command."""
    runner_up: Case | None
    why: str
    """Why the runner-up lost, or how the command was chosen without one."""

    @property
    def summary(self) -> str:
        if (chosen := self.chosen) is None:
            return self.why
        premises = [f"{premise.literal}{'' if premise.holds else ' (fails)'}" for premise in chosen.premises]
        lead = "By" if chosen.fires else "No clause fires for it. The nearest is"
        return f"{lead} line {chosen.line}: {', '.join(premises) or chosen.clause}"


def reason_for(rules: RuleSet, situation: Situation, command: Command) -> str:
    """Why the rules chose a command, on one line."""
    return reasons(rules, situation, command).summary


def reasons(rules: RuleSet, situation: Situation, command: Command) -> Reasons:
    """The reasons for which the rules chose a command."""
    facts = with_derived(rules, situation.facts)
    decider, bounder = Decider.of(rules), Bounder(rules, situation)
    proposals = decider.proposals(situation)
    candidates = decider.candidates(situation)
    if rules.choice == "sample":
        proposals.sort(key=lambda proposal: -proposal.match.value)
    chosen = next((proposal for proposal in proposals if proposal.command == command), None)
    rival = next((proposal for proposal in proposals if proposal.command != command), None)
    rival = rival or _nearest_miss(rules, [other for other in candidates if other != command], facts)
    runner_up = _case(rival, facts, bounder) if rival else None
    if chosen is None:
        how = "a random one" if rules.choice == "sample" else "the least played"
        why = f"No clause has a value for any command, so the policy took {how} of those that are not pruned."
    elif rival is None or runner_up is None:
        why = "No clause matches any other command."
    elif rules.choice == "sample":
        why = (
            f"Commands are drawn by their values. This one had a chance of {_chance(chosen, proposals):.0%}."
        )
    elif chosen.match.fires and not rival.match.fires:
        failed = " and ".join(premise.literal for premise in runner_up.premises if not premise.holds)
        why = f"The runner-up's clause does not fire, as it fails on {failed}."
    else:
        why = _why_lost(chosen, rival, proposals, situation)
    if tabu := [other.text for other in situation.observation.commands if other not in candidates]:
        why += f" Passed over, as played twice in this scene: {', '.join(tabu)}."
    return Reasons(chosen=_case(chosen, facts, bounder) if chosen else None, runner_up=runner_up, why=why)


def _why_lost(chosen: Proposal, rival: Proposal, proposals: Sequence[Proposal], situation: Situation) -> str:
    """The first of the decider's criteria on which two cases differ, if both fire or neither does."""
    value, played = chosen.match.value, situation.history.count(chosen.command)
    rival_value, rival_played = rival.match.value, situation.history.count(rival.command)
    favourite = max(
        (p.match.value for p in proposals if p.clause is rival.clause and p.match.fires), default=0
    )
    by_priority = (
        chosen.clause.priority != rival.clause.priority,
        f"priority {chosen.clause.priority} beats {rival.clause.priority}",
    )
    by_favour = rival_value < favourite, f"the value {favourite:.4g} beats {rival_value:.4g} in one clause"
    by_plays = played != rival_played, f"the runner-up was played more often, {rival_played} to {played}"
    by_value = value != rival_value, f"the value {value:.4g} beats {rival_value:.4g}"
    fires = chosen.match.fires
    criteria = [by_priority, by_favour, by_plays, by_value] if fires else [by_value, by_priority, by_plays]
    cause = next((words for differ, words in criteria if differ), "the alphabet breaks the tie")
    return f"{'Both fire' if fires else 'No clause fires'}, and {cause}."


def _chance(chosen: Proposal, by_value: Sequence[Proposal]) -> float:
    values = {proposal.command: proposal.match.value for proposal in reversed(by_value)}
    return chosen.match.value / (sum(values.values()) or 1)


def _nearest_miss(rules: RuleSet, others: Sequence[Command], facts: Facts) -> Proposal | None:
    """Of the cases of value 0 for other commands, the one in which least fails."""
    misses = []
    for clause in (clause for level in rules.levels for clause in level):
        fitting = [other for other in others if rules.arguments(clause.head.template, other) is not None]
        body = tuple(literal._replace(weight=1 / (len(clause.body) + 1)) for literal in clause.body)
        lenient = matcher(replace(clause, body=body, bias=1.0), True, rules.command_is_verb)
        misses += [Proposal(command, clause, match) for command, match in lenient.match_all(fitting, facts)]
    nearest = max(misses, key=lambda miss: miss.match.strength, default=None)
    return nearest._replace(match=nearest.match._replace(value=0.0)) if nearest else None


def _case(proposal: Proposal, facts: Facts, bounder: Bounder) -> Case:
    clause, binding = proposal.clause, proposal.match.binding
    premises = []
    for literal in clause.body:
        holds, truth = literal_truth(literal, binding, facts)
        predicate, args = literal.atom.predicate, tuple(binding[term] for term in literal.atom.terms)
        text = str(literal.replaced(binding))
        premises.append(
            Premise(
                literal=text,
                predicate=predicate,
                args=args,
                holds=holds,
                truth=truth,
                weight=literal.weight,
                bounds=bounder.of_literal(literal, binding),
            )
        )
    return Case(
        command=proposal.command.text,
        clause=str(clause),
        line=clause.line,
        priority=clause.priority,
        fires=proposal.match.fires,
        value=proposal.match.value,
        bias=clause.bias,
        bounds=bounder.of_clause(clause, binding),
        premises=premises,
    )
