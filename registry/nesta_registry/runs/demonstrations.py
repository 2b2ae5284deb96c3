"""Replays demonstrations in their games, so that they become episodes like those the agent plays."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path

from nesta_core.component import Progress
from nesta_core.episodes import Choice, Episode
from nesta_core.errors import NestaError, nearest
from nesta_core.games import Game
from nesta_core.observation import Command, Observation
from nesta_core.perception import Perception
from nesta_core.play import Playthrough
from nesta_registry.runs.demonstration_files import Demonstration, Line, read_demonstrations
from nesta_registry.runs.folder import TRANSCRIPTS, load_result, read_transcripts

Splits = Mapping[str, Sequence[Game]]
_ACTIVITY = "Replaying the demonstrations"


def admissible_command(text: str, observation: Observation) -> Command:
    """The command that a person means by `text`, in which letter case and spacing do not matter."""
    commands = {_folded(command.text): command for command in observation.commands}
    exact = next((command for command in observation.commands if command.text == text), None)
    if found := exact or commands.get(_folded(text)):
        return found
    match = nearest(text[:200], commands)
    hint = f" Did you mean '{commands[match].text}'?" if match else ""
    raise NestaError(f"'{text.strip():.200}' is not admissible here.{hint}")


def _folded(text: str) -> str:
    return " ".join(text.lower().split())


def find_demonstrations(path: Path, splits: Splits) -> list[tuple[Game, Demonstration]]:
    """The demonstrations of a file or a run folder, each with its training game."""
    is_run = path.is_dir() or path.name == TRANSCRIPTS
    demonstrations = _of_run(path if path.is_dir() else path.parent) if is_run else read_demonstrations(path)
    if not demonstrations:
        raise NestaError(f"{path}: holds no demonstrations. Record one with `nesta play --record FILE`.")
    games = _GameIndex(splits)
    return [(games.training_game(demonstration), demonstration) for demonstration in demonstrations]


def _of_run(folder: Path) -> list[Demonstration]:
    load_result(folder)  # It refuses another kind of folder, and a newer format.
    demonstrations = []
    for number, transcript in read_transcripts(folder, lambda line: line).items():
        place = f"{folder / TRANSCRIPTS}:{number}"
        played = [turn.command.text for turn in transcript.turns if turn.command]
        commands = [Line(text, f"{place}, step {step}") for step, text in enumerate(played, start=1)]
        game = Line(f"{transcript.split}/{transcript.game}", place)
        demonstrations.append(Demonstration(game, commands, transcript.digest))
    return demonstrations


class _GameIndex:
    """Games by digest, by `SPLIT/NAME` and by name. A name that two splits share means the training game."""

    def __init__(self, splits: Splits) -> None:
        training_last = sorted(splits, key=lambda split: split == "train")
        games = [(split, game) for split in training_last for game in splits[split]]
        self._by_digest = {game.digest: (split, game) for split, game in games}
        self._by_name = {game.name: (split, game) for split, game in games}
        self._by_name |= {f"{split}/{game.name}": (split, game) for split, game in games}
        self._by_name = {_folded(name): found for name, found in self._by_name.items()} | self._by_name
        self._training_names = [game.name for game in splits["train"]]

    def training_game(self, demonstration: Demonstration) -> Game:
        name, place = demonstration.game
        if demonstration.digest:
            found = self._by_digest.get(demonstration.digest)
        else:
            found = self._by_name.get(name) or self._by_name.get(_folded(name))
        if found is None:
            raise NestaError(
                f"{place}: '{name:.200}' is none of this run's games. {self._remedy(demonstration)}"
            )
        split, game = found
        if split != "train":
            of_run = " A run with --evaluate train plays those." if demonstration.digest else ""
            raise NestaError(
                f"{place}: {split}/{game.name} is an evaluated game, so the agent may not be shown it. "
                f"Give demonstrations of training games only.{of_run}"
            )
        return game

    def _remedy(self, demonstration: Demonstration) -> str:
        if demonstration.digest:
            return "Use the same games as that run, whose settings are in its config.yaml."
        example = nearest(demonstration.game.text[:200], self._training_names) or self._training_names[0]
        return f"Name a training game, such as '{example}', or choose the games that it was played on."


def replay_demonstrations(
    demonstrations: Sequence[tuple[Game, Demonstration]], perception: Perception | None, progress: Progress
) -> list[Episode]:
    episodes: list[Episode] = []
    for game, demonstration in demonstrations:
        progress(_ACTIVITY, len(episodes), len(demonstrations))
        episode, fault = _replay(game, demonstration.commands, perception)
        if not fault and len(episode.steps) < len(demonstration.commands):
            extra = demonstration.commands[len(episode.steps)]
            fault = (
                f"{extra.place}: the game is over before '{extra.text:.200}'. "
                "Remove the commands from here on, or begin another demonstration with 'game: NAME'."
            )
        if fault:
            raise NestaError(fault)
        episodes.append(episode)
    return episodes


def replay_gold_paths(
    games: Sequence[Game], perception: Perception | None, progress: Progress
) -> list[Episode]:
    """A user cannot mend a suite's gold path, so one that breaks off is reported and kept up to there."""
    paths = [(game, game.gold_path) for game in games if game.gold_path]
    episodes = []
    for done, (game, gold_path) in enumerate(paths):
        progress(_ACTIVITY, done, len(paths))
        commands = [
            Line(text, f"Step {step} of a gold path") for step, text in enumerate(gold_path(), start=1)
        ]
        episode, fault = _replay(game, commands, perception)
        if fault:
            logging.getLogger(__name__).warning("%s Only the steps before it are used.", fault)
        if episode.steps:
            episodes.append(episode)
    return episodes


def _replay(game: Game, commands: Sequence[Line], perception: Perception | None) -> tuple[Episode, str]:
    """The episode as far as it goes, and what is wrong with the first command that is not admissible."""
    with closing(game.open()) as environment:
        playthrough = Playthrough(game, environment, perception, len(commands), training=True)
        for text, place in commands:
            if playthrough.over:
                break
            try:
                command = admissible_command(text, playthrough.situation.observation)
            except NestaError as error:
                return playthrough.episode, f"{place}: in {game.name}, {error}"
            playthrough.step(Choice(command))
        return playthrough.episode, ""
