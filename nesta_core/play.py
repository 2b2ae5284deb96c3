"""The episode loop."""

from collections.abc import Hashable

from nesta_core.episodes import Choice, Episode, Situation, Step
from nesta_core.errors import NestaError
from nesta_core.games import Environment, Game
from nesta_core.observation import Command, Observation
from nesta_core.perception import Perceiver, Perception
from nesta_core.protocols import Actor


class Playthrough:
    """An episode in progress. Step it by hand to play several side by side, or let `finish` do it."""

    def __init__(
        self,
        game: Game,
        environment: Environment,
        perception: Perception | None,
        max_steps: int,
        training: bool = False,
    ) -> None:
        self._game = game
        self._environment = environment
        self._perceiver = Perceiver(perception, game, training) if perception else None
        self._max_steps = max_steps
        self._steps: list[Step] = []
        self._repeats: dict[Hashable, tuple[Command, ...]] = {}
        self.situation = self._perceive(environment.reset(), ())

    @property
    def over(self) -> bool:
        observation = self.situation.observation
        return observation.done or not observation.commands or len(self._steps) >= self._max_steps

    @property
    def episode(self) -> Episode:
        """The episode so far."""
        game = self._game
        return Episode(
            game.name, game.digest, tuple(self._steps), self.situation, self._environment.max_score
        )

    def step(self, choice: Choice) -> Step:
        if not isinstance(choice, Choice) or not isinstance(choice.command, Command):
            raise NestaError(
                f"{self._game.name}: the policy returned {choice!r:.80}. "
                "Return Choice(command), with one of situation.observation.commands."
            )
        before, command = self.situation, choice.command
        if command not in before.observation.commands:
            raise NestaError(
                f"{self._game.name}: the policy chose '{command.text}', which is not admissible. "
                "Choose from situation.observation.commands."
            )
        observation = self._environment.step(command.text)
        self._repeats[before.observation.scene] = (*before.repeats, command)
        self.situation = self._perceive(observation, (*before.history, command))
        self._steps.append(Step(before, choice, observation.score - before.observation.score))
        return self._steps[-1]

    def finish(self, actor: Actor) -> Episode:
        while not self.over:
            self.step(actor(self.situation))
        return self.episode

    def _perceive(self, observation: Observation, history: tuple[Command, ...]) -> Situation:
        repeats = self._repeats.get(observation.scene, ())
        if self._perceiver is None:
            return Situation(observation, history=history, repeats=repeats)
        return self._perceiver.perceive(observation, history, repeats)
