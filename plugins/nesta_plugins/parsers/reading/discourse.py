"""Putting a passage's facts together: `it` becomes the thing spoken of, and orders get their sequence."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from nesta_core.facts import Args, Fact, Facts
from nesta_plugins.common.english.discourse_markers import FIRST, LAST
from nesta_plugins.parsers.reading.mentions import Meaning, SlottedSentence, Step

_LONGEST_SEQUENCE = 100
"""Later orders of one text get no `before` facts, whose number grows with the square."""


def in_context(sentences: Iterable[SlottedSentence], marker: str) -> Meaning:
    """The meaning of a passage. `marker` is the place in a sequence of any order that names none."""
    parts, steps = [], []
    spoken: list[str] = []
    for sentence in sentences:
        facts, things, orders = sentence.fixed_meaning or sentence.meaning(spoken)
        spoken += things
        if facts.tables:
            parts.append(facts)
            steps += orders
    marked = [Step(step.marker or marker, step.things) for step in steps]
    return Meaning(union(parts), spoken, marked)


def union(parts: Sequence[Facts]) -> Facts:
    """As `|`, but each table is copied once, however many parts add to it."""
    if len(parts) == 1:
        return parts[0]
    tables: dict[str, dict[Args, float]] = {}
    for part in parts:
        for predicate, table in part.tables.items():
            merged = tables.get(predicate)
            if merged is None:
                tables[predicate] = {**table}
                continue
            for args, truth in table.items():
                if args not in merged or truth > merged[args]:
                    merged[args] = truth
    return Facts.from_tables(tables)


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
