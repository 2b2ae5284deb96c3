"""`nesta explain`."""

from pathlib import Path
from typing import Any

import click

from nesta_cli.flags import json_flag


@click.command("explain")
@click.argument("run", type=click.Path(path_type=Path))
@click.option("--step", metavar="N", type=int, help="The step to explain, from 1.  [default: list the steps]")
@click.option("--game", metavar="GAME", help="A name, a part of one, or a number.  [default: 1]")
@click.option("--split", metavar="NAME", help="The game's split.  [default: the first]")
@click.option(
    "--episode", metavar="N", type=int, default=1, help="Which of the game's episodes.  [default: 1]"
)
@json_flag
def command(run: Path, step: int | None, as_json: bool, **which: Any) -> None:
    """Show why the agent of a run folder played as it did."""
    from nesta_registry.runs.folder import load_run
    from nesta_registry.tools.episode_lookup import find_episode, outline
    from nesta_registry.tools.explain import explain

    if step is not None:
        explanation = explain(run, step, **which)
        click.echo(explanation.model_dump_json(indent=2) if as_json else str(explanation))
    elif as_json:
        raise click.UsageError("--json describes one step. Name it with --step.")
    else:
        click.echo(outline(find_episode(load_run(run), **which)))
        click.echo("Add --step N for a step's facts and reasons, and --game for another game.", err=True)
