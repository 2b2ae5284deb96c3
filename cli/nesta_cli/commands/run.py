"""`nesta run`."""

from pathlib import Path
from typing import Any

import click

from nesta_cli.flags import json_flag, plugin_flag, setting_flags, tensorboard_flag
lazy from nesta_cli.progress import shown_progress
lazy from nesta_registry.config.settings import Output, read_config
lazy from nesta_registry.runs.folder import Run, UnsavedError
lazy from nesta_registry.runs.running import new_run_name, run


@click.command("run")
@setting_flags()
@click.option("--config", metavar="FILE.yaml", type=click.Path(path_type=Path), help="Settings; flags win.")
@click.option(
    "--out", metavar="DIR", type=click.Path(path_type=Path), help="The run folder.  [default: new, in runs/]"
)
@tensorboard_flag
@plugin_flag
@json_flag
def command(
    config: Path | None, out: Path | None, tensorboard: Path | None, as_json: bool, **flags: Any
) -> None:
    """Train an agent, then show its rules and scores."""
    settings = read_config(config) if config else {}
    output = Output.of(settings, {"out": out, "json": as_json or None})

    def show(finished: Run) -> None:
        click.echo(finished.result.model_dump_json(indent=2) if output.as_json else finished)

    out = output.out or Path("runs") / new_run_name()
    try:
        with shown_progress() as progress:
            finished = run(
                settings, flags, out=out, tensorboard=tensorboard, watchers=[progress], progress=progress
            )
    except UnsavedError as error:
        show(error.run)
        raise
    show(finished)
    click.echo(f"Saved in {out}", err=True)
