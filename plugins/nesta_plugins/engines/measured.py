"""What measurement may ask of an environment, whichever engine plays it."""

import json
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable

from nesta_core.facts import Facts
from nesta_plugins.engines.cache import cached
from nesta_plugins.engines.logic.search import shortest_win
from nesta_plugins.engines.logic.sight import Sight
from nesta_plugins.engines.logic.task import Atom
from nesta_plugins.engines.prepared import Prepared
from nesta_plugins.engines.source import Source
from nesta_plugins.engines.text import tidy


class MeasuredEnvironment(ABC):
    """The part that both engines' environments share, with `Solvable` and `TrueState`."""

    def __init__(self, source: Source, prepared: Prepared) -> None:
        self._source = source
        self._prepared = prepared
        self._objective = tidy(prepared.objective)
        self.max_score = math.inf if prepared.is_unbounded else float(prepared.max_score)

    @abstractmethod
    def _atoms(self) -> Iterable[Atom]:
        """The facts of the present state."""

    @abstractmethod
    def _wins(self, commands: list[str]) -> bool:
        """Whether these commands win from the start. It leaves the episode in progress alone."""

    def visible_facts(self) -> Facts:
        prepared = self._prepared
        return Sight(self._atoms()).facts(prepared.names, prepared.containers, prepared.supporters)

    def optimal_commands(self) -> list[str] | None:
        """A shortest win, or None if the search finds none within its budget that can be played."""
        plan: list[str] | None = json.loads(
            cached("plan", self._source.digest, lambda: json.dumps(self._search()).encode())
        )
        return plan

    def _search(self) -> list[str] | None:
        task = self._prepared.task
        plan = None if task is None or task.surplus else shortest_win(task)
        # The logic can tell apart two things of one name, and a player's commands cannot.
        return plan if plan is not None and self._wins(plan) else None

    def optimal_steps(self) -> int | None:
        commands = self.optimal_commands()
        return None if commands is None else len(commands)
