"""The flags that stand for settings, declared once for every command that takes them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

lazy from nesta_registry.discovery.catalog import use_plugin

_PATH = click.Path(path_type=Path)
_FLAGS: dict[str, dict[str, Any]] = {
    "parser": {"help": "Sentences to graphs.  [default: amr]"},
    "extractor": {"help": "Graphs to facts.  [default: triples]"},
    "knowledge": {
        "metavar": "NAME[,NAME]",
        "help": "Background facts.  [default: supplied,similarity,sightings,effects,numbers]",
    },
    "memory": {"help": "What the episode has tried and seen.  [default: episodic]"},
    "pruner": {"help": "Drops actions that never help.  [default: lookahead]"},
    "learner": {"help": "Episodes to rules.  [default: lnn]"},
    "checker": {"help": "Verifies the rules.  [default: clingo]"},
    "policy": {"help": "Chooses commands.  [default: rules]"},
    "suite": {"help": "The games.  [default: household]"},
    "level": {"metavar": "LEVEL", "help": "The suite's level: easy, medium or hard.  [default: hard]"},
    "games": {"metavar": "DIR", "type": _PATH, "help": "Train on DIR/train; evaluate its other folders."},
    "engine": {"help": "Plays TextWorld games.  [default: auto]"},
    "preset": {"help": "A named configuration: paper."},
    "rules": {"metavar": "FILE", "type": _PATH, "help": "Play these rules instead of learning any."},
    "pin": {"metavar": "FILE", "type": _PATH, "help": "Keep these rules and learn the rest."},
    "demonstrations": {"metavar": "PATH", "type": _PATH, "help": "Also learn from this file or run folder."},
    "episodes": {"metavar": "N", "type": int, "help": "Training episodes per game.  [default: the policy's]"},
    "evaluate": {"metavar": "SPLIT[,SPLIT]", "help": "The splits to evaluate.  [default: all but train]"},
    "eval-episodes": {"metavar": "N", "type": int, "help": "Evaluation episodes per game.  [default: 1]"},
    "max-steps": {"metavar": "N", "type": int, "help": "Steps per episode.  [default: 50]"},
    "seed": {"metavar": "N", "type": int, "help": "Fixes the agent's random choices.  [default: 0]"},
    "device": {"metavar": "auto|cpu|cuda", "help": "Where torch computes.  [default: auto]"},
    "set": {"metavar": "NAME.OPTION=VALUE", "multiple": True, "help": "An option of a component."},
}


def setting_flags[Decorated: Callable[..., Any]](*names: str) -> Callable[[Decorated], Decorated]:
    """Add the named flags, or all. Their values go to `Config.of` as they come."""

    def decorate(function: Decorated) -> Decorated:
        for name in reversed(names or _FLAGS):
            function = click.option(f"--{name}", **{"metavar": "NAME", **_FLAGS[name]})(function)
        return function

    return decorate


json_flag = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
tensorboard_flag = click.option(
    "--tensorboard", metavar="DIR", type=_PATH, help="Log each run's metrics in a folder under DIR."
)


def _use_plugins(context: click.Context, parameter: click.Parameter, files: tuple[Path, ...]) -> None:
    for file in files:
        use_plugin(file)


# No setting stands for this flag, so that a config or sweep file can never run code.
plugin_flag = click.option(
    "--plugin",
    metavar="FILE.py",
    type=_PATH,
    multiple=True,
    expose_value=False,
    callback=_use_plugins,
    help="Also offer the components in this file.",
)
