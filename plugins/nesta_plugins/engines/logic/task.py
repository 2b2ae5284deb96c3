"""A ground game. A state is an integer with one bit per fact."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import NamedTuple

Atom = tuple[str, ...]
"""A predicate and the ids of its arguments."""

PLAYER = "P"
HANDS = "I"
PLACINGS = ("at", "in", "on")
"""The predicates that say where their first argument is."""


class Check(NamedTuple):
    """A condition that Inform puts on a move beyond the logic's, and its answer where it fails."""

    needs: int
    forbids: int
    answer: str


class Move(NamedTuple):
    text: str
    pattern: str
    """The command with `{}` for each name."""
    things: tuple[str, ...]
    """The ids of the named things."""
    needs: int
    adds: int
    removes: int
    load: int
    """The change in the number of things carried."""
    slots: int = 0
    """How many of the inventory's slots must be in use."""
    checks: tuple[Check, ...] = ()
    unnoticed: int = 0
    """The facts that end without TextWorld's noticing. It goes on offering commands as if they held."""

    def refusal(self, state: int) -> str | None:
        for needs, forbids, answer in self.checks:
            if state & needs != needs or state & forbids:
                return answer
        return None


class Quest(NamedTuple):
    reward: int
    wins: tuple[int, ...]
    """Sets of facts. Any one of them completes the quest."""
    fails: tuple[int, ...]
    """Sets of facts. Any one of them loses the game, until the quest is complete."""


class Task(NamedTuple):
    facts: tuple[Atom, ...]
    start: int
    moves: tuple[Move, ...]
    """In order of text. Of the moves that share a text, the first that is possible is played."""
    quests: tuple[Quest, ...]
    required: int
    """The quests that win the game together, one bit each."""
    carried: int
    """The facts that say that a thing is carried."""
    capacity: int
    surplus: int = 0
    """How many more things the player starts with than there are slots. The logic never counts them."""

    @property
    def is_limited(self) -> bool:
        """Whether the player's hands can be full. If not, a move is admissible wherever its facts hold."""
        return self.capacity < self.carried.bit_count()

    def allows(self, move: Move, state: int) -> bool:
        """Whether a move's command is admissible."""
        if state & move.needs != move.needs:
            return False
        used = (state & self.carried).bit_count() - self.surplus
        return move.slots <= used and (move.load <= 0 or used + move.load <= self.capacity)

    def is_too_much(self, move: Move, state: int) -> bool:
        """Whether Inform, which counts all that is carried, refuses a move that the logic allows."""
        return move.load > 0 and (state & self.carried).bit_count() >= self.capacity

    def settle(self, state: int, completed: int) -> tuple[int, bool]:
        """The quests that are complete after a turn, and whether one was failed, which ends the turn."""
        for index, (_, wins, fails) in enumerate(self.quests):
            if completed >> index & 1:
                continue
            for facts in fails:
                if state & facts == facts:
                    return completed, True
            for facts in wins:
                if state & facts == facts:
                    completed |= 1 << index
        return completed, False

    def is_won(self, completed: int) -> bool:
        return completed & self.required == self.required != 0

    def points(self, completed: int) -> int:
        return sum(self.quests[index].reward for index in members(completed))

    def bits(self) -> dict[Atom, int]:
        return {fact: 1 << index for index, fact in enumerate(self.facts)}

    def atoms(self, state: int) -> list[Atom]:
        return [self.facts[index] for index in members(state)]


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def members(bits: int) -> Iterator[int]:
    """The positions of the bits that are set, lowest first."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
