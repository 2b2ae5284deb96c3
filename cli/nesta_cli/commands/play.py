"""`nesta play`."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click

from nesta_cli.flags import plugin_flag, setting_flags
from nesta_core.errors import NestaError
lazy from nesta_cli.progress import shown_progress
lazy from nesta_registry.tools.episode_lookup import ending
lazy from nesta_registry.tools.play import Session

_KEYS = "Type a command, or press Enter for the agent's. `?` lists commands, `why` explains, `quit` ends."


@click.command("play")
@click.argument("run", required=False, type=click.Path(path_type=Path))
@click.option("--game", metavar="GAME", help="A name, a part of one, or a number.  [default: 1]")
@click.option("--split", metavar="NAME", help="The game's split.  [default: the first that is not train]")
@click.option(
    "--record",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Play a training game, and add it to these demonstrations.",
)
@setting_flags()
@plugin_flag
def command(run: Path | None, game: str | None, split: str | None, record: Path | None, **flags: Any) -> None:
    """Play a game, with the agent's suggestion and its reason at each step.

    The agent is that of the run folder RUN, or plays --rules, or else is trained first.
    """
    with shown_progress() as progress:
        session = Session(run, game, split, progress, record=record, **flags)
    with closing(session), suppress(click.Abort):
        opening = session.observation
        click.echo("\n\n".join(text.strip() for text in (_KEYS, opening.objective, opening.description)))
        while not session.over:
            _turn(session)
    click.echo(f"\n{session.episode.game}: {ending(session.episode)}")
    if record and session.episode.steps:
        click.echo(f"Recorded in {record}", err=True)


def _turn(session: Session) -> None:
    suggestion = session.suggest()
    click.secho(f"\nAgent: {suggestion.command}", bold=True)
    click.secho(f"  {suggestion.reason}", dim=True)
    while True:
        typed = click.prompt(">", default="", show_default=False, prompt_suffix=" ").strip()
        match typed.lower():
            case "quit":
                raise click.Abort
            case "?":
                click.echo("\n".join(f"  {admissible.text}" for admissible in session.observation.commands))
            case "why":
                click.echo(str(suggestion))
            case _:
                try:
                    step = session.step(typed)
                except NestaError as error:
                    click.echo(f"{error} `?` lists the commands.")
                    continue
                points = f"\n[{step.reward:+g}, score {session.observation.score:g}]" if step.reward else ""
                click.echo(f"{session.observation.feedback.strip()}{points}")
                return
