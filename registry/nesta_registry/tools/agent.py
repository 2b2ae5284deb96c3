"""A saved agent that plays in the caller's own loop."""

import math
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from nesta_core.component import silent
from nesta_core.episodes import Choice
from nesta_core.errors import NestaError
from nesta_core.facts import Fact
from nesta_core.games import Edge, Game
from nesta_core.observation import Command, Observation
from nesta_core.play import Playthrough
from nesta_core.protocols import Persistent, Symbolic
from nesta_core.room_names import room_name
from nesta_registry.config.settings import Config
from nesta_registry.runs.experiment import Experiment
from nesta_registry.runs.saved_policies import command_templates, saved_experiment
from nesta_registry.tools.explain import Explanation
from nesta_registry.tools.play import explain_choice

_CACHED_COMMANDS = 1 << 16
# These may name plugins and files that are absent where the agent is used.
_NOT_NEEDED = ("suite", "level", "games", "engine", "pruner", "learner", "checker", "demonstrations")


def load_agent(path: Path | str, *, templates: Sequence[str] = (), **settings: Any) -> Agent:
    """The agent of a run folder or a rule file. Settings, as `run` takes them, win over the saved ones.

    `templates` say how commands split into arguments, as in `Command.parse`. A run folder brings its own.
    """
    path = Path(path).expanduser()
    if not path.is_dir():
        return Agent(Experiment(Config.of({"rules": path}, settings)), templates)
    experiment = saved_experiment(path, settings, silent, without=_NOT_NEEDED)
    if experiment.learns and not isinstance(experiment.policy, Persistent):
        raise NestaError(
            f"{path}: the policy '{experiment.config.policy}' saved nothing of what it learned. "
            "Give it the methods save(folder) and load(folder), and repeat the run."
        )
    return Agent(experiment, templates or command_templates(path))


class _CallersGame:
    """Stands for the caller's environment, so that a run's own episode loop does the perceiving."""

    engine = "caller"
    max_score = math.inf
    observation: Observation

    def reset(self) -> Observation:
        return self.observation

    def step(self, command: str) -> Observation:
        return self.observation

    def close(self) -> None:
        pass


class Agent:
    """Plays one episode at a time. It takes each command that it returns to have been played."""

    def __init__(self, experiment: Experiment, templates: Sequence[str] = ()) -> None:
        self._parse = lru_cache(_CACHED_COMMANDS)(partial(Command.parse, templates=tuple(templates)))
        self._experiment = experiment
        self._perception = experiment.perception_for_play()
        self._environment = _CallersGame()
        self._episodes: Counter[str] = Counter()
        self.reset()

    def reset(self, game: str = "", graph: Iterable[Sequence[Any]] = ()) -> None:
        """Start an episode.

        `game` is the game's name, from which a policy that samples seeds its choices as it does in a run.
        `graph` holds the (head, relation, tail) edges that the knowledge source `supplied` reads.
        """
        edges = tuple(Edge(*edge) for edge in graph)
        self._game = Game(game, "", lambda: self._environment, lambda: edges)
        self._turn: tuple[Playthrough, Choice] | None = None

    def act(
        self,
        text: str,
        commands: Iterable[str | Command],
        *,
        description: str = "",
        inventory: str = "",
        objective: str = "",
        score: float = 0.0,
        room: str | None = None,
        facts: Iterable[Fact] = (),
    ) -> str:
        """Choose one of the admissible `commands`. `text` is the game's answer to the last command."""
        if isinstance(commands, str):
            raise NestaError("act() takes a list of commands, and was given one string.")
        offered = tuple(each if isinstance(each, Command) else self._parse(each) for each in commands)
        if not offered:
            raise NestaError(
                "act() was given no commands to choose from. If the episode is over, call reset()."
            )
        room = room_name(description) if room is None else room
        seen = Observation(text, description, inventory, objective, room, offered, float(score))
        self._environment.observation = replace(seen, facts=tuple(facts))
        if self._turn is None:
            playthrough = self._begin()
        else:
            playthrough, last_choice = self._turn
            playthrough.step(last_choice)
        choice = self._actor(playthrough.situation)
        self._turn = playthrough, choice
        return choice.command.text

    @property
    def reason(self) -> str:
        """Why the last command was chosen, on one line."""
        return self.explain().reason

    def explain(self) -> Explanation:
        """The last choice in full: the facts, the clause that fired and the runner-up."""
        if self._turn is None:
            raise NestaError("The agent has chosen nothing in this episode. Call act() first.")
        playthrough, choice = self._turn
        policy = self._experiment.policy
        return explain_choice(
            playthrough.episode, choice, policy.rules if isinstance(policy, Symbolic) else None
        )

    def _begin(self) -> Playthrough:
        experiment, name = self._experiment, self._game.name
        self._actor = experiment.composition.begin(name, self._episodes[name])
        self._episodes[name] += 1
        return Playthrough(self._game, self._environment, self._perception, sys.maxsize)
