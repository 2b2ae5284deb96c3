"""Tables as terminal text, Markdown and LaTeX, and records as CSV. Names stay text in each."""

import csv
import io
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence

from nesta_registry.reports.tables import Table

_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "±": r"$\pm$",
}


def _one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def as_text(table: Table) -> str:
    rows = [table.head, *(row for rows in table.sections.values() for row in rows)]
    widths = [max(len(row[index]) for row in rows) for index in range(len(table.head))]

    def line(row: list[str]) -> str:
        return "  " + _one_line("  ".join(map(str.ljust, row, widths, strict=True))).rstrip()

    lines = [_one_line(table.title), line(table.head)]
    for heading, section in table.sections.items():
        lines += [*([f"  -- {heading}"] if heading else []), *map(line, section)]
    return "\n".join([*lines, *textwrap.wrap(_one_line(" ".join(table.notes)), 110)])


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_<>|&~$]|(?<=\])[(\[]", r"\\\g<0>", _one_line(text))


def as_markdown(table: Table) -> str:
    rows = [list(map(markdown_text, table.head)), ["---", *["---:"] * (len(table.head) - 1)]]
    for heading, section in table.sections.items():
        rows += [[f"*{heading}*", *[""] * (len(table.head) - 1)]] if heading else []
        rows += [list(map(markdown_text, row)) for row in section]
    grid = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return f"{grid}\n\n{markdown_text(' '.join(table.notes))}".rstrip()


def _latex_text(text: str) -> str:
    return _one_line(text).translate(str.maketrans(_LATEX))


def as_latex(table: Table) -> str:
    """A float for a document that uses the packages booktabs and graphicx."""

    def line(row: list[str]) -> str:
        # The braces keep a name that starts with [ or * from being read as an argument of the line before.
        return rf"{{}}{' & '.join(map(_latex_text, row))} \\"

    size = len(table.head)
    lines = [
        r"\begin{table*}",
        r"\centering",
        r"\resizebox{\ifdim\width>\textwidth\textwidth\else\width\fi}{!}{%",
    ]
    lines += [rf"\begin{{tabular}}{{l{'r' * (size - 1)}}}", r"\toprule", line(table.head)]
    for heading, section in table.sections.items():
        lines += [
            r"\midrule",
            *([rf"\multicolumn{{{size}}}{{l}}{{\emph{{{_latex_text(heading)}}}}} \\"] if heading else []),
        ]
        lines += map(line, section)
    caption = _latex_text(" ".join([f"{table.title}.", *table.notes]))
    lines += [
        r"\bottomrule",
        r"\end{tabular}}",
        rf"\caption{{{caption}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines)


def as_csv(fields: Sequence[str], records: Iterable[Mapping[str, object]]) -> str:
    output = io.StringIO()
    writer = csv.DictWriter(output, fields, lineterminator="\n")
    writer.writeheader()
    writer.writerows({key: _inert(value) for key, value in record.items()} for record in records)
    return output.getvalue()


def _inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(value, str):
        return value
    text = _one_line(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
