"""Progress on standard error, so that standard output holds results alone."""

import time
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from statistics import fmean

from rich import progress as bars
from rich.console import Console

from nesta_core.hooks import hookimpl

RUNNING_EPISODES = 20
_SECONDS_BETWEEN_LINES = 10


class ProgressLine:
    """Call it as a `Progress`. As a run's watcher, it adds the mean score of the latest training episodes."""

    def __init__(self, bar: bars.Progress) -> None:
        self._bar = bar
        self._task = bar.add_task("Starting", total=None, score="")
        self._begun: set[str] = set()
        self._scores: deque[float] = deque(maxlen=RUNNING_EPISODES)
        self._scored_activity: str | None = None
        self._has_new_score = False
        self._total = 0
        self._printed_at = time.monotonic()

    @hookimpl
    def nesta_metrics(self, event: str, metrics: Mapping[str, float]) -> None:
        if event == "episode":
            self._scores.append(metrics["score"])
            self._has_new_score = True

    def __call__(self, activity: str, done: int, total: int) -> None:
        if self._has_new_score:
            self._scored_activity, self._has_new_score = activity, False
        score = f"running score {fmean(self._scores):.2f}" if activity == self._scored_activity else ""
        self._bar.update(self._task, description=activity, completed=done, total=total or 1, score=score)
        if self._bar.console.is_terminal:
            return
        if activity not in self._begun:
            self._begun.add(activity)
            self._print(f"{activity}...")
        elif score:
            # A policy may go on past its planned episodes, and the total then grows with each.
            reaches_total = done == total == self._total
            if reaches_total or time.monotonic() - self._printed_at >= _SECONDS_BETWEEN_LINES:
                self._print(f"{activity}: {done} of {total} episodes, {score}")
        self._total = total

    def _print(self, line: str) -> None:
        self._printed_at = time.monotonic()
        self._bar.console.print(line)


@contextmanager
def shown_progress() -> Iterator[ProgressLine]:
    """A live bar on a terminal. Elsewhere, a line as each activity begins, and now and then in training."""
    console = Console(stderr=True, markup=False, highlight=False)
    columns = (
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
        bars.TextColumn("{task.fields[score]}"),
    )
    with bars.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        yield ProgressLine(bar)
