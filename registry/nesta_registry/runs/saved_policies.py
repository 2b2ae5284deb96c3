"""Composes an agent again from a run folder."""

import re
from pathlib import Path

from nesta_core.component import Progress
from nesta_core.observation import Command
from nesta_core.protocols import Persistent
from nesta_registry.config.settings import Config, Settings
from nesta_registry.runs.experiment import Experiment
from nesta_registry.runs.folder import load_result, read_transcripts
from nesta_registry.runs.transcripts import Transcript

_SAMPLED_EPISODES = 20


def saved_experiment(
    folder: Path, overrides: Settings, progress: Progress, without: tuple[str, ...] = ()
) -> Experiment:
    """The experiment with its policy as it was saved. The settings in `without` are not taken over."""
    result = load_result(folder)
    dropped = ("device", *without)  # The run's device may be absent from this machine.
    settings = {key: value for key, value in result.config.items() if key not in dropped}
    options = settings.get("set", {})
    settings["set"] = {key: value for key, value in options.items() if key.partition(".")[0] not in dropped}
    rules = {"rules": folder / "rules.lp"} if result.rules is not None else {}
    experiment = Experiment(Config.of(settings, rules, overrides), progress)
    if isinstance(experiment.policy, Persistent):
        experiment.policy.load(folder)
    return experiment


def command_templates(folder: Path) -> list[str]:
    """Templates for `Command.parse` that split commands as the run's suite did, where grammar would not."""
    transcripts = read_transcripts(folder, Transcript.observations, range(_SAMPLED_EPISODES)).values()
    commands = {command for observations in transcripts for seen in observations for command in seen.commands}
    irregular = {_first_word(command) for command in commands if Command.parse(command.text) != command}
    templates = {_template(command) for command in commands if _first_word(command) in irregular}
    return sorted(filter(None, templates))


def _first_word(command: Command) -> str:
    return command.text.partition(" ")[0]


def _template(command: Command) -> str:
    """Empty where the arguments do not stand in the text, in their order, after a verb."""
    pattern = "(.+?)" + "".join(rf"\b{re.escape(argument)}\b(.*?)" for argument in command.args)
    match = re.fullmatch(pattern, command.text)
    return f"{command.verb}: {'{}'.join(match.groups())}" if match else ""
