"""The commands that have lost a game, so that training does not lose it in the same way again."""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from nesta_core.episodes import Episode, Situation
from nesta_core.observation import Command

_RETRY = 0.2


class DeadEnds:
    """A scene may not show why a command was fatal, so only the same history makes a loss certain."""

    def __init__(self) -> None:
        self._histories: set[tuple[str, tuple[Command, ...]]] = set()
        self._losses: defaultdict[str, dict[Command, Counter[Hashable]]] = defaultdict(dict)

    def record(self, episode: Episode) -> None:
        if episode.steps and episode.is_fatal(len(episode.steps) - 1):
            last = episode.steps[-1]
            self._histories.add((episode.digest, episode.final.history))
            contexts = self._losses[episode.digest].setdefault(last.command, Counter())
            contexts[_context(last.situation, last.command)] += 1

    def is_certain(self, game: str, situation: Situation, command: Command) -> bool:
        return command in self._losses[game] and (game, (*situation.history, command)) in self._histories

    def survivors(
        self, game: str, situation: Situation, commands: Sequence[Command], rng: random.Random
    ) -> Sequence[Command]:
        """The commands that may be tried. One is less likely to with each loss in a like situation."""
        if not (losses := self._losses.get(game)):
            return commands

        def is_retried(command: Command) -> bool:
            chance = _RETRY ** losses[command][_context(situation, command)]
            return not self.is_certain(game, situation, command) and (chance == 1 or rng.random() < chance)

        return [command for command in commands if command not in losses or is_retried(command)] or commands


def _context(situation: Situation, command: Command) -> Hashable:
    """The scene, and what is known of the command's arguments."""
    names = set(command.args)
    return situation.observation.scene, frozenset(
        (fact.predicate, fact.args) for fact in situation.facts if not names.isdisjoint(fact.args)
    )
