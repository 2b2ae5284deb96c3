"""The entry point. It finds each command in the module of its name, and shows errors briefly."""

import atexit
import gc
import pkgutil
from importlib import import_module
from traceback import walk_tb
from typing import Any

import click

from nesta_cli import commands
from nesta_core.errors import NestaError, unknown
lazy from nesta_registry.runs.source_code import outside_packages


class _BadInput(click.ClickException):
    exit_code = 2


def _arose_in_a_plugin(error: Exception) -> bool:
    """The author of an outside plugin needs the traceback, where a user of ours needs a short message."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__))
    return not outside_packages().isdisjoint(module.partition(".")[0] for module in modules)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self.list_commands(ctx):
            raise unknown("command", cmd_name, self.list_commands(ctx))
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except NestaError as error:
            raise _BadInput(str(error)) from error
        except BrokenPipeError:  # As after `| head`. click ends quietly.
            raise
        except OSError as error:
            if _arose_in_a_plugin(error):
                raise
            place = f"{error.filename}: " if error.filename else ""
            raise _BadInput(f"{place}{error.strerror or error}. `nesta doctor` checks the setup.") from error


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="nesta")
def main() -> None:
    """Text-game agents whose policy is a few readable rules, learned from reward."""
    # Otherwise Python scans every object for cycles on its way out, which takes most of a second.
    atexit.register(gc.freeze)
