"""Putting a passage's facts back together: slots become names, and `it` becomes the thing spoken of."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from nesta_core.facts import Fact
from nesta_plugins.common.english.discourse_markers import FIRST, LAST, MARKERS
from nesta_plugins.common.english.noun_phrases import name_facts, noun_phrase
from nesta_plugins.common.english.vocabulary import ANAPHORS, COMPASS, NUMERAL, PASSAGES, identifier
from nesta_plugins.parsers.reading.names import Names

_UNASSERTED = ("told_", "wanted", "said_", "speak_of", "before", *MARKERS)
_VALUED = ("attribute", "kind", "unit", "quantity", "wanted_state", "wanted_count")
_LONGEST_SEQUENCE = 100
"""Later orders of one text get no `before` facts, whose number grows with the square."""


class Statement(NamedTuple):
    """A fact of a sentence with slots."""

    predicate: str
    things: tuple[str, ...]
    """Slots, anaphors or phrases."""
    values: tuple[str, ...]
    """What follows the things, and is matched to no name: the `red` of `attribute(key, red)`."""
    truth: float
    is_state: bool
    """Whether it holds now, unlike a goal or what someone says."""

    @classmethod
    def of(cls, fact: Fact, slots: dict[str, str]) -> "Statement":
        """From a fact about masks, and the slot that each stands for."""
        args = tuple(" ".join(slots.get(word, word) for word in arg.split(" ")) for arg in fact.args)
        things = 1 if fact.predicate.removeprefix("said_") in _VALUED else len(args)
        is_state = not fact.predicate.startswith(_UNASSERTED)
        return cls(fact.predicate, args[:things], args[things:], fact.truth, is_state)


class Step(NamedTuple):
    """The things that one sentence gives orders about, and its marker of sequence if it has one."""

    marker: str
    things: tuple[str, ...]


class Discourse:
    def __init__(self, names: Names, relates: bool) -> None:
        """`relates` says whether facts of two arguments may be added to the extractor's own."""
        self.facts: list[Fact] = []
        self.steps: list[Step] = []
        self._names = names
        self._relates = relates
        self._recent: dict[str, None] = {}
        """The things spoken of, the latest last."""

    def add(self, phrases: dict[str, str], stated: Sequence[Statement], marker: str = "") -> None:
        """Add the next sentence, given the phrases in its slots and what was extracted."""
        topic = next(reversed(self._recent), "")
        has_state = not stated or any(statement.is_state for statement in stated)
        meant = {slot: self._thing(phrase, has_state) for slot, phrase in phrases.items()}
        spoken = [thing for thing in meant.values() if not thing[-1].isdecimal() or " " in thing]
        wanted: list[str] = []
        referred = []
        for predicate, args, values, truth, is_state in stated:
            for arg in args:
                if arg in ANAPHORS:
                    meant[arg], referred = topic, [topic]
                elif arg not in meant:
                    meant[arg] = self._thing(_filled(arg, phrases), is_state)
            things = tuple([meant[arg] for arg in args])
            # Where names are known, scenery that has none does not become the topic.
            spoken += [thing for thing in things if thing in spoken] if self._names else things
            if "" in things or _repeats_a_thing(things):
                continue
            if predicate in MARKERS:
                marker = predicate if predicate.startswith("ordered") else marker
                continue
            if predicate == "wanted":
                wanted += things
            self.facts.append(
                _oriented(predicate, things + tuple([_filled(v, phrases) for v in values]), truth)
            )
        if wanted:
            self.steps.append(Step(marker, tuple(wanted)))
        for thing in spoken + referred + wanted:
            self._recent[thing] = self._recent.pop(thing, None)

    def _thing(self, phrase: str, is_state: bool) -> str:
        """The name that a phrase means. What the phrase shows of a thing that is present is recorded."""
        thing, qualities = self._names.align(phrase, self._recent)
        if not is_state:
            return thing
        for quality in filter(None, map(identifier, qualities)):
            self.facts.append(Fact(quality, (thing,)))
            if self._relates:
                self.facts.append(Fact("attribute", (thing, quality)))
        # Where names are known, the scenery that has none needs no description.
        if self._relates and (thing in self._names or not self._names or _is_numbered(thing)):
            self.facts += _description(thing)
        return thing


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


@lru_cache(maxsize=1 << 16)
def _description(name: str) -> tuple[Fact, ...]:
    """What a name shows, except that a mug is a mug."""
    return tuple(fact for fact in name_facts(name) if fact.args[1] != name.lower())


def _filled(arg: str, phrases: dict[str, str]) -> str:
    return " ".join([phrases.get(word, word) for word in arg.split(" ")])


def _repeats_a_thing(things: tuple[str, ...]) -> bool:
    """Equal numbers are two arguments. Equal things come from a misread pronoun."""
    return len(set(things)) < len(things) and not NUMERAL.fullmatch(things[0])


def _is_numbered(name: str) -> bool:
    return name[0].isdecimal() or name[-1].isdecimal()


def _oriented(predicate: str, args: tuple[str, ...], truth: float) -> Fact:
    """A direction leads to a place, but a door leads in a direction. A mask hides which it is."""
    if predicate == "lead" and args[0] in COMPASS and noun_phrase(args[-1]).noun in PASSAGES:
        return Fact(predicate, args[::-1], truth)
    return Fact(predicate, args, truth)
