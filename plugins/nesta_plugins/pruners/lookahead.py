"""Look-ahead pruning (NESTA, section 2.3): replay rewarded episodes without a template."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

from nesta_core.component import Component
from nesta_core.episodes import Episode
from nesta_core.observation import Template
from nesta_core.protocols import Restart

_FEW_GAMES = 3
"""With fewer rewarded games, the next one may well reward another verb on the same number of things."""


class _Replayed(NamedTuple):
    scores_the_same: bool
    played: frozenset[Template]


class _Trial:
    """A rewarded episode up to its highest score, and the replays made of it so far."""

    def __init__(self, episode: Episode) -> None:
        self._best_score = episode.best_score
        steps = episode.steps[: episode.peak]
        self._commands = [step.command for step in steps]
        self.templates = frozenset(command.template for command in self._commands)
        self.rewarded = frozenset(step.command.template for step in steps if step.reward > 0)
        self.informing = frozenset(
            step.command.template
            for index, step in enumerate(steps)
            if (subjects := {name for fact in episode.told(index) for name in fact.args})
            and any(later.reward > 0 and subjects & set(later.command.args[:1]) for later in steps[index:])
        )
        self._replays = {frozenset[Template](): _Replayed(True, self.templates)}

    def without(self, dropped: set[Template], episode: Episode, restart: Restart) -> _Replayed:
        key = self.templates & dropped
        if key not in self._replays:
            state = restart(episode)
            played = frozenset(
                command.template
                for command in self._commands
                if command.template not in key and not state.done and state.advance(command.text)
            )
            self._replays[key] = _Replayed(state.score >= self._best_score, played)
        return self._replays[key]


class Lookahead(Component):
    """Templates are dropped one after another, since two that undo each other only seem needed in pairs."""

    @cached_property
    def _trials(self) -> WeakKeyDictionary[Episode, _Trial]:
        return WeakKeyDictionary()

    def prune(self, episodes: Sequence[Episode], restart: Restart) -> frozenset[Template]:
        for episode in episodes:
            if episode not in self._trials:
                self._trials[episode] = _Trial(episode)
        trials = [(self._trials[episode], episode) for episode in episodes]
        needed = {template for trial, _ in trials for template in trial.rewarded | trial.informing}
        suspects = sorted({template for trial, _ in trials for template in trial.templates} - needed)
        if len({episode.digest for episode in episodes if episode.peak}) < _FEW_GAMES:
            arities = {template.arity for trial, _ in trials for template in trial.rewarded}
            suspects = [template for template in suspects if template.arity not in arities]

        def harmless(dropped: set[Template]) -> bool:
            return all(trial.without(dropped, episode, restart).scores_the_same for trial, episode in trials)

        def still_played(template: Template, dropped: set[Template]) -> bool:
            return any(
                template in trial.templates and template in trial.without(dropped, episode, restart).played
                for trial, episode in trials
            )

        dropped: set[Template] = set()
        for template in suspects:
            if harmless(dropped | {template}):
                dropped.add(template)
        # What was only ever played to undo a dropped template has never been put to the test.
        for template in sorted(dropped):
            if not still_played(template, dropped - {template}):
                dropped.remove(template)
        return frozenset(dropped)
