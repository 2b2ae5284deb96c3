"""A comparison as tables of plain text, which every format then sets in its own way."""

from dataclasses import dataclass, field
from statistics import fmean

from nesta_registry.reports import notes
from nesta_registry.reports.bootstrap import Estimate
from nesta_registry.reports.comparison import Column, Comparison
from nesta_registry.reports.measures import METRICS, Measure
from nesta_registry.reports.published import Figures

COSTS = {"steps": "Training steps", "replay_steps": "Replay steps"}


@dataclass(frozen=True)
class Table:
    title: str
    head: list[str]
    sections: dict[str, list[list[str]]]
    """Rows under their heading. The first section's is empty."""
    notes: list[str] = field(default_factory=list)


def overview(comparison: Comparison) -> Table:
    """Every column in brief, with what training cost."""
    columns = list(comparison.measures)
    costs = _training_costs(comparison)
    rows = [
        [
            comparison.label(variant),
            *(_brief(comparison.measures[column].get(variant)) for column in columns),
            *(by_variant[variant] for by_variant in costs.values()),
        ]
        for variant in comparison.variants
    ]
    blank = [""] * len(costs)
    if any(column.optimal_steps for column in columns):
        rows.append(["Optimum", *map(_optimum, columns), *blank])
    published = {
        f"Published: {title}": [[agent, *map(_published_brief, row), *blank] for agent, row in agents.items()]
        for title, agents in comparison.published_rows(columns).items()
    }
    legend = [_legend([m for measures in comparison.measures.values() for m in measures.values()])]
    if costs and len(comparison.levels) > 1:
        legend.append(f"Training costs are those of one seed, for {' / '.join(comparison.levels)}.")
    head = [_axes(comparison), *(column.title for column in columns), *costs]
    return Table("Score and steps", head, {"": rows, **published}, [*legend, *notes.conditions(comparison)])


def _training_costs(comparison: Comparison) -> dict[str, dict[str, str]]:
    """By heading and variant, the cost on each level. Replays always stand beside steps."""
    if not comparison.has_training:
        return {}

    def cell(variant: str, cost: str) -> str:
        figures = (comparison.cost(variant, level, cost) for level in comparison.levels)
        return " / ".join("-" if figure is None else f"{figure:,.0f}" for figure in figures)

    return {
        heading: {variant: cell(variant, cost) for variant in comparison.variants}
        for cost, heading in COSTS.items()
    }


def detail(comparison: Comparison, column: Column) -> Table:
    """One column in full: intervals, and differences from the baseline."""
    metrics = column.metrics
    # Beside a score, the difference in wins would only widen the table.
    compared = [m for m in metrics if m != "won" or "points" in metrics] if comparison.baselines else []
    rows = []
    for variant, measure in comparison.measures[column].items():
        changes = {metric: comparison.difference(column, variant, metric) for metric in compared}
        rows.append(
            [
                comparison.label(variant, column.level),
                *(_interval(measure.estimate(m), m) if m in measure.metrics else "" for m in metrics),
                *(_interval(change, m, "+") if change else "" for m, change in changes.items()),
                f"{measure.seeds} x {measure.size}",
            ]
        )

    def reference(name: str, **cells: str) -> list[str]:
        return [name, *(cells.get(metric, "") for metric in metrics), *[""] * (len(compared) + 1)]

    if column.optimal_steps:
        rows.append(reference("Optimum", score="1.00", won="1.00", steps=f"{column.optimal_steps:.1f}"))
    published = {
        f"Published: {title}": [
            reference(agent, score=_spread(f.score, f.score_spread), steps=_spread(f.steps, f.steps_spread))
            for agent, (f,) in agents.items()
            if f
        ]
        for title, agents in comparison.published_rows([column]).items()
    }
    head = [*map(str.capitalize, metrics), *(f"{metric.capitalize()} difference" for metric in compared)]
    return Table(column.title, [_axes(comparison), *head, "Seeds x games"], {"": rows, **published})


def by_task(comparison: Comparison, column: Column) -> Table:
    """A row for each task type, and a column for each variant and each agent with published figures."""
    measures = [measure.by_task() for measure in comparison.measures[column].values()]
    published: dict[str, dict[str, Figures]] = {}
    for table in comparison.published:
        for task in column.tasks:
            for agent, figures in table.of_task(column.official, task).items():
                published.setdefault(f"Published: {agent}", {})[task] = figures
    rows = [
        [
            task,
            notes.span(tasks[task].size for tasks in measures if task in tasks),
            *(_brief(tasks.get(task)) for tasks in measures),
            *(_published_brief(tasks.get(task)) for tasks in published.values()),
        ]
        for task in column.tasks
    ]
    means = [
        f"{fmean(tasks[task].mean(tasks[task].success) for task in column.tasks):.2f}"
        if tasks.keys() >= set(column.tasks)
        else ""
        for tasks in measures
    ]
    rows.append(["Mean over tasks", "", *means, *[""] * len(published)])
    variants = [comparison.label(variant, column.level) for variant in comparison.measures[column]]
    legend = _legend(list(comparison.measures[column].values()))
    return Table(
        f"{column.title}, by task type", ["task", "games", *variants, *published], {"": rows}, [legend]
    )


def task_tables(comparison: Comparison) -> list[Table]:
    return [by_task(comparison, column) for column in comparison.measures if len(column.tasks) > 1]


def _brief(measure: Measure | None) -> str:
    if measure is None:
        return ""
    success = f"{measure.mean(measure.success):z.2f}"
    if measure.seeds > 1:
        success += f" ({measure.worst_seed:z.2f})"
    if not measure.has_score:
        success = f"{measure.mean('points'):z.1f} points, won {success}"
    return f"{success} / {measure.mean('steps'):.1f}"


def _legend(measures: list[Measure]) -> str:
    worst = " (the worst seed's)" if any(measure.seeds > 1 for measure in measures) else ""
    success = "score" if any(measure.has_score for measure in measures) else "points and share won"
    return f"Each cell is the mean {success}{worst} / the mean steps."


def _optimum(column: Column) -> str:
    success = "1.00" if "score" in column.metrics else "won 1.00"
    return f"{success} / {column.optimal_steps:.1f}" if column.optimal_steps else ""


def _published_brief(figures: Figures | None) -> str:
    shown = (figures.score, figures.steps) if figures else ()
    return " / ".join(as_published(figure) for figure in shown if figure is not None)


def as_published(figure: float) -> str:
    """Two decimal places, or three where the source gives them."""
    return f"{figure:.3f}".removesuffix("0")


def _spread(mean: float | None, spread: float | None) -> str:
    return " ± ".join(as_published(figure) for figure in (mean, spread) if figure is not None)


def _interval(estimate: Estimate, metric: str, sign: str = "") -> str:
    mean, low, high = (
        f"{x:{sign}z.{METRICS[metric]}f}" for x in (estimate.mean, estimate.low, estimate.high)
    )
    return f"{mean} [{low}, {high}]"


def _axes(comparison: Comparison) -> str:
    return ", ".join(comparison.axes) or "policy"
