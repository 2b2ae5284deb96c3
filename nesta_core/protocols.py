"""What each kind of component does. Knowledge sources are in `nesta_core.knowledge`."""

import random
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from nesta_core.episodes import Choice, Episode, Situation
from nesta_core.facts import Facts
from nesta_core.findings import Finding
from nesta_core.games import Environment, Game, GameFile, Snapshot
from nesta_core.graphs import Graph
from nesta_core.knowledge import Knowledge
from nesta_core.observation import Command, Observation, Template
from nesta_core.plans import Plans
from nesta_core.rules.model import RuleSet

Read = Callable[[str], Facts]
"""Turns text into facts, with the run's parser and extractor."""
Recorder = Callable[[Command | None, Observation], Facts]
"""Told each command (None at the start) and what followed. Returns all that is remembered."""
Actor = Callable[[Situation], Choice]
"""Plays one episode."""
Restart = Callable[[Episode], Snapshot]
"""Gives the starting state of an episode's game, to replay commands from."""


@runtime_checkable
class Parser(Protocol):
    @property
    def backend(self) -> str:
        """The model and version behind the graphs. Results record it, and the parse cache is keyed by it."""

    def parse(self, sentences: Sequence[str]) -> list[Graph | None]:
        """One graph per sentence, or None where parsing fails."""


@runtime_checkable
class Extractor(Protocol):
    def extract(self, graph: Graph) -> Facts: ...


class Reader(Protocol):
    """Turns whole texts into facts, by way of a parser and an extractor."""

    parser: Parser
    extractor: Extractor

    def read(self, text: str, names: Collection[str] = ()) -> Facts: ...

    def graphs(self, text: str, names: Collection[str] = ()) -> dict[str, Graph | None]: ...

    def describes(self, text: str, name: str, names: Collection[str], words: Collection[str]) -> bool: ...

    def summary(self) -> dict[str, Any]: ...


@runtime_checkable
class Memory(Protocol):
    def begin(self, read: Read) -> Recorder:
        """Start an episode with nothing remembered."""


@runtime_checkable
class Pruner(Protocol):
    def prune(self, episodes: Sequence[Episode], restart: Restart) -> frozenset[Template]:
        """The templates to drop."""


@dataclass(frozen=True, slots=True)
class Experience:
    """What a learner learns from."""

    episodes: Sequence[Episode]
    pruned: frozenset[Template] = frozenset()
    """Templates that need no rules."""
    pinned: RuleSet = field(default_factory=RuleSet)
    """Clauses that the result keeps as they are. Their definitions are background knowledge."""
    plans: Mapping[Episode, Plans] = field(default_factory=dict)
    """The episodes, shortened. `nesta_core.credit.examples_of` turns them into examples."""
    offline: bool = False
    """The episodes are all that there will be, so no test in play can show what the rules get wrong."""


@runtime_checkable
class Learner(Protocol):
    def learn(self, experience: Experience) -> RuleSet: ...


@runtime_checkable
class Checker(Protocol):
    def check(self, rules: RuleSet, episodes: Sequence[Episode], known: frozenset[Template]) -> list[Finding]:
        """Check rules by themselves, and against episodes that they played, if any are given.

        `known` holds the predicates that the run's components declare in their attribute `predicates`.
        """


@runtime_checkable
class Policy(Protocol):
    """A policy that sets `reads_facts = False` is spared the parsing. See also `training.Trainable`."""

    def begin(self, rng: random.Random) -> Actor:
        """Start an evaluation episode. Nothing learned in it may outlast it."""


@runtime_checkable
class Symbolic(Protocol):
    """Optional for a policy: it plays a rule set."""

    rules: RuleSet


@runtime_checkable
class Persistent(Protocol):
    """Optional for a policy: files of its own in the run folder."""

    def save(self, folder: Path) -> None: ...

    def load(self, folder: Path) -> None: ...


@runtime_checkable
class Downloading(Protocol):
    """Optional for any component: what it fetches on first use, for `nesta doctor`."""

    def downloads(self) -> Mapping[str, bool]:
        """Whether each is on this machine now. It uses no network."""


@runtime_checkable
class Engine(Protocol):
    def open(self, game: GameFile) -> Environment: ...


@runtime_checkable
class Suite(Protocol):
    def splits(self, engine: Engine) -> Mapping[str, Sequence[Game]]:
        """Games by split. `train` is trained on, and every other split is evaluated."""


PROTOCOLS: Mapping[str, type] = {
    "parser": Parser,
    "extractor": Extractor,
    "knowledge": Knowledge,
    "memory": Memory,
    "pruner": Pruner,
    "learner": Learner,
    "checker": Checker,
    "policy": Policy,
    "suite": Suite,
    "engine": Engine,
}
