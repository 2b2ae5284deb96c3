"""A game played by a person, with the agent at their elbow."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from nesta_core.component import Progress, silent
from nesta_core.episodes import Choice, Episode, Step
from nesta_core.errors import NestaError, nearest
from nesta_core.observation import Observation
from nesta_core.play import Playthrough
from nesta_core.protocols import Persistent, Symbolic
from nesta_core.rules.syntax import format_rules, parse_rules
from nesta_registry.config.settings import Config
from nesta_registry.runs.experiment import Experiment
from nesta_registry.runs.folder import load_result
from nesta_registry.tools.episode_lookup import find_game
from nesta_registry.tools.explain import Explanation


class Session:
    """One game. The agent is a run folder's, plays `rules`, or is trained first. Close it after use."""

    def __init__(
        self,
        run: Path | str | None = None,
        game: str | None = None,
        split: str | None = None,
        progress: Progress = silent,
        **settings: Any,
    ) -> None:
        experiment = Experiment(Config.of(*_settings_of(run), settings), progress)
        splits, policy = experiment.composition.splits, experiment.policy
        split, name = find_game({key: [g.name for g in games] for key, games in splits.items()}, split, game)
        chosen = next(candidate for candidate in splits[split] if candidate.name == name)
        if run and isinstance(policy, Persistent):
            policy.load(Path(run))
        else:
            experiment.train()
        # Learned rules get their line numbers from being printed.
        self._rules = policy.rules if isinstance(policy, Symbolic) else None
        if self._rules and experiment.learns:
            self._rules = parse_rules(format_rules(self._rules), "rules.lp")
        self._environment = chosen.open()
        self._playthrough = Playthrough(
            chosen, self._environment, experiment.perception, experiment.config.max_steps
        )
        self._actor = policy.begin(experiment.composition.context.rng("evaluate", name, 0))
        self._choice: Choice | None = None

    @property
    def observation(self) -> Observation:
        return self._playthrough.situation.observation

    @property
    def over(self) -> bool:
        return self._playthrough.over

    @property
    def episode(self) -> Episode:
        return self._playthrough.episode

    def suggest(self) -> Explanation:
        """The agent's command for this turn, with its reasons."""
        episode = self.episode
        planned = Step(episode.final, self._agents_choice(), 0.0)
        return Explanation.of(
            replace(episode, steps=(*episode.steps, planned)), len(episode.steps), self._rules
        )

    def step(self, text: str = "") -> Step:
        """Play an admissible command, or the agent's if the text is empty."""
        choice = self._agents_choice()
        if typed := " ".join(text.lower().split()):
            commands = {command.text.lower(): command for command in self.observation.commands}
            if typed not in commands:
                hint = f" Did you mean '{match}'?" if (match := nearest(typed, commands)) else ""
                raise NestaError(f"'{text.strip()}' is not admissible here.{hint}")
            choice = Choice(commands[typed])
        self._choice = None
        return self._playthrough.step(choice)

    def close(self) -> None:
        self._environment.close()

    def _agents_choice(self) -> Choice:
        """An actor may keep a state, so it is asked once a turn."""
        if self.over:
            raise NestaError("The game is over. Start another session.")
        self._choice = self._choice or self._actor(self._playthrough.situation)
        return self._choice


def _settings_of(run: Path | str | None) -> list[dict[str, Any]]:
    if run is None:
        return []
    result = load_result(run)
    rules = {"rules": Path(run) / "rules.lp", "pin": None} if result.rules is not None else {}
    return [result.config | rules]
