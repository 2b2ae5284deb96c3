"""A comparison as tables of plain text, which every format then sets in its own way."""

from collections.abc import Callable
from dataclasses import dataclass, field

from nesta_registry.reports.bootstrap import RESAMPLES, Estimate
from nesta_registry.reports.comparison import Column, Comparison, Group
from nesta_registry.reports.published import MAX_STEPS, Figures

SCORE, STEPS = 2, 1
"""Decimal places."""


@dataclass(frozen=True)
class Table:
    title: str
    head: list[str]
    sections: dict[str, list[list[str]]]
    """Rows under their heading. The first section's is empty."""
    notes: list[str] = field(default_factory=list)


def interval(estimate: Estimate, places: int, sign: str = "") -> str:
    mean, low, high = (f"{x:{sign}z.{places}f}" for x in (estimate.mean, estimate.low, estimate.high))
    return f"{mean} [{low}, {high}]"


def published_rows(
    comparison: Comparison, columns: list[Column]
) -> dict[str, dict[str, list[Figures | None]]]:
    """By heading and agent, the published figures in these columns."""
    sections = {
        f"Published: {table.title}": {
            agent: found
            for agent, figures in table.rows.items()
            if any(found := [figures.get(column.official or "") for column in columns])
        }
        for table in comparison.published
    }
    return {heading: rows for heading, rows in sections.items() if rows}


def overview(comparison: Comparison) -> Table:
    """Score and steps in each column, with what training cost."""
    columns = list(comparison.measures)
    costs: dict[str, Callable[[Group], float]] = {
        "Training steps": lambda group: group.train_steps,
        "Replay steps": lambda group: group.replay_steps,
    }
    costs = {name: cost for name, cost in costs.items() if any(map(cost, comparison.groups.values()))}
    rows = []
    for variant in comparison.variants:
        measures = [comparison.measures[column].get(variant) for column in columns]
        groups = [comparison.groups.get((variant, place)) for place in comparison.places]
        rows.append(
            [variant]
            + [f"{m.score.mean:.2f} / {m.steps.mean:.1f}" if m else "" for m in measures]
            + [" / ".join(f"{cost(g):,.0f}" if g else "-" for g in groups) for cost in costs.values()]
        )
    blank = [""] * len(costs)
    if any(column.optimal_steps for column in columns):
        optima = [f"1.00 / {column.optimal_steps:.1f}" if column.optimal_steps else "" for column in columns]
        rows.append(["Optimum", *optima, *blank])
    published = {
        heading: [
            [agent, *(f"{f.score:.2f} / {f.steps:.2f}" if f else "" for f in figures), *blank]
            for agent, figures in agents.items()
        ]
        for heading, agents in published_rows(comparison, columns).items()
    }
    legend = ["Cells are score / steps."]
    if costs and len(comparison.places) > 1:
        legend.append(f"Training costs are per run, for {' / '.join(comparison.places)}.")
    head = [_axes(comparison), *(column.title for column in columns), *costs]
    return Table("Score and steps", head, {"": rows, **published}, [*legend, *conditions(comparison)])


def detail(comparison: Comparison, column: Column) -> Table:
    """One column in full: intervals, and differences from the baseline."""
    measures = comparison.measures[column]
    compares = len(comparison.variants) > 1
    blank = ["", "", ""] if compares else [""]
    rows = []
    for variant, measure in measures.items():
        row = [variant, interval(measure.score, SCORE), interval(measure.steps, STEPS)]
        if change := comparison.difference(column, variant):
            row += [interval(change[0], SCORE, "+"), interval(change[1], STEPS, "+")]
        elif compares:
            row += ["", ""]
        rows.append([*row, f"{len(measure.group.runs)} x {measure.games}"])
    if column.optimal_steps:
        rows.append(["Optimum", "1.00", f"{column.optimal_steps:.1f}", *blank])
    published = {
        heading: [
            [agent, f"{f.score:.2f} ± {f.score_spread:.2f}", f"{f.steps:.2f} ± {f.steps_spread:.2f}", *blank]
            for agent, (f,) in agents.items()
            if f
        ]
        for heading, agents in published_rows(comparison, [column]).items()
    }
    changes = ["Score difference", "Steps difference"] if compares else []
    head = [_axes(comparison), "Score", "Steps", *changes, "Seeds x games"]
    return Table(column.title, head, {"": rows, **published})


def method(comparison: Comparison) -> str:
    text = f"Brackets are 95% bootstrap intervals over seeds and games ({RESAMPLES:,} resamples)."
    if len(comparison.variants) > 1:
        text += f" Differences are from '{comparison.baseline}', paired wherever seeds and games are shared."
    return text


def conditions(comparison: Comparison) -> list[str]:
    """What a reader must know to compare the rows."""
    groups = comparison.groups.values()
    results = [run.result for group in groups for run in group.runs]
    seeds = _span([len(group.runs) for group in groups])
    games = _span([m.games for measures in comparison.measures.values() for m in measures.values()])
    limits = [result.config["max-steps"] for result in results]
    sample = f"{seeds} seed{'s' * (seeds != '1')} on {games} games"
    notes = [f"Measured: means of {sample}, with at most {_span(limits)} steps an episode."]
    users: dict[str, dict[str, None]] = {}
    for group in groups:
        users.setdefault(" + ".join(group.runs[0].result.knowledge) or "none", {})[group.variant] = None
    sources = [f"{known} ({'; '.join(variants)})" for known, variants in users.items()]
    notes.append(f"Knowledge: {', '.join(sources if len(users) > 1 else users)}.")
    notes += [f"{table.title}: {table.note}" for table in comparison.published]
    if comparison.published and set(limits) != {MAX_STEPS}:
        notes.append(f"The published episodes have at most {MAX_STEPS} steps.")
    if missing := comparison.missing:
        notes.append(f"Cells with no result are left out ({len(missing)}), such as {missing[0]}")
    return notes


def _axes(comparison: Comparison) -> str:
    return ", ".join(comparison.axes) or "policy"


def _span(numbers: list[int]) -> str:
    return f"{min(numbers)} to {max(numbers)}" if len(set(numbers)) > 1 else str(numbers[0])
