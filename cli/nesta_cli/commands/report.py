"""`nesta report`."""

from pathlib import Path

import click

lazy from nesta_registry.reports.report import report


@click.command("report")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--baseline", metavar="NAME", help="A variant, or AXIS=LABEL.  [default: the first variant]")
@click.option(
    "--published",
    metavar="NAME[,NAME]",
    help="Published tables to show beside their games: nesta, nesta-pruning, bike, alfworld, express, "
    "scienceworld, or none.  [default: all but nesta-pruning and bike]",
)
@click.option("--out", metavar="DIR", type=click.Path(path_type=Path), help="Write here.  [default: DIR]")
def command(folder: Path, baseline: str | None, published: str | None, out: Path | None) -> None:
    """Compare the runs of a sweep, or of a folder of runs.

    It also writes the comparison as an HTML page, Markdown, CSV and LaTeX.
    """
    tables = None if published is None else published.lower().replace(",", " ").split()
    made = report(folder, baseline, [] if tables == ["none"] else tables)
    click.echo(made)
    page, *exports = made.save(out)
    click.echo(f"Saved {page}, and {', '.join(path.suffix for path in exports)} beside it", err=True)
