"""Reads ScienceWorld's nested lists of things, and says the same in plain sentences."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

_ROOM = re.compile(r"This [\w ]+ is called the (?P<name>[^.]+)\.")
_DOOR = re.compile(r"A door to the (?P<room>.+) \(that is (?P<state>\w+)\)")
_ARTICLE = re.compile(r"^(a substance called|an?|the) ", re.IGNORECASE)
_TITLE = re.compile(r" \(.*| titled .*")
_READING = re.compile(r"the [\w ]+ measures a (?P<dimension>\w+) of (?P<amount>-?[\d.]+ \w+)[\w ]*")
_VAGUE_PLACE = re.compile(r"(?:located around the |in the '|located )(?P<place>\w+)(?:' location)?")
# A full stop ends a list of contents, unless it belongs to a thing's state or reading.
_TOKEN = re.compile(
    r"""
      (?P<in>\ \(containing\ |\.\ In\ the\ [^:.]+:\ )
    | (?P<on>\.\ On\ the\ [^:.]+:\ |,\ with:\ +)
    | (?:,\ which\ is\ (?:turned\ )?|\.\ The\ [^.]+\ door\ is\ )(?P<state>\w+)(?:\.\ (?![A-Z]))?
    | (?:,\ currently\ reading|\.\ The\ time\ reads)\ (?P<reading>[^.,)]+)(?:(?<=ticks)\.)?
    | \ (?P<position>(?:approximately\ \S+\ down|at\ the\ \w+\ of)\ the\ plane)
    | (?P<word>\([^()]*\)|[^\s,.()]+)
    | (?P<end>[.)])
    | (?P<next>,)
    """,
    re.VERBOSE,
)


@dataclass(eq=False)
class _Thing:
    holder: _Thing | None
    preposition: str
    words: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        # A capital letter is a label, as in "unknown substance B", and the objective has it too.
        words = _TITLE.sub("", _ARTICLE.sub("", " ".join(self.words))).split()
        return " ".join(word if len(word) == 1 else word.lower() for word in words)


class Scene(NamedTuple):
    """What the simulator lists in the room and in the inventory."""

    room: str
    description: str
    inventory: str
    names: frozenset[str]
    """The names of the things, as the sentences give them."""


@lru_cache(maxsize=1024)
def read_scene(look: str, inventory: str) -> Scene:
    heading = _ROOM.match(look)
    room = heading["name"] if heading else ""
    doors = list(_DOOR.finditer(look))
    around, carried = _things(_DOOR.sub("", look)), _things(inventory)
    names = _distinct_names([*around, *carried])

    description = [f"You are in the {room}.", *_sentences(around, names, "You see the {}.")]
    for door in doors:
        description.append(f"The {room} connects to the {door['room']}.")
        description.append(f"The {door['room']} door is {door['state']}.")
    held = _sentences(carried, names, "You are carrying the {}.") or ["You are carrying nothing."]
    door_names = [f"{door['room']} door" for door in doors]
    return Scene(room, " ".join(description), " ".join(held), frozenset([*names.values(), *door_names]))


def read_objective(text: str) -> str:
    """The objective, with the simulator's vague ways to give a place as the listings' "in"."""
    return _VAGUE_PLACE.sub(r"in the \g<place>", text)


def read_answer(text: str, target: str) -> str:
    """The answer to a command on `target`. The simulator does not say of what thing it gives a reading."""
    if reading := _READING.fullmatch(text):
        return f"The {reading['dimension']} of the {target} is {reading['amount']}."
    return text


@lru_cache(maxsize=4096)
def name_in(line: str) -> str:
    """The name of the thing that a line of a listing is about."""
    return _read_line(line)[0].name


def _things(listing: str) -> list[_Thing]:
    lines = [line.strip() for line in listing.splitlines() if line.startswith("\t")]
    return [thing for line in lines for thing in _read_line(line) if thing.name not in ("", "nothing")]


def _read_line(line: str) -> list[_Thing]:
    """The thing that a line names, and all that is in it or on it."""
    current = _Thing(None, "")
    things = [current]
    for token in _TOKEN.finditer(line):
        match kind := token.lastgroup:
            case "word":
                current.words.append(token[kind])
            case "state" | "position":
                current.remarks.append(f"is {token[kind]}")
            case "reading":
                current.remarks.append(f"reads {token[kind]}")
            case "in" | "on":
                things.append(current := _Thing(current, kind))
            case "next":
                things.append(current := _Thing(current.holder, current.preposition))
            case "end":
                current = current.holder or current
    return things


def _distinct_names(things: list[_Thing]) -> dict[_Thing, str]:
    """Containers of one name are told apart by their contents, as the simulator's commands do."""
    counts = Counter(thing.name for thing in things)
    names = {}
    for thing in things:
        contents = sorted({part.name for part in things if part.holder is thing and part.preposition == "in"})
        ambiguous = contents and counts[thing.name] > 1
        names[thing] = f"{thing.name} containing {' and '.join(contents)}" if ambiguous else thing.name
    return names


def _sentences(things: list[_Thing], names: dict[_Thing, str], outermost: str) -> list[str]:
    sentences = []
    for thing in things:
        name = names[thing]
        if thing.holder in names:
            sentences.append(f"The {name} is {thing.preposition} the {names[thing.holder]}.")
        else:
            sentences.append(outermost.format(name))
        sentences.extend(f"The {name} {remark}." for remark in thing.remarks)
    return list(dict.fromkeys(sentences))
