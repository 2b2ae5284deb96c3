"""What a policy is handed to train itself with, and the account of what training cost."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol, runtime_checkable

from nesta_core.component import Progress, silent
from nesta_core.episodes import Episode
from nesta_core.games import Environment, Game
from nesta_core.observation import Template
from nesta_core.perception import Perception
from nesta_core.plans import Plan, Plans, corrected_plans, plans_as_played, shortened_plans
from nesta_core.play import Playthrough
from nesta_core.protocols import Learner, Pruner
from nesta_core.replay import Replayer

Monitor = Callable[[str, Mapping[str, float]], None]
"""Told of each `episode` and each `round` of training, with its metrics by name."""


def unmonitored(event: str, metrics: Mapping[str, float]) -> None:
    """The monitor that keeps nothing."""


class Outcome(NamedTuple):
    """One training episode, as a point of the learning curve."""

    game: str
    steps: int
    score: float


@dataclass
class Training:
    """The training games and the run's other components. Every step played through it is counted."""

    games: Sequence[Game]
    episodes: int
    """Episodes to play of each game."""
    max_steps: int
    perception: Perception | None
    pruner: Pruner
    learner: Learner
    progress: Progress = silent
    flexible: bool = False
    """The user named no number of episodes, so a policy may spend the steps that it saves on more of them."""
    demonstrations: Sequence[Episode] = ()
    """Episodes that someone else played. A policy that learns from them sets `takes_demonstrations`."""
    monitor: Monitor = unmonitored
    outcomes: list[Outcome] = field(default_factory=list)
    replay_steps: int = 0
    _environments: dict[str, Environment] = field(default_factory=dict)

    def start(self, game: Game) -> Playthrough:
        """Begin an episode. Each game has one environment, so its last episode must be over."""
        return Playthrough(game, self._environment(game), self.perception, self.max_steps, training=True)

    def record(self, episode: Episode) -> None:
        """Count a finished episode."""
        self.outcomes.append(Outcome(episode.game, len(episode.steps), episode.score))
        self.monitor("episode", {"score": episode.score, "won": episode.won, "steps": len(episode.steps)})
        self.progress(
            "Training", len(self.outcomes), max(len(self.outcomes), self.episodes * len(self.games))
        )

    def prune(self, episodes: Sequence[Episode]) -> frozenset[Template]:
        """Ask the pruner which templates to drop. No episode may be in progress."""
        with self._replayers() as replayer_of:
            replayable = list(filter(self._is_replayable, episodes))
            return self.pruner.prune(replayable, lambda episode: replayer_of(episode).start())

    def shorten(self, episode: Episode) -> Plans:
        """A plan for each step up to the episode's best score. No episode may be in progress."""
        if not self._is_replayable(episode):
            return plans_as_played(episode)
        with self._replayers() as replayer_of:
            return shortened_plans(episode, replayer_of(episode))

    def correct(self, episode: Episode, better: Plan) -> Plans:
        """Plans for the steps from which a better plan for the game could still have been followed."""
        if not self._is_replayable(episode):
            return {}
        with self._replayers() as replayer_of:
            return corrected_plans(episode, better, replayer_of(episode))

    @cached_property
    def by_digest(self) -> dict[str, Game]:
        """The games, each once."""
        return {game.digest: game for game in self.games}

    def _environment(self, game: Game) -> Environment:
        if game.digest not in self._environments:
            self._environments[game.digest] = game.open()
        return self._environments[game.digest]

    def _is_replayable(self, episode: Episode) -> bool:
        """An environment that is too slow to replay, or that depends on chance, sets `replayable` false."""
        return getattr(self._environment(self.by_digest[episode.digest]), "replayable", True)

    @contextmanager
    def _replayers(self) -> Iterator[Callable[[Episode], Replayer]]:
        replayers: list[Replayer] = []

        def replayer_of(episode: Episode) -> Replayer:
            replayers.append(Replayer(self._environment(self.by_digest[episode.digest]), episode))
            return replayers[-1]

        yield replayer_of
        self.replay_steps += sum(replayer.steps for replayer in replayers)

    def close(self) -> None:
        while self._environments:
            self._environments.popitem()[1].close()


@runtime_checkable
class Trainable(Protocol):
    """Optional for a policy: it learns from the training games."""

    default_episodes: int
    """Episodes per game where the user gives no number."""

    def train(self, training: Training) -> None: ...
