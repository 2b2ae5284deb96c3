"""The engine `auto`."""

from nesta_core.component import Component
from nesta_core.games import Environment, GameFile
from nesta_plugins.engines.fast import FastEnvironment
from nesta_plugins.engines.pddl.environment import PddlEnvironment
from nesta_plugins.engines.prepared import prepare
from nesta_plugins.engines.source import Source
from nesta_plugins.engines.textworld import TextWorldEnvironment


class AutoEngine(Component):
    """Gives each game to `fast` if that plays it exactly, and to `textworld` otherwise."""

    def open(self, game: GameFile) -> Environment:
        if game.is_pddl:
            return PddlEnvironment(game.path)
        source = Source(game.path)
        prepared = prepare(source)
        return (TextWorldEnvironment if prepared.story is None else FastEnvironment)(source, prepared)
