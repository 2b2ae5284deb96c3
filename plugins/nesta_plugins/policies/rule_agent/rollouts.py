"""The episodes of training: those that test the rules, and those that explore around them."""

import random
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from nesta_core.credit import RULES_STUCK
from nesta_core.episodes import Choice, Episode, Situation
from nesta_core.games import Game
from nesta_core.observation import Template
from nesta_core.plans import Plans, plans_as_played
from nesta_core.play import Playthrough
from nesta_core.rules.decision import Decider, kept_commands
from nesta_core.training import Training
from nesta_plugins.policies.rule_agent.archive import Archive
from nesta_plugins.policies.rule_agent.bandits import Bandit
from nesta_plugins.policies.rule_agent.exploration import Explorer
from nesta_plugins.policies.rule_agent.options import RuleAgentOptions

_LONGEST_DEPARTURE = 9
_TRY_UNUSED = 0.7
"""In a departure, the chance of offering a command whose template the rules did not use in that game."""
_KEEP_TEMPLATE = 0.8
"""Otherwise, the chance of varying only the arguments of the command that the rules would have played."""

Point = tuple[Template, Template | None]
"""A place to depart from the rules: the template that they play there, and the one before it."""


class Trial(NamedTuple):
    """How far the rules got in one game with no help. A game that they did not win counts all its steps."""

    score: float
    won: bool
    steps: int


class Rollouts:
    def __init__(self, training: Training, options: RuleAgentOptions) -> None:
        self._training, self._options = training, options
        self._explorer, self._departures = Explorer(), Bandit()
        self._failures: dict[str, Episode] = {}
        """The last test of each game, if the rules did not win it, as far as they played."""
        self._continuations: dict[str, Plans] = {}
        self.archive = Archive(len(training.games))
        self.recent: list[Episode] = []
        """The episodes that knowledge has not been fitted to."""

    def keep(self, episode: Episode, demonstrated: bool = False) -> None:
        plans = self.archive.plans_of(episode)
        if plans is None:
            plans = self._training.shorten(episode) if self._options.shortening else plans_as_played(episode)
        self._explorer.review(episode, plans)
        self.archive.add(episode, plans)
        if demonstrated:
            self.archive.keep(episode, plans, "demonstrated")
        self.recent.append(episode)

    def test(self, game: Game, decider: Decider, rng: random.Random) -> Trial:
        """Play the rules until they are stuck, and explore from there."""
        play = self._training.start(game)
        while not play.over and (choice := self._advice(game, decider, play.situation, rng)):
            play.step(choice)
        unaided = play.episode
        if not play.over:
            refused, choice = (
                decider.choose(play.situation, rng),
                self._exploring(game, decider, play.situation, rng),
            )
            failed = [refused.command] if "clause" in refused.notes else []
            play.step(replace(choice, notes={**choice.notes, RULES_STUCK: failed}))
        self._failures.pop(game.digest, None)
        if not unaided.won:
            self._failures[game.digest] = play.episode
        episode = self._finish(game, play, decider, rng, epsilon=0.0)
        self._continuations[game.digest] = self.archive.plans_of(episode) or {}
        return Trial(
            unaided.score, unaided.won, len(unaided.steps) if unaided.won else self._training.max_steps
        )

    def correct(self, game: Game) -> None:
        """Find what the rules should have played in a test that they failed, if the game has gone better."""
        failure, better = self._failures[game.digest], self.archive.best_plan(game.digest)
        if not self._options.corrections:
            return
        # Where exploring went on to do as well as any episode, its own plans are the nearest to hand.
        own = self._continuations.pop(game.digest)
        plans: Plans = {index: plan for index, plan in own.items() if index < len(failure.steps)}
        if better and better.score > max([failure.best_score, *(plan.score for plan in plans.values())]):
            plans = {**plans, **self._training.correct(failure, better)}
        self.archive.keep(failure, plans, "failed")

    def explore(self, game: Game, decider: Decider, rng: random.Random) -> None:
        """Go back to a step of the failed test, depart from the rules there, and then let them finish."""
        play, failure = self._training.start(game), self._failures.get(game.digest)
        if not (self._options.departures and failure and failure.steps):
            self._finish(game, play, decider, rng, self._options.exploration)
            return
        points = _departure_points(failure)
        _, point = self._departures.choose([(None, point) for point in points], rng)
        # The first time is the likeliest to matter, as later ones may follow from it.
        index = rng.choice([points[point][0], rng.choice(points[point])])
        for command in failure.steps[index].situation.history:
            if not play.over and command in play.situation.observation.commands:
                play.step(Choice(command))
        self._depart(play, failure, point, rng)
        episode = self._finish(game, play, decider, rng, self._options.exploration)
        self._departures.update((None, point), episode.best_score > failure.best_score)

    def _depart(self, play: Playthrough, failure: Episode, point: Point, rng: random.Random) -> None:
        start, used = len(play.situation.history), {step.command.template for step in failure.steps}
        left = rng.randint(1, _LONGEST_DEPARTURE)
        while left and not play.over:
            admissible = play.situation.observation.commands
            offered = [c for c in admissible if c.template not in used and rng.random() < _TRY_UNUSED]
            if not offered:
                left -= 1
                if rng.random() < _KEEP_TEMPLATE:
                    offered = [command for command in admissible if command.template == point[0]]
            choice = self._explorer.choose(
                failure.digest, play.situation, offered or admissible, rng, point, start
            )
            used.add(play.step(choice).command.template)

    def _finish(
        self, game: Game, play: Playthrough, decider: Decider, rng: random.Random, epsilon: float
    ) -> Episode:
        while not play.over:
            choice = self._advice(game, decider, play.situation, rng)
            if not choice or rng.random() < (epsilon if choice.notes["fired"] else 0.5):
                choice = self._exploring(game, decider, play.situation, rng)
            play.step(choice)
        episode = play.episode
        self._training.record(episode)
        self.keep(episode)
        return episode

    def _advice(
        self, game: Game, decider: Decider, situation: Situation, rng: random.Random
    ) -> Choice | None:
        """The rules' choice, unless they have none, are in a loop, or would lose as they did before."""
        choice = decider.choose(situation, rng)
        looping = situation.repeats.count(choice.command) > self.archive.repeats
        fatal = self._explorer.dead_ends.is_certain(game.digest, situation, choice.command)
        return choice if "clause" in choice.notes and not looping and not fatal else None

    def _exploring(self, game: Game, decider: Decider, situation: Situation, rng: random.Random) -> Choice:
        commands = situation.observation.commands
        # A game that has never been won may need a template that the others did not.
        offered = (
            kept_commands(commands, decider.rules.pruned) if self.archive.has_won(game.digest) else commands
        )
        return self._explorer.choose(game.digest, situation, offered, rng)


def _departure_points(episode: Episode) -> dict[Point, list[int]]:
    points: defaultdict[Point, list[int]] = defaultdict(list)
    before = None
    for index, step in enumerate(episode.steps):
        points[step.command.template, before].append(index)
        before = step.command.template
    return points
