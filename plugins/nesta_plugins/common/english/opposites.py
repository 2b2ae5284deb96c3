"""English words for states that cannot hold together."""

from itertools import permutations

# The states on one line exclude one another, unless a slash joins them.
_EXCLUSIVE_STATES = (
    "open/opened closed/shut/locked",
    "locked unlocked",
    "hot/warm cold/cool",
    "clean dirty",
    "wet dry",
    "full empty",
    "on/lit off/unlit",
    "up/raised down/lowered",
    "awake asleep",
    "alive dead",
    "black blue brown green grey/gray orange pink purple red white yellow",
)


def _opposites() -> dict[str, list[str]]:
    opposites: dict[str, list[str]] = {}
    for line in _EXCLUSIVE_STATES:
        for states, others in permutations(line.split(), 2):
            for state in states.split("/"):
                opposites.setdefault(state, []).extend(others.split("/"))
    return opposites


OPPOSITES = _opposites()
"""For each state, the states that it excludes."""
