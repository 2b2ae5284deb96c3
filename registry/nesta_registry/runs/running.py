"""A whole run: train, evaluate and save, in sight of the watching plugins."""

import shutil
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from typing import Any

from nesta_core.component import Progress, silent
from nesta_core.errors import NestaError
from nesta_core.hooks import RunInfo
from nesta_registry.config.settings import Config, Output, Settings, read_config
from nesta_registry.runs.experiment import Experiment
from nesta_registry.runs.folder import Run, UnsavedError, require_free
from nesta_registry.runs.garbage_collection import rare_collections
from nesta_registry.runs.tensorboard import TensorBoardWriter
from nesta_registry.runs.watching import evaluation_metrics, watched


@rare_collections()
def run(
    *config: Config | Settings | Path | str,
    out: Path | str | None = None,
    tensorboard: Path | str | None = None,
    name: str | None = None,
    watchers: Sequence[object] = (),
    progress: Progress = silent,
    **settings: Any,
) -> Run:
    """Train an agent and evaluate it. Settings have the flags' names: `run(level="easy", max_steps=30)`.

    `watchers` are objects with hooks such as `nesta_metrics`, for this run alone. They know the run by
    `name`, which by default is that of the folder `out`.
    """
    layers = [read_config(layer) if isinstance(layer, Path | str) else layer for layer in config]
    mappings = (layer for layer in layers if isinstance(layer, Mapping))
    output = Output.of(*mappings, {"out": out, "tensorboard": tensorboard})
    if output.out:
        require_free(output.out)
    if output.tensorboard:
        _require_apart(output.tensorboard, output.out)
        watchers = [*watchers, TensorBoardWriter(output.tensorboard)]
    experiment = Experiment(Config.of(*layers, **settings), progress)
    name = name or (output.out.resolve().name if output.out else new_run_name())
    with watched(RunInfo(name, experiment.config.settings()), watchers) as monitor:
        finished = experiment.evaluate(experiment.train(monitor))
        # Saving comes first, so that a watcher's failure cannot lose a finished run.
        if output.out:
            _save(finished, output.out)
        monitor("evaluation", evaluation_metrics(finished.result))
    if experiment.checkpoints:
        shutil.rmtree(experiment.checkpoints, ignore_errors=True)
    return finished


def new_run_name() -> str:
    return f"{datetime.now():%Y%m%d-%H%M%S}-{token_hex(2)}"


def _require_apart(logs: Path, out: Path | None) -> None:
    if out and (logs.resolve() / out.resolve().name).is_relative_to(out.resolve()):
        raise NestaError(
            f"--tensorboard {logs} would write into {out}, which must stay empty until the run ends. "
            "Choose another folder for one of them."
        )


def _save(finished: Run, folder: Path) -> None:
    try:
        finished.save(folder)
    except NestaError as error:
        raise UnsavedError(f"The run finished, but is not saved. {error}", finished) from error
