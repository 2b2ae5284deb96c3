"""A comparison as flat records, for a CSV file or a data frame."""

from collections.abc import Iterator, Mapping
from typing import Any

from nesta_registry.reports.bootstrap import Estimate
from nesta_registry.reports.comparison import Column, Comparison
from nesta_registry.reports.measures import Measure


def _with_bounds(*names: str) -> list[str]:
    return [f"{name}{end}" for name in names for end in ("", "_low", "_high")]


FIELDS = (
    *("source", "variant", "level", "split", "seeds", "games"),
    *_with_bounds("score", "steps", "score_difference", "steps_difference"),
    *("score_spread", "steps_spread", "train_steps", "replay_steps", "optimal_steps", "knowledge"),
    *("task", "demonstrations", "worst_seed"),
    *_with_bounds("won", "points", "won_difference", "points_difference"),
)


def records(comparison: Comparison) -> Iterator[dict[str, Any]]:
    """A record for each variant or published agent in each column, and then for each of its task types."""
    for column in comparison.measures:
        where = {"level": column.level, "split": column.name}
        for record in _whole_split(comparison, column):
            yield record | where | {"task": "", "optimal_steps": column.optimal_steps}
        if len(column.tasks) > 1:
            yield from (record | where for record in _by_task(comparison, column))


def _whole_split(comparison: Comparison, column: Column) -> Iterator[dict[str, Any]]:
    for variant, measure in comparison.measures[column].items():
        changes = {metric: comparison.difference(column, variant, metric) for metric in measure.metrics}
        yield {
            **_measured(comparison, column, variant, measure),
            **_flat({f"{metric}_difference": change for metric, change in changes.items() if change}),
            "train_steps": comparison.cost(variant, column.level, "steps"),
            "replay_steps": comparison.cost(variant, column.level, "replay_steps"),
        }
    for title, agents in comparison.published_rows([column]).items():
        for agent, (figures,) in agents.items():
            if figures:
                yield {"source": f"Published: {title}", "variant": agent, **figures._asdict()}


def _by_task(comparison: Comparison, column: Column) -> Iterator[dict[str, Any]]:
    measures = {variant: measure.by_task() for variant, measure in comparison.measures[column].items()}
    for task in column.tasks:
        for variant, tasks in measures.items():
            if task in tasks:
                # Popped, as the resamplings of many tasks and variants would fill the memory.
                yield _measured(comparison, column, variant, tasks.pop(task)) | {"task": task}
        for table in comparison.published:
            for agent, figures in table.of_task(column.official, task).items():
                yield {
                    "source": f"Published: {table.title}",
                    "variant": agent,
                    "task": task,
                } | figures._asdict()


def _measured(comparison: Comparison, column: Column, variant: str, measure: Measure) -> dict[str, Any]:
    first_run = comparison.levels[column.level][variant][0].runs[0]
    return {
        "source": "measured",
        "variant": variant,
        "seeds": measure.seeds,
        "games": measure.size,
        **_flat({metric: measure.estimate(metric) for metric in measure.metrics}),
        "worst_seed": round(measure.worst_seed, 9),
        "demonstrations": comparison.cost(variant, column.level, "demonstrations"),
        "knowledge": " ".join(first_run.result.knowledge),
    }


def _flat(estimates: Mapping[str, Estimate]) -> dict[str, float]:
    figures = (figure for found in estimates.values() for figure in (found.mean, found.low, found.high))
    return dict(zip(_with_bounds(*estimates), figures, strict=True))
