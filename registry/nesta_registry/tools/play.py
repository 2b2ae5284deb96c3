"""A game played by a person, with the agent at their elbow."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from nesta_core.component import Progress, silent
from nesta_core.episodes import Choice, Episode, Step
from nesta_core.errors import NestaError
from nesta_core.observation import Observation
from nesta_core.play import Playthrough
from nesta_core.protocols import Persistent, Symbolic
from nesta_core.rules.model import RuleSet
from nesta_core.rules.syntax import format_rules, parse_rules
from nesta_registry.config.settings import Config
from nesta_registry.runs.demonstration_files import append_demonstration, read_demonstrations
from nesta_registry.runs.demonstrations import admissible_command
from nesta_registry.runs.experiment import Experiment
from nesta_registry.runs.folder import require_writable
from nesta_registry.runs.saved_policies import saved_experiment
from nesta_registry.tools.episode_lookup import find_game
from nesta_registry.tools.explain import Explanation


class Session:
    """One game. The agent is a run folder's, plays `rules`, or is trained first. Close it after use.

    With `record`, closing adds the episode to that file of demonstrations.
    """

    def __init__(
        self,
        run: Path | str | None = None,
        game: str | None = None,
        split: str | None = None,
        progress: Progress = silent,
        *,
        record: Path | str | None = None,
        **settings: Any,
    ) -> None:
        self._record = Path(record) if record else None
        if self._record:
            _require_recordable(self._record)
            split = split or "train"
        if run:
            experiment = saved_experiment(Path(run), settings, progress)
        else:
            experiment = Experiment(Config.of(settings), progress)
        splits, policy = experiment.composition.splits, experiment.policy
        split, name = find_game({key: [g.name for g in games] for key, games in splits.items()}, split, game)
        if self._record and split != "train":
            raise NestaError("Only a training game can be a demonstration. Leave out --split or --record.")
        chosen = next(candidate for candidate in splits[split] if candidate.name == name)
        if not (run and isinstance(policy, Persistent)):
            experiment.train()
        # Learned rules get their line numbers from being printed.
        self._rules = policy.rules if isinstance(policy, Symbolic) else None
        if self._rules and experiment.learns:
            self._rules = parse_rules(format_rules(self._rules), "rules.lp")
        self._environment = chosen.open()
        self._playthrough = Playthrough(
            chosen, self._environment, experiment.perception, experiment.config.max_steps
        )
        self._actor = experiment.composition.begin(name)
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
        return explain_choice(self.episode, self._agents_choice(), self._rules)

    def step(self, text: str = "") -> Step:
        """Play an admissible command, or the agent's if the text is empty."""
        choice = self._agents_choice()
        if text.strip():
            choice = Choice(admissible_command(text, self.observation))
        self._choice = None
        return self._playthrough.step(choice)

    def close(self) -> None:
        self._save_recording()
        self._environment.close()

    def _save_recording(self) -> None:
        episode = self.episode
        if self._record and episode.steps:
            commands = [step.command.text for step in episode.steps]
            append_demonstration(self._record, f"train/{episode.game}", commands)
            self._record = None

    def _agents_choice(self) -> Choice:
        """An actor may keep a state, so it is asked once a turn."""
        if self.over:
            raise NestaError("The game is over. Start another session.")
        self._choice = self._choice or self._actor(self._playthrough.situation)
        return self._choice


def explain_choice(episode: Episode, choice: Choice, rules: RuleSet | None) -> Explanation:
    """Explain a command that is about to be played, as the next step of an episode."""
    planned = Step(episode.final, choice, 0.0)
    return Explanation.of(replace(episode, steps=(*episode.steps, planned)), len(episode.steps), rules)


def _require_recordable(path: Path) -> None:
    """Refuse a file of another kind, or a place that takes no file, before the game is played."""
    if path.exists():
        read_demonstrations(path)
    require_writable(path)
