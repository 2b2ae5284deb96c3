"""What came of the player's commands."""

from nesta_core.facts import Args, Facts
from nesta_core.history_predicates import DONE_PREFIX, FUTILE_PREFIX, REWARDED, TRIED
from nesta_core.observation import Command
from nesta_plugins.memories.fact_store import FactStore


class ActionHistory:
    def __init__(self) -> None:
        self._store = FactStore()
        self._futile: dict[Args, list[str]] = {}

    @property
    def facts(self) -> Facts:
        return self._store.facts

    def note_tried(self, command: Command, reward: float, futile: bool) -> None:
        if not (args := command.args):
            return
        self._store.add(TRIED, args)
        for rewarded in (args, args[:1]):
            if reward > 0:
                self._store.add(REWARDED, rewarded)
            elif reward < 0:
                self._store.discard(REWARDED, rewarded)
        if not futile:
            self._forget_futility_of(args)
        elif len(args) == 1 and self._store.add(predicate := FUTILE_PREFIX + command.verb, args):
            self._futile.setdefault(args, []).append(predicate)

    def note_done(self, command: Command) -> None:
        predicate = DONE_PREFIX + command.verb
        self._store.add(predicate, command.args)
        self._store.add(predicate, command.args[:1])

    def forget_futility(self) -> None:
        """After progress, what did nothing before may work."""
        for args in list(self._futile):
            self._forget_futility_of(args)

    def _forget_futility_of(self, args: Args) -> None:
        for predicate in self._futile.pop(args, ()):
            self._store.discard(predicate, args)
