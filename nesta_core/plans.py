"""Shortens a rewarded episode by replays, which measures the steps that mattered.

This is action elimination (Nakhost and Müller, 2010), applied from each step of the episode.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from nesta_core.episodes import Episode
from nesta_core.observation import Command
from nesta_core.replay import Replayer

Commands = tuple[Command, ...]
_CORRECTED_STEPS = 20
_STARTS_TRIED = 5


class Plan(NamedTuple):
    """The shortest way that is known from one situation to a score."""

    commands: Commands
    first_commands: frozenset[Command]
    """Those of the commands that may be played first."""
    score: float
    won: bool
    reversals: frozenset[Command] = frozenset()
    """The commands that would undo the needed step before, so that this plan no longer works."""


Plans = Mapping[int, Plan]
"""By the number of the step that each starts from."""


def plans_as_played(episode: Episode) -> Plans:
    """A plan for each step up to the best score, where no replay can test a shorter one."""
    goal, commands = _goal(episode), episode.situations[episode.peak].history
    return {
        index: goal._replace(commands=commands[index:], first_commands=frozenset({command}))
        for index, command in enumerate(commands)
    }


def shortened_plans(episode: Episode, replayer: Replayer) -> Plans:
    """A plan for each step up to the best score. Each is made from the plans of later steps."""
    shortening = _Shortening(episode, _goal(episode), replayer)
    plans = {episode.peak: _goal(episode)}
    for index in reversed(range(episode.peak)):
        commands = (episode.steps[index].command, *plans[index + 1].commands)
        for shortcut in sorted(dict.fromkeys(_shortcuts(episode, index, plans)), key=len):
            if len(shortcut) < len(commands) and (played := shortening.replay(index, shortcut)):
                # What was skipped for want of this step may leave other steps with nothing to serve.
                commands = played if played == shortcut else shortening.minimal(index, played)
                break
        plans[index] = shortening.plan(index, commands, plans[index + 1])
    for index in range(1, episode.peak):
        if plans[index - 1].commands == (episode.steps[index - 1].command, *plans[index].commands):
            plans[index] = plans[index]._replace(reversals=shortening.reversals(index, plans[index]))
    return {index: plans[index] for index in range(episode.peak)}


def corrected_plans(episode: Episode, better: Plan, replayer: Replayer) -> Plans:
    """For the steps where an episode fell short, the rest of a better plan for its game, if that works."""
    shortening = _Shortening(episode, better, replayer)
    plans, later = {}, better._replace(commands=())
    for index in reversed(range(episode.peak, min(len(episode.steps), episode.peak + _CORRECTED_STEPS))):
        # The episode may have done the first part of the better plan in its own way.
        admissible = episode.situations[index].observation.commands
        starts = [start for start, command in enumerate(better.commands) if command in admissible]
        replays = (shortening.replay(index, better.commands[start:]) for start in starts[:_STARTS_TRIED])
        if played := next(filter(None, replays), None):
            later = plans[index] = shortening.plan(index, shortening.minimal(index, played), later)
    return plans


def is_setback(plans: Plans, index: int) -> bool:
    """Whether a step made the way to reward longer."""
    return {index, index + 1} <= plans.keys() and len(plans[index + 1].commands) > len(plans[index].commands)


def _goal(episode: Episode) -> Plan:
    return Plan((), frozenset(), episode.best_score, episode.won)


def _shortcuts(episode: Episode, index: int, plans: Plans) -> Iterator[Commands]:
    """The plans of the next situation, and of those that come back to this scene or this room."""
    if episode.steps[index].reward <= 0:
        yield plans[index + 1].commands
    here = episode.situations[index].observation
    later = {other: episode.situations[other].observation for other in range(index + 1, episode.peak)}
    same_room = [
        other for other, seen in later.items() if seen.room == here.room and seen.score <= here.score
    ]
    same_scene = [other for other in same_room if later[other].scene == here.scene]
    yield from (plans[other].commands for other in same_scene[-1:] + same_room[:1])


class _Shortening:
    """Replays from the steps of one episode toward one goal."""

    def __init__(self, episode: Episode, goal: Plan, replayer: Replayer) -> None:
        self._episode, self._goal, self._replayer = episode, goal, replayer
        self._rewarded = {step.command for step in episode.steps if step.reward > 0}
        self._must_wait: set[Command] = set()

    def replay(self, index: int, commands: Sequence[Command]) -> Commands | None:
        """Those of the commands that get played from a step on, if they reach the goal."""
        state = self._replayer.before(index)
        if state is None:
            return None
        played = []
        for command in commands:
            if state.advance(command.text):
                played.append(command)
            if state.score >= self._goal.score and (state.done or not self._goal.won):
                return tuple(played)
            if state.done:
                break
        return None

    def minimal(self, index: int, commands: Commands) -> Commands:
        position = 0
        while position < len(commands) - 1:
            others = commands[:position] + commands[position + 1 :]
            if commands[position] not in self._rewarded and (played := self.replay(index, others)):
                commands = played
            else:
                position += 1
        return commands

    def reversals(self, index: int, plan: Plan) -> frozenset[Command]:
        """Only the commands that the last step made possible on its own arguments are tried."""
        last, offered = self._episode.steps[index - 1], self._episode.situations[index].observation.commands
        new = set(offered).difference(last.situation.observation.commands, plan.commands)
        suspects = (command for command in new if command.args == last.command.args)
        return frozenset(command for command in suspects if not self.replay(index, (command, *plan.commands)))

    def plan(self, index: int, commands: Commands, later: Plan) -> Plan:
        """The plan of these commands, with each that could be moved to the front."""
        admissible = set(self._episode.situations[index].observation.commands)
        first_commands = {commands[0]} | (
            later.first_commands & admissible if commands == later.commands else set()
        )
        # A command that could not go first at a later step is not tried at an earlier one.
        self._must_wait -= first_commands
        for position, command in enumerate(commands):
            if command in admissible and command not in first_commands and command not in self._must_wait:
                reordered = (command, *commands[:position], *commands[position + 1 :])
                if (played := self.replay(index, reordered)) and len(played) < len(commands):
                    return self.plan(index, self.minimal(index, played), later)
                (first_commands if played else self._must_wait).add(command)
        return self._goal._replace(commands=commands, first_commands=frozenset(first_commands))
