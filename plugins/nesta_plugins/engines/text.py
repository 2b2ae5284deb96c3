"""The one form in which both engines hand text to an agent, and the interpreter's limits on text."""

import unicodedata
from pathlib import Path

from nesta_core.errors import NestaError

MAX_OUTPUT = 8191
"""How much of a turn's output TextWorld's interpreter keeps."""


def tidy(text: str) -> str:
    """One line per paragraph or list item, with single spaces and no empty lines."""
    return "\n".join(" ".join(words) for line in text.split("\n") if (words := line.split()))


def unaccented(text: str) -> str:
    """Text as it can be typed at TextWorld's interpreter, which reads ASCII only."""
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()


def inadmissible(path: Path, command: str) -> NestaError:
    return NestaError(
        f"{path}: {command!r} cannot be played now. "
        "Choose one of the last observation's commands, and reset a game that is over."
    )
