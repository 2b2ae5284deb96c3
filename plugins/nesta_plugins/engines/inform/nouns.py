"""Which things Inform's parser takes a name to mean."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain

from nesta_plugins.engines.inform.story import Story
from nesta_plugins.engines.logic.grounding import UnsupportedError, require
from nesta_plugins.engines.logic.task import Check, Move

_SIMPLE = re.compile(r"[a-z0-9]+(?:(?:[ _-]|(?<=[a-z])'(?=[a-z]))[a-z0-9]+)*")
_MAX_WORDS, _MAX_LETTERS = 15, 110
"""What the parser reads of a command."""
_DICTIONARY_LETTERS = 9

# Words to which the parser gives a meaning of its own: anywhere in a name, at its start, or as all of it.
_NEVER = "and but except in inside into from on onto using with directions things"
_NEVER_FIRST = """a an the some my this these that those his her him it its their them lit lighted unlit
    other another all each every everything both me myself self of off one two three four five six seven
    eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty
    twenty-one twenty-two twenty-three twenty-four twenty-six twenty-eight twenty-nine thirty"""
_NEVER_ALONE = """north south east west northeast northwest southeast southwest n s e w ne nw se sw
    up down u d out outside yourself your former inventory"""

_ONTO_ITSELF = {
    "put {} on {}": "You can't put something on top of itself.",
    "insert {} into {}": "You can't put something inside itself.",
}


@lru_cache(maxsize=4096)
def _entries(text: str) -> tuple[str, ...]:
    """Words as the Z-machine's dictionary keeps them: cut short, with a sign or digit counting double."""
    return tuple(re.sub(r"([^a-z])", r"#\1", word)[:_DICTIONARY_LETTERS] for word in text.lower().split())


def _phrases(names: Sequence[str]) -> set[tuple[str, ...]]:
    """What TextWorld tells Inform to understand as a thing: its names, and each word of the first."""
    words = [word for word in names[0].lower().split() if word not in ("the", "of")]
    return set(map(_entries, (*names, *words)))


def _spells(words: tuple[str, ...], phrases: Collection[tuple[str, ...]]) -> bool:
    ends = {0}
    for start in range(len(words)):
        if start in ends:
            ends.update(start + len(p) for p in phrases if words[start : start + len(p)] == p)
    return len(words) in ends


def _check_names(names: Iterable[str], adjectives: Collection[str]) -> None:
    never = set(_entries(" ".join((_NEVER, *adjectives))))
    never_first, never_alone = set(_entries(_NEVER_FIRST)), set(_entries(_NEVER_ALONE))
    for name in names:
        words = _entries(name)
        require(
            _SIMPLE.fullmatch(name.lower())
            and not name.split()[0].isdigit()
            and words[0] not in never_first
            and never.isdisjoint(words)
            and not never_alone.issuperset(words),
            f"Inform's parser has its own reading of the name {name!r}",
        )


def find_rivals(
    names: Mapping[str, Sequence[str]], adjectives: Collection[str]
) -> tuple[dict[str, tuple[str, ...]], set[str]]:
    """For each thing, given with its name and synonyms, the others that its whole name also fits.

    Also gives the things whose first word fits another thing.
    """
    _check_names(chain.from_iterable(names.values()), adjectives)
    phrases = {thing: _phrases(names[thing]) for thing in names}
    rivals, confusable = {}, set()
    for thing, (name, *_) in names.items():
        words = _entries(name)
        others = [
            other for other in names if other != thing and any(p[0] == words[0] for p in phrases[other])
        ]
        if others:
            confusable.add(thing)
        rivals[thing] = tuple(other for other in others if _spells(words, phrases[other]))
    return rivals, confusable


def as_parsed(move: Move, story: Story) -> Move:
    """The move as Inform takes it. Its parser prefers the things whose names were typed in full."""
    short = len(move.text) <= _MAX_LETTERS and len(move.text.split()) <= _MAX_WORDS
    require(short, f"the command {move.text!r} is too long for Inform's parser")
    typed = move.text.lower()
    first, second = (
        [rival for thing in things for rival in story[thing].rivals if story[rival].name.lower() in typed]
        for things in (move.things[:1], move.things[1:])
    )
    if not first and not second:
        return move
    # One of the two names is part of the other, and where the things are breaks the tie.
    if (
        first in ([], list(move.things[1:]))
        and second in ([], list(move.things[:1]))
        and not (first and second)
    ):
        if move.pattern == "take {} from {}" or (first and move.pattern in _ONTO_ITSELF):
            return move
        held = story[move.things[0]]
        if move.pattern in _ONTO_ITSELF and not held.rivals and not held.adjectives:
            answer = f"(the {held.name})\n{_ONTO_ITSELF[move.pattern]}"
            return move._replace(checks=(Check(needs=0, forbids=move.needs, answer=answer),))
    raise UnsupportedError(f"Inform's parser may take {move.text!r} for another command")
