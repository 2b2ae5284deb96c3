"""`nesta explain`."""

from pathlib import Path
from typing import Any

import click

from nesta_cli.flags import json_flag, plugin_flag
from nesta_core.errors import NestaError
lazy from nesta_registry.runs.folder import load_run
lazy from nesta_registry.tools.episode_lookup import find_episode, outline, rules_of
lazy from nesta_registry.tools.explain import explain
lazy from nesta_registry.tools.loss import explain_loss


@click.command("explain")
@click.argument("run", type=click.Path(path_type=Path))
@click.option("--step", metavar="N", type=int, help="The step to explain, from 1.  [default: list the steps]")
@click.option("--game", metavar="GAME", help="A name, a part of one, or a number.  [default: 1]")
@click.option("--split", metavar="NAME", help="The game's split.  [default: the first]")
@click.option(
    "--episode", metavar="N", type=int, default=1, help="Which of the game's episodes.  [default: 1]"
)
@click.option("--lost", is_flag=True, help="Choose among the episodes that were not won.")
@click.option(
    "--seconds",
    metavar="N",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=6.0,
    help="How long to search for a lost episode's first wrong step.  [default: 6]",
)
@plugin_flag
@json_flag
def command(run: Path, step: int | None, seconds: float, as_json: bool, **which: Any) -> None:
    """Show why the agent of a run folder played as it did, and where a lost episode went wrong."""
    loaded = load_run(run)
    if step is not None:
        explanation = explain(loaded, step, **which)
        click.echo(explanation.model_dump_json(indent=2) if as_json else str(explanation))
        return
    episode = find_episode(loaded, **which)
    if as_json:
        if episode.won:
            raise click.UsageError("--json describes one step, or a loss. Add --step N or --lost.")
        click.echo(explain_loss(loaded, seconds, **which).model_dump_json(indent=2))
        return
    click.echo(outline(episode, rules_of(loaded)))
    if not episode.won:
        try:
            click.echo(f"\n{explain_loss(loaded, seconds, **which)}")
        except NestaError as error:  # The list of steps is of use even where the games are gone.
            click.echo(f"\nThe first wrong step cannot be looked for. {error}")
    click.echo(
        "Add --step N for a step's facts and reasons, --game for another game, or --lost for a loss.",
        err=True,
    )
