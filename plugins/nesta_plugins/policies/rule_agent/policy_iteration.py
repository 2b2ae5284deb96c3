"""The training loop: test the rules, explore where they fail, learn, and keep the rules that played best."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from statistics import fmean
from typing import NamedTuple

from nesta_core.games import Game
from nesta_core.rules.decision import Decider
from nesta_core.rules.model import RuleSet
from nesta_core.training import Training
from nesta_plugins.policies.rule_agent.imitation import with_fitted_knowledge, with_scoring_pruned
from nesta_plugins.policies.rule_agent.learning import learn_rules
from nesta_plugins.policies.rule_agent.options import RuleAgentOptions
from nesta_plugins.policies.rule_agent.rollouts import Rollouts, Trial
from nesta_plugins.policies.rule_agent.simplification import without_subsumed

_FAILURES_PER_TEST = 24
"""A test ends at this many lost games, so that poor rules cost few steps."""
_PATIENCE = 2
"""Once the rules win every game, training ends after this many tests that find none better."""
_PATIENCE_WHILE_LOSING = 6
_LEAST_BATCH = 40
_MOST_BATCHES = 6
_EXTENSION = 4
_MOST_EXTENDED_STEPS = 20_000
"""While the best rules lose a game, the budget of steps is multiplied, up to this limit."""
_SCORE_PER_LITERAL = 0.03
_STEPS_PER_LITERAL = 1.0
"""Between rule sets of one score, a literal weighs as much as this many steps in one game."""


class Learned(NamedTuple):
    rules: RuleSet
    losses: list[float]


class _Tested(NamedTuple):
    learned: Learned
    trials: dict[Game, Trial]

    @property
    def score(self) -> float:
        return fmean(trial.score for trial in self.trials.values())

    @property
    def failed(self) -> list[Game]:
        return [game for game, trial in self.trials.items() if not trial.won]

    @property
    def merit(self) -> tuple[bool, float, float]:
        size = sum(1 + len(clause.body) for clause in self.learned.rules.clauses)
        steps = sum(trial.steps for trial in self.trials.values()) + _STEPS_PER_LITERAL * size
        score = self.score - _SCORE_PER_LITERAL * size / len(self.trials) * bool(self.failed)
        return not self.failed, round(score, 6), -steps / len(self.trials)


class PolicyIteration:
    def __init__(
        self,
        training: Training,
        pinned: RuleSet,
        options: RuleAgentOptions,
        rng: Callable[..., random.Random],
    ) -> None:
        self._training, self._pinned, self._options, self._rng = training, pinned, options, rng
        self._rollouts = Rollouts(training, options)
        self._latest = Learned(pinned, [])
        self._best: _Tested | None = None
        self._uncorrected: list[Game] = []
        self._games = list(training.by_digest.values())

    def run(self) -> Learned:
        rules, losses = self._trained()
        return Learned(without_subsumed(rules, self._pinned), losses)

    def _trained(self) -> Learned:
        for episode in with_fitted_knowledge(self._training):
            self._rollouts.keep(episode, demonstrated=True)
        if self._training.demonstrations:
            self._learn()
        if not self._training.episodes:
            return self._latest._replace(
                rules=with_scoring_pruned(self._latest.rules, self._training.demonstrations)
            )
        best = self._until_converged() if self._training.flexible else self._in_rounds()
        return best.learned if best and self._options.validation else self._latest

    def _in_rounds(self) -> _Tested | None:
        """Play each game as often as the user said. Many games go in batches, with learning between."""
        count = min(_MOST_BATCHES, max(1, len(self._games) // _LEAST_BATCH))
        for round_, batch in product(range(self._training.episodes), range(count)):
            (self._explore if round_ % 2 else self._test)(self._games[batch::count])
            self._learn()
        # Rules that lost a game have had more to learn from since, and a batch is too small a test.
        return self._best if self._best and not self._best.failed and count == 1 else None

    def _until_converged(self) -> _Tested | None:
        test = min(len(self._games), 2 * _FAILURES_PER_TEST)
        progress, stale = None, 0
        while self._can_afford(test):
            tested = self._test(self._games)
            assert self._best
            now = self._best.merit, self._rollouts.archive.total_score
            progress, stale = now, stale + 1 if now == progress and self._rollouts.archive.total_score else 0
            if stale >= (_PATIENCE_WHILE_LOSING if self._best.failed else _PATIENCE):
                break
            losing = self._best.failed and tested.learned.rules.clauses
            if losing and self._can_afford(2 * len(tested.failed) + test):
                self._explore(2 * tested.failed)
            if self._can_afford(test):
                self._learn()
        return self._best

    def _can_afford(self, episodes: int) -> bool:
        training = self._training
        budget = training.episodes * len(self._games) * training.max_steps
        if not self._best or self._best.failed:
            budget = max(budget, min(_EXTENSION * budget, _MOST_EXTENDED_STEPS))
        return sum(outcome.steps for outcome in training.outcomes) + episodes * training.max_steps <= budget

    def _test(self, games: Sequence[Game]) -> _Tested:
        decider = self._decider()
        tested, failures = _Tested(self._latest, {}), 0
        # Against rules that win every game, one loss settles the matter.
        most_failures = 1 if self._best and not self._best.failed else _FAILURES_PER_TEST
        for game in self._next_rng().sample(games, len(games)):
            tested.trials[game] = self._rollouts.test(game, decider, self._next_rng())
            failures += not tested.trials[game].won
            if self._training.flexible and failures == most_failures:
                break
        self._uncorrected = tested.failed
        if self._best is None or tested.merit >= self._best.merit:
            self._best = tested
        metrics = {
            "score": tested.score,
            "won": 1 - failures / len(tested.trials),
            "steps": fmean(trial.steps for trial in tested.trials.values()),
            "clauses": len(self._latest.rules.clauses),
        }
        self._training.monitor("round", metrics)
        return tested

    def _explore(self, games: Sequence[Game]) -> None:
        decider = self._decider()
        for game in games:
            self._rollouts.explore(game, decider, self._next_rng())

    def _decider(self) -> Decider:
        """In training a loop is a failure to learn from, so it is not broken."""
        rules = self._latest.rules
        return Decider(replace(rules, choice="greedy") if rules.choice == "tabu" else rules)

    def _next_rng(self) -> random.Random:
        return self._rng("train", len(self._training.outcomes))

    def _learn(self) -> None:
        training = self._training
        while self._uncorrected:
            self._rollouts.correct(self._uncorrected.pop())
        if training.perception:
            training.perception.knowledge.fit(self._rollouts.recent)
        self._rollouts.recent = []
        archive, choice = self._rollouts.archive, self._options.choice
        # Tabu would stop a command that has to be repeated.
        rules = learn_rules(
            training,
            archive.plans,
            self._pinned,
            "greedy" if choice == "tabu" and archive.repeats else choice,
        )
        self._latest = Learned(rules, list(getattr(training.learner, "losses", ())))
