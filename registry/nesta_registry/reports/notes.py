"""The sentences under the tables: what a reader must know to compare their rows."""

from collections.abc import Iterable, Iterator, Sequence

from nesta_registry.reports.bootstrap import RESAMPLES
from nesta_registry.reports.comparison import Column, Comparison
from nesta_registry.reports.published import PublishedTable
from nesta_registry.sweeps.grid import label_of


def method(comparison: Comparison) -> str:
    text = f"Intervals are 95% bootstrap intervals over seeds and games ({RESAMPLES:,} resamples)."
    if comparison.baselines:
        text += f" Differences are from '{comparison.baseline}', paired wherever seeds and games are shared."
    return text


def conditions(comparison: Comparison) -> Iterator[str]:
    columns = comparison.measures
    measures = [measure for by_variant in columns.values() for measure in by_variant.values()]
    seeds, games = span(m.seeds for m in measures), span(m.size for m in measures)
    limits = span(run.result.config["max-steps"] for group in comparison.groups for run in group.runs)
    yield (
        f"Measured: means of {seeds} seed{'s' * (seeds != '1')} on {games} game{'s' * (games != '1')}, "
        f"with at most {limits} steps an episode. An episode that is not won counts as that long."
    )
    if any(column.name != column.split for column in columns):
        yield (
            "IN is the split valid: new games with the objects that training had. "
            "OUT is the split test: games with objects that training never had."
        )
    if not all(measure.has_score for measure in measures):
        yield "Games with no maximum have no score, so their points and wins are shown."
    if any(group.mean_cost("demonstrations") for group in comparison.groups):
        yield (
            "A row that names demonstrations was shown them, and its training steps include theirs. "
            "Our other rows had none."
        )
    yield _knowledge(comparison)
    if missing := comparison.missing:
        yield f"Cells with no result are left out ({len(missing)}), such as {missing[0]}"
    for table in comparison.published:
        if beside := [column for column in columns if _is_shown(table, column)]:
            yield f"Published, {table.title}: {table.note}"
            if differences := list(_differences(comparison, table, beside)):
                yield f"Our runs differ in {' and '.join(differences)}."


def _knowledge(comparison: Comparison) -> str:
    users: dict[str, dict[str, None]] = {}
    for group in comparison.groups:
        users.setdefault(" + ".join(group.runs[0].result.knowledge) or "none", {})[group.variant] = None
    if len(users) == 1:
        return f"Knowledge: {next(iter(users))}."
    *others, commonest = sorted(users, key=lambda known: len(users[known]))
    sources = [f"{known} ({'; '.join(users[known])})" for known in others]
    return f"Knowledge: {', '.join(sources)}, and otherwise {commonest}."


def _is_shown(table: PublishedTable, column: Column) -> bool:
    by_task = (table.of_task(column.official, task) for task in column.tasks)
    return bool(table.of_split(column.official, column.tasks)) or any(by_task)


def _differences(comparison: Comparison, table: PublishedTable, columns: Sequence[Column]) -> Iterator[str]:
    """Where the runs' settings are not the published ones."""
    levels = {column.level for column in columns}
    configs = [
        run.result.config for group in comparison.groups if group.level in levels for run in group.runs
    ]
    limits = {config["max-steps"] for config in configs}
    if table.max_steps and limits != {table.max_steps}:
        yield f"the step limit ({span(limits)}, not {table.max_steps})"
    if table.games_per_task:
        measures = [measure for column in columns for measure in comparison.measures[column].values()]
        sizes = {of_task.size for measure in measures for of_task in measure.by_task().values()}
        if sizes != {table.games_per_task}:
            yield f"the games of each task ({span(sizes)}, not {table.games_per_task})"
    for option, theirs in table.options.items():
        ours = {label_of(config["set"].get(f"suite.{config['suite']}.{option}")) for config in configs}
        if ours != {label_of(theirs)}:
            values = " or ".join(sorted(value or "none" for value in ours))
            yield f"the option {option} ({values}, not {label_of(theirs)})"


def span(numbers: Iterable[int]) -> str:
    low, *others = sorted(set(numbers))
    return f"{low} to {others[-1]}" if others else str(low)
