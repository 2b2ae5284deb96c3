"""An environment over a slow simulator, which remembers where each sequence of commands led."""

from copy import copy
from dataclasses import dataclass, field
from typing import Protocol, Self

from nesta_core.observation import Observation


class Simulator(Protocol):
    """One game, in which the same commands from the start always give the same observations."""

    engine: str
    cache_size: int
    """The most observations to remember."""

    def reset(self) -> Observation: ...

    def step(self, command: str) -> Observation: ...

    def replay(self, commands: list[str]) -> None:
        """Start again and play the commands, without observing."""


@dataclass(slots=True, eq=False)
class _Node:
    """A node of the trie of commands."""

    observation: Observation
    parent: _Node | None = None
    command: str = ""
    children: dict[str, _Node] = field(default_factory=dict)

    @property
    def path(self) -> list[str]:
        commands, node = [], self
        while node.parent:
            commands.append(node.command)
            node = node.parent
        return commands[::-1]


class _Trie:
    """The observations met so far. The simulator is asked only for new ones."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator
        self.root = _Node(simulator.reset())
        self._simulated: _Node | None = self.root
        self._size = 1

    def child(self, node: _Node, command: str) -> _Node:
        if command not in node.children:
            self._grow(node, command)
        return node.children[command]

    def _grow(self, node: _Node, command: str) -> None:
        # An interrupted call leaves the simulator in an unknown state.
        simulated, self._simulated = self._simulated, None
        if simulated is not node:
            self._simulator.replay(node.path)
        child = _Node(self._simulator.step(command), node, command)
        if self._size >= self._simulator.cache_size:
            self.root.children.clear()
            self._size = 1
        self._simulated = node.children[command] = child
        self._size += 1


class _Snapshot:
    def __init__(self, trie: _Trie) -> None:
        self._trie = trie
        self._node = trie.root

    @property
    def score(self) -> float:
        return self._node.observation.score

    @property
    def done(self) -> bool:
        return self._node.observation.done

    def branch(self) -> Self:
        return copy(self)

    def advance(self, command: str) -> bool:
        if all(admissible.text != command for admissible in self._node.observation.commands):
            return False
        self._node = self._trie.child(self._node, command)
        return True


class CachedEnvironment:
    """A game whose score runs from 0 to 1. Its snapshots may be played side by side with it."""

    max_score = 1.0

    def __init__(self, simulator: Simulator) -> None:
        self.engine = simulator.engine
        self._trie = _Trie(simulator)
        self._node = self._trie.root

    def reset(self) -> Observation:
        self._node = self._trie.root
        return self._node.observation

    def step(self, command: str) -> Observation:
        self._node = self._trie.child(self._node, command)
        return self._node.observation

    def snapshot(self) -> _Snapshot:
        return _Snapshot(self._trie)

    def close(self) -> None:
        self._trie.root.children.clear()
