"""Writes a run's metrics for TensorBoard."""

import time
from collections.abc import Mapping
from pathlib import Path

from nesta_core.errors import NestaError
from nesta_core.files import unwritable
from nesta_core.hooks import RunInfo, hookimpl


class TensorBoardWriter:
    """A watcher that gives each run a folder of events under `folder`, with a scalar `EVENT/METRIC`."""

    def __init__(self, folder: Path) -> None:
        try:
            from tensorboard.summary.writer.event_file_writer import EventFileWriter
        except ImportError as error:
            raise NestaError(
                "--tensorboard needs TensorBoard. Install nesta with its extra 'tensorboard'."
            ) from error
        self._open = EventFileWriter
        self._folder = folder.absolute()

    @hookimpl
    def nesta_run_started(self, run: RunInfo) -> None:
        folder = self._folder / run.name
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._writer = self._open(str(folder))
        except OSError as error:
            raise unwritable(folder, error) from error

    @hookimpl
    def nesta_metrics(self, event: str, step: int, metrics: Mapping[str, float]) -> None:
        from tensorboard.compat.proto.event_pb2 import Event

        values = [{"tag": f"{event}/{name}", "simple_value": value} for name, value in metrics.items()]
        self._writer.add_event(Event(wall_time=time.time(), step=step, summary={"value": values}))

    @hookimpl
    def nesta_run_ended(self) -> None:
        self._writer.close()
