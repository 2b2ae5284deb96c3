"""Play that undoes itself or goes in circles. Both are told from what a player sees, whatever the verbs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nesta_core.episodes import Step
from nesta_core.findings import Finding
from nesta_core.rules.model import Clause
from nesta_core.wording import counted
from nesta_plugins.checkers.moments import Moment

LAPS = 3
"""A loop plays one command in one situation this often. Twice is no more than retracing one's steps."""
_SHOWN_COMMANDS = 6


class Incident(NamedTuple):
    clause: Clause | None
    """The clause that fired for the step, if one did."""
    harmful: bool
    length: int
    """The steps that its story takes to tell."""
    story: str


def behaviour(episodes: Sequence[Sequence[Moment]]) -> Iterator[Finding]:
    """Each episode is given as the moments of its situations."""
    for code, find, does, does_not in (
        ("undo", _undoings, "takes back what was rewarded", "Nothing that was rewarded is taken back"),
        ("loop", _loops, "goes round in a loop", "Play never loops"),
    ):
        groups: dict[Clause | None, dict[int, Incident]] = {}
        for number, moments in enumerate(episodes):
            for incident in sorted(find(moments), key=_plainness):
                groups.setdefault(incident.clause, {}).setdefault(number, incident)
        played = counted(len(episodes), "episode")
        for clause, incidents in groups.items():
            plainest = min(incidents.values(), key=_plainness)
            who = f"`{clause}`" if clause else "Where no clause fires, the policy"
            yield Finding(
                "fault" if plainest.harmful else "note",
                code,
                f"{who} {does}, in {len(incidents)} of {played}.",
                clause.line if clause else 0,
                "observed",
                plainest.story,
            )
        if not groups:
            yield Finding("passed", code, f"{does_not} in {played}.", basis="observed")


def _plainness(incident: Incident) -> tuple[bool, int]:
    return not incident.harmful, incident.length


def _undoings(moments: Sequence[Moment]) -> Iterator[Incident]:
    """Steps that make a rewarded command on the same things possible again, and lead to no new reward."""
    episode = moments[0].episode
    situations = episode.situations
    last_reward = {step.command.args[:1]: n for n, step in enumerate(episode.steps) if step.reward > 0}
    rewarded: dict[frozenset[str], int] = {}
    for number, step in enumerate(episode.steps):
        things = frozenset(step.command.args)
        if step.reward > 0 and things:
            rewarded[things] = number
        elif things in rewarded and last_reward.get(step.command.args[:1], 0) < number:
            done = episode.steps[rewarded[things]].command
            before, after = (situations[n].observation.commands for n in (number, number + 1))
            if done not in before and done in after:
                clause = moments[number].clause
                story = (
                    f"In {episode.game}, step {rewarded[things] + 1}, `{done.text}`, is rewarded. "
                    f"Step {number + 1}, `{step.command.text}`, undoes it."
                )
                yield Incident(clause, clause is not None, number - rewarded[things], story)


def _loops(moments: Sequence[Moment]) -> Iterator[Incident]:
    """The first loop after the last reward, or else an earlier one, which play left and so is harmless."""
    episode = moments[0].episode
    steps = episode.steps
    visits: dict[tuple[object, ...], list[int]] = {}
    last_reward = max((n for n, step in enumerate(steps) if step.reward > 0), default=-1)
    lap = None
    for number, step in enumerate(steps):
        earlier = visits.setdefault((step.situation.observation.scene, step.command), [])
        if earlier and not _knows_the_same(steps[earlier[-1]], step):
            earlier.clear()
        earlier.append(number)
        if len(earlier) >= LAPS and (lap is None or lap.stop <= last_reward < number):
            lap = range(earlier[-2], number)
    if lap is None:
        return
    stuck = not episode.won and last_reward < lap.stop
    commands = [f"`{steps[number].command.text}`" for number in lap[:_SHOWN_COMMANDS]]
    story = (
        f"In {episode.game}, from step {lap.start + 1}: {', '.join(commands)}"
        f"{' and more' * (len(lap) > len(commands))}, then the same again with no new fact. "
        f"{'No reward follows.' if stuck else 'Play later leaves the loop.'}"
    )
    offered = {command.template for number in lap for command in steps[number].situation.observation.commands}
    if stuck and (untried := offered - {step.command.template for step in steps}):
        story += f" Admissible there, but never played: {', '.join(map(str, sorted(untried)))}."
    clauses = [clause for number in lap if (clause := moments[number].clause)]
    yield Incident(min(clauses, key=lambda clause: clause.line, default=None), stuck, len(lap), story)


def _knows_the_same(earlier: Step, later: Step) -> bool:
    return earlier.situation.facts.tables == later.situation.facts.tables
