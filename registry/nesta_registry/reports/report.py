"""The report on a sweep or on runs, in each of its forms."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from nesta_core.files import write_text
from nesta_registry.reports import formats, notes, records, tables
from nesta_registry.reports.collecting import collect
from nesta_registry.reports.comparison import Comparison
from nesta_registry.reports.published import DEFAULT_TABLES
from nesta_registry.reports.tables import Table
lazy from nesta_registry.reports.page.render import render

FILE_NAME = "nesta-report"


class Report:
    """Printing it gives the comparison. A notebook shows it as tables."""

    def __init__(self, folder: Path, comparison: Comparison) -> None:
        self.folder = folder
        self.comparison = comparison
        self._overview = tables.overview(comparison)
        self._by_task = tables.task_tables(comparison)
        self._details = [tables.detail(comparison, column) for column in comparison.measures]
        self._method = notes.method(comparison)

    def records(self) -> list[dict[str, Any]]:
        """The CSV's rows, as `pandas.DataFrame` takes them."""
        return list(records.records(self.comparison))

    def csv(self) -> str:
        return formats.as_csv(records.FIELDS, self.records())

    def markdown(self, intervals: bool = True) -> str:
        """Scores and steps, also by task type. Under them, folded, the intervals and differences."""
        parts = [formats.as_markdown(self._overview), *map(_titled_markdown, self._by_task)]
        if intervals:
            parts += ["<details><summary>Intervals and differences</summary>"]
            parts += [formats.markdown_text(self._method), *map(_titled_markdown, self._measured_details())]
            parts += ["</details>"]
        return "\n\n".join(parts) + "\n"

    def latex(self) -> str:
        details = (replace(table, notes=[self._method]) for table in self._details)
        # A float may be read alone, so each carries the conditions.
        conditions = list(notes.conditions(self.comparison))
        by_task = (replace(table, notes=[*table.notes, *conditions]) for table in self._by_task)
        floats = map(formats.as_latex, (self._overview, *by_task, *details))
        return "\n\n".join([r"% Needs \usepackage{booktabs,graphicx}.", *floats]) + "\n"

    def html(self) -> str:
        return render(self.comparison, self._by_task, self.folder.resolve().name)

    def save(self, folder: Path | str | None = None) -> list[Path]:
        """Write the page and the three exports, by default beside the runs."""
        texts = {"html": self.html(), "md": self.markdown(), "csv": self.csv(), "tex": self.latex()}
        files = {
            Path(folder or self.folder) / f"{FILE_NAME}.{suffix}": text for suffix, text in texts.items()
        }
        for path, text in files.items():
            write_text(path, text)
        return list(files)

    def _measured_details(self) -> list[Table]:
        """The overview holds the published figures already."""
        return [replace(table, sections={"": table.sections[""]}) for table in self._details]

    def __repr__(self) -> str:
        details = map(formats.as_text, self._measured_details())
        return "\n\n".join([*details, self._method, *map(formats.as_text, (*self._by_task, self._overview))])

    def _repr_markdown_(self) -> str:
        return self.markdown()


def _titled_markdown(table: Table) -> str:
    return f"**{formats.markdown_text(table.title)}**\n\n{formats.as_markdown(table)}"


def report(
    folder: PathLike[str] | str, baseline: str | None = None, published: Sequence[str] | None = None
) -> Report:
    """Compare the runs in the folder of a sweep, of one run, or of several.

    `baseline` is a variant's name or `AXIS=LABEL`, by default the first variant. `published` names the
    papers' tables to show beside the official games. The sweep file's section `report` may set both.
    """
    collection = collect(Path(folder))
    choices = collection.choices
    shown = next(names for names in (published, choices.published, DEFAULT_TABLES) if names is not None)
    return Report(Path(folder), Comparison(collection, baseline or choices.baseline, shown))
