"""`nesta parse`."""

from typing import Any

import click

from nesta_cli.flags import json_flag, plugin_flag, setting_flags
from nesta_core.errors import NestaError
lazy from nesta_cli.progress import shown_progress
lazy from nesta_registry.tools.parse import parse
lazy from nesta_registry.tools.parser_accuracy import score_parser


@click.command("parse")
@click.argument("text", required=False)
@click.option("--name", "names", metavar="NAME", multiple=True, help="A thing that commands would name.")
@setting_flags(
    "parser", "extractor", "games", "suite", "level", "engine", "max-steps", "seed", "device", "set"
)
@plugin_flag
@json_flag
def command(text: str | None, names: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """Show a text's graphs and facts, or score a parser on games.

    With --games or --suite in place of TEXT, every game is played at random, and the facts that the parser
    reads are compared with the game's true state.
    """
    if (text is not None) == bool(flags["games"] or flags["suite"] or flags["level"]):
        raise NestaError("Give either a text to parse, in quotes, or games to score on: --games or --suite.")
    with shown_progress() as progress:
        if text is None:
            result: Any = score_parser(flags, progress=progress)
        else:
            result = parse(text, flags, names=names, progress=progress)
    click.echo(result.model_dump_json(indent=2) if as_json else str(result))
