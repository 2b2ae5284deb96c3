"""`nesta plugins`."""

import shlex
from pathlib import Path

import click

from nesta_cli.flags import plugin_flag
from nesta_core.hooks import HOOKS
lazy from nesta_registry.discovery.catalog import catalog
lazy from nesta_registry.discovery.conformance.checking import ConformanceError, check_plugin
lazy from nesta_registry.discovery.description import show_plugin
lazy from nesta_registry.discovery.scaffolding.package import new_plugin


@click.group("plugins")
def command() -> None:
    """List, inspect, check and start plugins."""


@command.command("list")
@plugin_flag
def list_components() -> None:
    """List every component by kind, and any plugin that is broken."""
    click.echo(catalog())


@command.command("show")
@click.argument("name")
@plugin_flag
def show(name: str) -> None:
    """List the options of the component NAME or KIND.NAME."""
    click.echo(show_plugin(name))


@command.command("check")
@click.argument("name")
@click.option(
    "--set", "options", metavar="NAME.OPTION=VALUE", multiple=True, help="An option of a component."
)
@plugin_flag
def check(name: str, options: tuple[str, ...]) -> None:
    """Run the conformance suite on a component. It exits with 1 if a case fails."""
    try:
        click.echo(check_plugin(name, {"set": options}))
    except ConformanceError as error:
        click.echo(error)
        raise SystemExit(1) from error


@command.command("new")
@click.argument("name")
@click.option("--kind", metavar="KIND", required=True, help=f"One of {', '.join(HOOKS)}.")
@click.option("--out", metavar="DIR", type=click.Path(path_type=Path), help="The folder.  [default: NAME]")
def new(name: str, kind: str, out: Path | None) -> None:
    """Write an installable package with a working component and a test."""
    folder = new_plugin(name, kind, out)
    install = f"pip install -e {shlex.quote(str(folder.resolve()))}"
    click.echo(f"Wrote {folder}. Next:\n  {install}\n  nesta plugins check {kind}.{name}")
