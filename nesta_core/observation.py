"""What a player sees, and the commands that a player may type."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from nesta_core.command_syntax import split_command
from nesta_core.facts import Fact


class Template(NamedTuple):
    """A verb and how many things it takes, written `verb/2`."""

    verb: str
    arity: int

    def __str__(self) -> str:
        return f"{self.verb}/{self.arity}"


class Command(NamedTuple):
    """A command's text, and its reading as a verb applied to named things."""

    text: str
    verb: str
    args: tuple[str, ...] = ()

    @property
    def template(self) -> Template:
        return Template(self.verb, len(self.args))

    @classmethod
    def parse(cls, text: str, names: Collection[str] = (), templates: Iterable[str] = ()) -> Command:
        """Read a command by the most specific of `templates` that fits, or else as an English imperative.

        A template marks arguments with braces, as in `trade {} for {}`. Its verb is the words before
        the first argument and after the last, or a label: `open_door: open door to {}`. A name that is in
        `names` stays whole, whatever prepositions it holds.
        """
        return cls(text, *split_command(text, names, tuple(templates)))


@dataclass(frozen=True, slots=True)
class Observation:
    """One turn of a game as its player sees it. A game's hidden state never appears here."""

    feedback: str
    """The game's answer to the last command."""
    description: str
    inventory: str
    objective: str
    room: str
    """The room's name, as the description's heading gives it."""
    commands: tuple[Command, ...]
    """The admissible commands."""
    score: float
    done: bool = False
    won: bool = False
    facts: tuple[Fact, ...] = ()
    """What a suite states directly, beside its text. It holds only what a player can see."""

    @property
    def scene(self) -> Hashable:
        """Equal for two observations that differ at most in the last answer."""
        return self.room, self.description, self.inventory, self.score, self.commands

    def looks_like(self, other: Observation) -> bool:
        """Whether the same things are in sight and in hand, and the same commands admissible."""
        return (self.description, self.inventory, self.commands) == (
            other.description,
            other.inventory,
            other.commands,
        )
