"""Putting a passage's facts together: `it` becomes the thing spoken of, and orders get their sequence."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from nesta_core.facts import Fact
from nesta_plugins.common.english.discourse_markers import FIRST, LAST
from nesta_plugins.parsers.reading.mentions import Meaning, SlottedSentence, Step

_LONGEST_SEQUENCE = 100
"""Later orders of one text get no `before` facts, whose number grows with the square."""


def in_context(sentences: Iterable[SlottedSentence], marker: str) -> Meaning:
    """The meaning of a passage. `marker` is the place in a sequence of any order that names none."""
    facts: list[Fact] = []
    steps: list[Step] = []
    spoken: list[str] = []
    for sentence in sentences:
        meaning = sentence.fixed_meaning or sentence.meaning(spoken)
        spoken += meaning.spoken
        if meaning.facts:
            facts += meaning.facts
            steps += meaning.steps
    return Meaning(facts, spoken, [Step(step.marker or marker, step.things) for step in steps])


def ordering(steps: Iterable[Step]) -> Iterator[Fact]:
    """`before` for each pair of things that `first`, `then` and `finally` put in an order."""
    sequence: list[tuple[str, ...]] = []
    ending: list[tuple[str, ...]] = []
    unmarked: list[tuple[str, ...]] = []
    for marker, things in steps:
        if not marker:
            unmarked = [things]
        elif marker == FIRST:
            sequence.insert(0, things)
        else:
            sequence = sequence or unmarked
            (ending if marker == LAST else sequence).append(things)
    rank: dict[str, int] = {}
    for at, things in enumerate((sequence + ending)[:_LONGEST_SEQUENCE]):
        rank = dict.fromkeys(things, at) | rank
    for pair in combinations(sorted(rank, key=rank.__getitem__), 2):
        if rank[pair[0]] < rank[pair[1]]:
            yield Fact("before", pair)
