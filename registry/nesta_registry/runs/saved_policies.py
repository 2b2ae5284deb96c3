"""Composes an agent again from a run folder."""

from pathlib import Path

from nesta_core.component import Progress
from nesta_core.protocols import Persistent
from nesta_registry.config.settings import Config, Settings
from nesta_registry.runs.experiment import Experiment
from nesta_registry.runs.folder import load_result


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
