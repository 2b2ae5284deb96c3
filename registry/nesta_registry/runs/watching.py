"""Hands a run's metrics to the plugins that watch it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import pluggy

from nesta_core import hooks
from nesta_core.hooks import PROJECT, RunInfo
from nesta_core.training import Monitor
from nesta_registry.discovery.catalog import catalog
from nesta_registry.runs.results import Result


@contextmanager
def watched(run: RunInfo, watchers: Sequence[object]) -> Iterator[Monitor]:
    """Yield the monitor that calls the hooks of the catalog's watching plugins and of `watchers`."""
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(hooks)
    for watcher in (*catalog().watchers.values(), *watchers):
        manager.register(watcher, str(id(watcher)))
    steps = 0

    def monitor(event: str, metrics: Mapping[str, float]) -> None:
        nonlocal steps
        if event == "episode":
            steps += int(metrics.get("steps", 0))
        numbers = {name: float(value) for name, value in metrics.items()}
        manager.hook.nesta_metrics(run=run, event=event, step=steps, metrics=numbers)

    manager.hook.nesta_run_started(run=run)
    try:
        yield monitor
    except BaseException as error:
        manager.hook.nesta_run_ended(run=run, error=error)
        raise
    manager.hook.nesta_run_ended(run=run, error=None)


def evaluation_metrics(result: Result) -> dict[str, float]:
    return {
        f"{name}/{measure}": value
        for name, split in result.splits.items()
        for measure in ("score", "won", "points", "steps")
        if (value := getattr(split, measure)) is not None
    }
