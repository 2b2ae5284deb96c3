"""The commands that have lost a game, so that training does not lose it in the same way again."""

from collections import Counter, defaultdict
from collections.abc import Hashable

from nesta_core.episodes import Episode, Situation
from nesta_core.observation import Command

_RETRY = 0.2


class DeadEnds:
    """A scene may not show why a command was fatal, so only the same history makes a loss certain."""

    def __init__(self) -> None:
        self._histories: set[tuple[str, tuple[Command, ...]]] = set()
        self._losses: defaultdict[tuple[str, Command], Counter[Hashable]] = defaultdict(Counter)

    def record(self, episode: Episode) -> None:
        if episode.steps and episode.is_fatal(len(episode.steps) - 1):
            last = episode.steps[-1]
            self._histories.add((episode.digest, episode.final.history))
            self._losses[episode.digest, last.command][_context(last.situation, last.command)] += 1

    def is_certain(self, game: str, situation: Situation, command: Command) -> bool:
        return (game, command) in self._losses and (game, (*situation.history, command)) in self._histories

    def chance_of_retry(self, game: str, situation: Situation, command: Command) -> float:
        """1 for a command that never lost the game in a like situation, and less with each such loss."""
        if (game, command) not in self._losses:
            return 1.0
        if self.is_certain(game, situation, command):
            return 0.0
        return _RETRY ** self._losses[game, command][_context(situation, command)]


def _context(situation: Situation, command: Command) -> Hashable:
    """The scene, and what is known of the command's arguments."""
    names = set(command.args)
    return situation.observation.scene, frozenset(
        (fact.predicate, fact.args) for fact in situation.facts if not names.isdisjoint(fact.args)
    )
