"""Games, the environments that play them, and what only measurement may ask of one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol, runtime_checkable

from nesta_core.facts import Facts
from nesta_core.observation import Observation

MAX_GAME_MEGABYTES = 20
PDDL_SUFFIX = ".tw-pddl"


class Edge(NamedTuple):
    """An edge of a knowledge graph. Terms are lower-case words with spaces between them."""

    head: str
    relation: str
    tail: str
    weight: float = 1.0


class Environment(Protocol):
    """One running game."""

    @property
    def engine(self) -> str:
        """The name of what plays the game, for the result."""

    @property
    def max_score(self) -> float:
        """The most points that can be scored, or `math.inf` where there is no maximum."""

    def reset(self) -> Observation: ...

    def step(self, command: str) -> Observation:
        """Play one of the last observation's admissible commands."""

    def close(self) -> None: ...


class Snapshot(Protocol):
    """A game state that moves on without rendering any text."""

    @property
    def score(self) -> float: ...

    @property
    def done(self) -> bool: ...

    def advance(self, command: str) -> bool:
        """Play the command if it is admissible, and say whether it was."""


@runtime_checkable
class Branching(Snapshot, Protocol):
    """Optional for a snapshot. Replays then need not begin at the start of the game."""

    def branch(self) -> Branching:
        """An independent copy of this state."""


@runtime_checkable
class Snapshots(Protocol):
    """Optional for an environment: cheap copies of its state."""

    def snapshot(self) -> Snapshot:
        """An independent copy of the starting state."""


@runtime_checkable
class TrueState(Protocol):
    """Optional for an environment, and for measurement only."""

    def visible_facts(self) -> Facts:
        """What is true in the player's sight now, in the predicates of the extractor `triples`."""


@runtime_checkable
class Solvable(Protocol):
    """Optional for an environment, and for measurement only."""

    def optimal_steps(self) -> int | None:
        """The length of the shortest win from the start, or None where search is not tractable."""


@dataclass(frozen=True, slots=True)
class Game:
    """One game of a suite."""

    name: str
    digest: str
    """A hash of the game's content. Two games with one digest are the same game."""
    open: Callable[[], Environment]
    """Makes an environment. The caller closes it."""
    supplied: Callable[[], Sequence[Edge]] = tuple
    """Reads the knowledge graph that comes with the game, if one does."""
    task: str = ""
    """The type of task, by which reports group games. No agent sees it."""
    gold_path: Callable[[], Sequence[str]] | None = None
    """Gives commands that win. A suite sets it on training games only, and only when the user asks."""


@dataclass(frozen=True, slots=True)
class GameFile:
    """A TextWorld game on disk, as a suite hands it to an engine."""

    path: Path
    """The game's `.json` or `.tw-pddl` file."""
    digest: str
    """The SHA-256 of that file, or of another that holds the same game."""

    @property
    def is_pddl(self) -> bool:
        return self.path.suffix.lower() == PDDL_SUFFIX
