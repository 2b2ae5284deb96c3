"""Reads ScienceWorld's commands as verbs applied to the things that the room's description names."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from nesta_core.observation import Command

_TEMPLATES = (
    "connect {} to {}",
    "dunk {} into {}",
    "move {} to {}",
    "pour {} into {}",
    "use {} on {}",
    *(f"{verb} {{}}" for verb in ("activate", "close", "deactivate", "disconnect", "eat", "flush", "mix")),
    *(f"{verb} {{}}" for verb in ("focus on", "go to", "look at", "look in", "open", "pick up", "put down")),
    "read {}",
    "teleport to {}",
)
_RESTART = "reset task"
"""It begins the task again, so it is no more a move in the game than `restart` is in TextWorld."""
_CACHE_SIZE = 200_000
_parsed: dict[str, Command] = {}


def parse(text: str, referents: Collection[str]) -> Command:
    """A command whose arguments are the simulator's phrases. It is read once, however the room changes."""
    if text not in _parsed:
        if len(_parsed) >= _CACHE_SIZE:
            _parsed.clear()
        _parsed[text] = Command.parse(text, referents, _TEMPLATES)
    return _parsed[text]


def listed_name(referent: str, name: str, listed: Collection[str]) -> str:
    """The description's name for the object that commands call `referent`, or `referent` if it has none.

    The simulator calls water "substance in metal pot", and a couch "cloth sittable".
    """
    if door := re.fullmatch(r"door to (.+)", referent):
        return f"{door[1]} door"
    if referent == "door":
        return min((door for door in listed if door.endswith(" door")), default=referent)
    contents = re.search(r" containing .+?(?= in | on |$)", referent)
    if contents and name + contents[0] in listed:
        return name + contents[0]
    return name if name in listed else referent


def commands_of(texts: Iterable[str], names: Mapping[str, str]) -> tuple[Command, ...]:
    """The admissible commands, with each referent's name as the argument."""
    parsed = (parse(text, names.keys()) for text in sorted(set(texts) - {_RESTART}))
    return tuple(_shared(text, verb, *map(names.get, args, args, strict=True)) for text, verb, args in parsed)


@lru_cache(maxsize=_CACHE_SIZE)
def _shared(text: str, verb: str, *args: str) -> Command:
    """Episodes keep thousands of commands for each step, so equal ones are one object."""
    return Command(text, verb, args)
