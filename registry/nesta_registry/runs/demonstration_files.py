"""The plain file of demonstrations: a line `game: NAME`, then that episode's commands, one to a line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from nesta_core.errors import NestaError
from nesta_core.files import read_text, write_text

FORMAT = 1
MAX_MEGABYTES = 50
MAX_COMMANDS = 10_000
"""In one demonstration."""
_KEY = re.compile(r"(game|format)\s*:\s*(.*)", re.IGNORECASE)


class Line(NamedTuple):
    text: str
    place: str
    """Where it is written, for messages."""


@dataclass(frozen=True)
class Demonstration:
    """An episode as it is written down, before it is replayed."""

    game: Line
    commands: list[Line] = field(default_factory=list)
    digest: str = ""
    """A run folder gives the game's digest, which then identifies it."""


def read_demonstrations(path: Path) -> list[Demonstration]:
    demonstrations: list[Demonstration] = []
    for number, written in enumerate(read_text(path, MAX_MEGABYTES).split("\n"), start=1):
        text, place = written.strip(), f"{path}:{number}"
        if not text or text.startswith("#"):
            continue
        key = _KEY.fullmatch(text)
        if key and key[1].lower() == "format":
            _require_known_format(key[2], place)
        elif key:
            demonstrations.append(Demonstration(Line(key[2], place)))
        elif not demonstrations:
            raise NestaError(
                f"{place}: '{text:.60}' stands before the first game. "
                "Begin each demonstration with a line 'game: NAME', and each comment with #."
            )
        elif command := text.removeprefix(">").strip():
            demonstrations[-1].commands.append(Line(command, place))
    for demonstration in demonstrations:
        if not 1 <= len(demonstration.commands) <= MAX_COMMANDS:
            raise NestaError(
                f"{demonstration.game.place}: this demonstration has {len(demonstration.commands):,} "
                f"commands. Write 1 to {MAX_COMMANDS:,} under it, one to a line, or remove it."
            )
    return demonstrations


def _require_known_format(version: str, place: str) -> None:
    if version != str(FORMAT):
        raise NestaError(
            f"{place}: this nesta reads format {FORMAT}, not '{version:.20}'. Mend it, or upgrade nesta."
        )


def append_demonstration(path: Path, game: str, commands: Iterable[str]) -> None:
    """Add an episode to a file of demonstrations, which is made if it does not exist."""
    earlier = read_text(path, MAX_MEGABYTES).rstrip() if path.exists() else ""
    lines = [earlier or f"format: {FORMAT}", "", f"game: {game}", *(f"> {command}" for command in commands)]
    write_text(path, "\n".join(lines) + "\n")
