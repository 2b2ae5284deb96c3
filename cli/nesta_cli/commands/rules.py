"""`nesta rules`."""

from pathlib import Path
from typing import Any

import click

from nesta_cli.flags import json_flag, plugin_flag, setting_flags
lazy from nesta_cli.progress import shown_progress
lazy from nesta_registry.tools.check import check_rules


@click.group("rules")
def command() -> None:
    """Verify rule files."""


@command.command("check")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--games", metavar="DIR", type=click.Path(path_type=Path), help="Also play these games.")
@setting_flags("suite", "level", "parser", "extractor", "knowledge", "memory", "checker", "engine")
@setting_flags("eval-episodes", "max-steps", "seed", "set")
@plugin_flag
@json_flag
def check(file: Path, as_json: bool, **flags: Any) -> None:
    """Check a rule file, and its play if --games, --suite or --level is given.

    Exits 0 if there is no fault, 1 if there are faults, and 2 if the check cannot be made.
    """
    with shown_progress() as progress:
        verdict = check_rules(file, progress, **flags)
    click.echo(verdict.model_dump_json(indent=2) if as_json else str(verdict))
    raise SystemExit(1 if verdict.faults else 0)
