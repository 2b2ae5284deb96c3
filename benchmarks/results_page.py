"""Runs sweep files of benchmarks/sweeps, and rewrites their tables in the docs.

    python benchmarks/results_page.py NAME...

The table of NAME.yaml stands between the lines `<!-- begin NAME -->` and `<!-- end NAME -->`, on any page.
Its intervals and differences go to NAME.csv, beside the sweep file. The cells stay in runs/results/NAME.
"""

import os
import re
from pathlib import Path

import click
from filelock import FileLock

from nesta_cli.progress import shown_progress
from nesta_core.errors import NestaError
from nesta_core.files import write_text
from nesta_registry import use_plugin
from nesta_registry.reports.report import Report, report
from nesta_registry.sweeps.running import sweep

ROOT = Path(__file__).resolve().parents[1]
PATH = click.Path(path_type=Path)


def place_of(name: str, docs: Path) -> tuple[Path, re.Match[str]]:
    """The page that holds a table, and what stands between its markers."""
    begin, end = f"<!-- begin {name} -->", f"<!-- end {name} -->"
    between = re.compile(f"{re.escape(begin)}(.*?){re.escape(end)}", re.DOTALL)
    found = [
        (page, match) for page in docs.glob("*.md") for match in between.finditer(page.read_text("utf-8"))
    ]
    if len(found) != 1:
        raise NestaError(f"One page of {docs} needs the lines {begin} and {end}, once each.")
    return found[0]


def publish(name: str, made: Report, sweeps: Path, docs: Path) -> None:
    intervals = sweeps / f"{name}.csv"
    write_text(intervals, made.csv())
    link = f"[{intervals.name}]({os.path.relpath(intervals, docs)})"
    source = f"Made by `python benchmarks/results_page.py {name}`. The intervals are in {link}."
    page, old = place_of(name, docs)
    before, after = old.string[: old.start(1)], old.string[old.end(1) :]
    write_text(page, f"{before}\n{made.markdown(intervals=False)}\n{source}\n{after}")


@click.command(help=__doc__)
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option("--jobs", type=int, help="Local worker processes.  [default: one per core]")
@click.option("--sweeps", type=PATH, default=ROOT / "benchmarks" / "sweeps", help="The sweep files' folder.")
@click.option("--out", type=PATH, default=ROOT / "runs" / "results", help="Where the cells are kept.")
@click.option("--docs", type=PATH, default=ROOT / "docs", help="The pages' folder.")
def main(names: tuple[str, ...], jobs: int | None, sweeps: Path, out: Path, docs: Path) -> None:
    use_plugin(ROOT / "benchmarks" / "noisy_facts.py")
    try:
        for name in names:
            place_of(name, docs)  # A missing marker is refused before hours of runs.
        for name in names:
            with shown_progress() as progress:
                ended = sweep(sweeps / f"{name}.yaml", out / name, jobs=jobs, progress=progress)
            if ended.failed:
                raise NestaError(f"{ended}\nThe table {name} is left as it was.")
            with FileLock(out / ".page.lock"):
                publish(name, report(ended), sweeps, docs)
            click.echo(ended)
    except (NestaError, OSError) as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
