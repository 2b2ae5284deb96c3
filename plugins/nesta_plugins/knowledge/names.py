"""Aligning a graph's terms with a game's names, which are often longer: `cabinet`, "shoe cabinet"."""

import itertools
import re
import unicodedata
from functools import lru_cache

from nesta_plugins.common.english.morphology import stem

SHORTENED = 0.9
"""The least grade of a term that is the name with some modifiers left out."""
LENGTHENED = 0.8
"""The grade of a term that is the name with more modifiers."""
_MODIFIER = 0.6
_SAME_ROOT = 0.5
_COLOURS = re.compile("black|white|red|green|yellow|blue|brown|orange|pink|purple|gr[ae]y")
_SERIAL_NUMBER = re.compile(r" \d+$")

Words = tuple[str, ...]


@lru_cache(maxsize=1 << 17)
def stems(name: str) -> Words:
    """The words of a name, cut so that singular and plural are equal."""
    return tuple(map(stem, re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name).lower())))


@lru_cache(maxsize=1 << 14)
def keys(name: str) -> frozenset[str]:
    """What the last stem of a term must be for it to match the name."""
    words = stems(name)
    return frozenset({*words, *map("".join, itertools.pairwise(words))})


def match(term: str, name: str) -> float:
    """How surely a term means the named thing, from 0 to 1. The more of the name it gives, the surer."""
    given, full = stems(term), stems(name)
    if not given or not full:
        return 0.0
    if share := _shortened(given, full):
        return SHORTENED + (1 - SHORTENED) * share
    if _shortened(full, given):
        return LENGTHENED
    if _within(given, full):
        return _MODIFIER
    return _SAME_ROOT if given[-1] == full[-1] else 0.0


def _shortened(short: Words, long: Words) -> float:
    """The share of `long` that `short` keeps, or 0 unless it keeps the root noun and adds nothing."""
    joined = "".join(short)
    for start in range(len(long)):
        if "".join(long[start:]) == joined:
            return 1 - start / len(long)
    # Either side of "of" can be the root: a bottle of milk is a bottle, and it is milk.
    roots = (long[-1], long[long.index("of") - 1]) if "of" in long else (long[-1],)
    return len(short) / len(long) if short[-1] in roots and _within(short, long) else 0.0


def _within(short: Words, long: Words) -> bool:
    rest = iter(long)
    return all(word in rest for word in short)


@lru_cache(maxsize=1 << 14)
def plain(name: str) -> str:
    """The name without colours or a serial number, which sway an encoder and say nothing of its place."""
    *modifiers, root = _SERIAL_NUMBER.sub("", name).lower().split() or [""]
    return " ".join([*(word for word in modifiers if not _COLOURS.fullmatch(word)), root])


def modifier(name: str) -> str | None:
    """The first of several words. English puts a thing's condition before its other adjectives."""
    first, _, rest = name.partition(" ")
    return first if rest else None
