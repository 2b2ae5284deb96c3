"""`nesta doctor`."""

import click

from nesta_cli.flags import plugin_flag


@click.command("doctor")
@plugin_flag
def command() -> None:
    """Show versions, devices, models, caches and plugins.

    It downloads nothing, and exits with 1 if it finds a problem.
    """
    from nesta_registry.tools.doctor import diagnose

    diagnosis = diagnose()
    click.echo(diagnosis)
    if diagnosis.problems:
        raise SystemExit(1)
