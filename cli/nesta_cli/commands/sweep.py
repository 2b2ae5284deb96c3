"""`nesta sweep`."""

from pathlib import Path

import click

from nesta_cli.flags import plugin_flag, tensorboard_flag
lazy from nesta_cli.progress import shown_progress
lazy from nesta_registry.sweeps.running import sweep


@click.command("sweep")
@click.argument("file", metavar="FILE.yaml", type=click.Path(path_type=Path))
@click.option(
    "--out", metavar="DIR", required=True, type=click.Path(path_type=Path), help="One run folder per cell."
)
@click.option("--jobs", metavar="N", type=int, help="Local worker processes.  [default: one per core]")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead.")
@tensorboard_flag
@plugin_flag
def command(file: Path, out: Path, jobs: int | None, scheduler: str | None, tensorboard: Path | None) -> None:
    """Run a grid of experiments.

    The same command again runs only the cells that are missing. It exits with 1 if a cell failed.
    """
    with shown_progress() as progress:
        ended = sweep(file, out, jobs=jobs, scheduler=scheduler, tensorboard=tensorboard, progress=progress)
    click.echo(ended)
    if ended.failed:
        raise SystemExit(1)
