"""What the puzzles share: random names, scoring, and the environment that plays one."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from nesta_core.observation import Command, Observation
from nesta_plugins.suites.puzzles.words import Vocabulary

Moves = dict[str, Callable[[], str]]
"""For each admissible command, a function that plays it and returns the game's answer."""


class Puzzle(ABC):
    """The state of one episode."""

    objective: str
    max_score = 1
    room = ""
    opening = ""
    """The text that comes before the first command."""

    def __init__(self, words: Vocabulary, seed: str) -> None:
        self._words = words
        self.rng = random.Random(seed)
        self.carried: list[str] = []
        self.score = 0
        self.lost = False
        self.set_up()

    @abstractmethod
    def set_up(self) -> None:
        """Draw the game's names and its solution."""

    @abstractmethod
    def moves(self) -> Moves: ...

    def describe(self) -> str:
        """The room as it is now. A game that only answers leaves this empty, and shows no inventory."""
        return ""

    def inventory(self) -> str:
        return f"You are carrying {indefinite(sorted(self.carried)) if self.carried else 'nothing'}."

    def draw(self, category: str, count: int, noun: str = "") -> list[str]:
        """Different names in a random order. With a noun, each is a word before it, as in "red door"."""
        return [f"{word} {noun}".strip() for word in self.rng.sample(self._words[category].split(), count)]

    def shuffled(self, sentences: Iterable[str]) -> str:
        """A text whose order gives no hint of the solution."""
        listed = list(sentences)
        self.rng.shuffle(listed)
        return " ".join(listed)

    def reward(self, answer: str) -> str:
        self.score += 1
        return answer

    def lose(self, answer: str) -> str:
        self.lost = True
        return answer


def answering(answer: str) -> Callable[[], str]:
    """A move that changes nothing."""
    return lambda: answer


def indefinite(names: Sequence[str]) -> str:
    """Names as an English list: "a vase, a clock and an axe"."""
    *others, last = [f"{'an' if name[0] in 'aeiou' else 'a'} {name}" for name in names]
    return f"{', '.join(others)} and {last}" if others else last


class PuzzleEnvironment:
    """Plays a puzzle, which every reset sets up again in the same way."""

    engine = "puzzles"

    def __init__(self, puzzle: type[Puzzle], words: Vocabulary, seed: str) -> None:
        self.max_score = float(puzzle.max_score)
        self._start = partial(puzzle, words, seed)
        self._puzzle = self._start()

    def reset(self) -> Observation:
        self._puzzle = self._start()
        return self._observe(self._puzzle.opening)

    def step(self, command: str) -> Observation:
        return self._observe(self._moves()[command]())

    def close(self) -> None:
        """There is nothing to release."""

    def _moves(self) -> Moves:
        return self._puzzle.moves() | {"wait": answering("Time passes.")}

    def _observe(self, answer: str) -> Observation:
        puzzle = self._puzzle
        description = puzzle.describe()
        won = puzzle.score == puzzle.max_score
        return Observation(
            feedback=answer,
            description=description,
            inventory=puzzle.inventory() if description else "",
            objective=puzzle.objective,
            room=puzzle.room,
            commands=tuple(map(Command.parse, sorted(self._moves()))),
            score=float(puzzle.score),
            done=won or puzzle.lost,
            won=won,
        )
