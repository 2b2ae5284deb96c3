"""`nesta doctor`."""

import click

from nesta_cli.flags import plugin_flag
lazy from nesta_registry.tools.doctor import diagnose


@click.command("doctor")
@plugin_flag
def command() -> None:
    """Show versions, devices, models, caches and plugins.

    It downloads nothing, and exits with 1 if it finds a problem.
    """
    diagnosis = diagnose()
    click.echo(diagnosis)
    if diagnosis.problems:
        raise SystemExit(1)
