"""A sentence's facts about a game's things: its slots become names, and its pronouns the latest topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from nesta_core.facts import Fact
from nesta_plugins.common.english.discourse_markers import MARKERS, TOPIC
from nesta_plugins.common.english.noun_phrases import name_facts, noun_phrase
from nesta_plugins.common.english.vocabulary import ANAPHORS, COMPASS, NUMERAL, PASSAGES, identifier, word_set
from nesta_plugins.parsers.reading.masking import slotted
from nesta_plugins.parsers.reading.names import Names

_UNASSERTED = ("told_", "wanted", "said_", "speak_of", "before", *(MARKERS - {TOPIC}))
_VALUED = word_set("attribute kind unit quantity wanted_state wanted_count wanted_if wanted_unless")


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
    def of(cls, fact: Fact, slots: dict[str, str]) -> Statement:
        """From a fact about masks, and the slot that each stands for."""
        args = tuple(" ".join(slots.get(word, word) for word in arg.split(" ")) for arg in fact.args)
        things = 1 if fact.predicate.removeprefix("said_") in _VALUED else len(args)
        is_state = not fact.predicate.startswith(_UNASSERTED)
        return cls(fact.predicate, args[:things], args[things:], fact.truth, is_state)


class Step(NamedTuple):
    """The things that one sentence gives orders about, and its marker of sequence if it has one."""

    marker: str
    things: tuple[str, ...]


@dataclass(slots=True)
class Meaning:
    facts: list[Fact]
    """A fact may come several times."""
    spoken: list[str]
    """The things spoken of, the latest last."""
    steps: list[Step]


class SlottedSentence:
    """A sentence among the names that bear on it. Its meaning is worked out once for each topic."""

    __slots__ = ("_meanings", "_names", "_phrases", "_relates", "fixed_meaning", "pattern", "stated")

    def __init__(self, sentence: str, names: Names, relates: bool) -> None:
        """`relates` says whether facts of two arguments may be added to the extractor's own."""
        self.pattern, self._phrases = slotted(sentence, names)
        self.stated: Sequence[Statement] | None = None
        """What the pattern states. The reader sets it, once the pattern is parsed."""
        self.fixed_meaning: Meaning | None = None
        """The meaning, once it has turned out to be the same after any topic."""
        self._names = names
        self._relates = relates
        self._meanings: dict[str, Meaning] = {}

    def meaning(self, spoken: Sequence[str]) -> Meaning:
        """The meaning after a passage has spoken of these things."""
        topic = spoken[-1] if spoken else ""
        if known := self._meanings.get(topic):
            return known
        resolution = _Resolution(self._names, self._relates, spoken)
        meaning = resolution.meaning(self._phrases, self.stated or ())
        if resolution.is_ambiguous:
            return meaning
        if resolution.has_pronoun:
            self._meanings[topic] = meaning
        else:
            self.fixed_meaning = meaning
        return meaning


class _Resolution:
    def __init__(self, names: Names, relates: bool, earlier: Sequence[str]) -> None:
        self.has_pronoun = self.is_ambiguous = False
        self._names = names
        self._relates = relates
        self._earlier = earlier
        self._facts: list[Fact] = []

    def meaning(self, phrases: dict[str, str], stated: Sequence[Statement]) -> Meaning:
        topic = self._earlier[-1] if self._earlier else ""
        has_state = not stated or any(statement.is_state for statement in stated)
        meant = {slot: self._thing(phrase, has_state) for slot, phrase in phrases.items()}
        spoken = [thing for thing in meant.values() if not NUMERAL.fullmatch(thing)]
        wanted: list[str] = []
        marker = ""
        for predicate, args, values, truth, is_state in stated:
            for arg in args:
                if arg in ANAPHORS:
                    meant[arg], self.has_pronoun = topic, True
                elif arg not in meant:
                    meant[arg] = self._thing(_filled(arg, phrases), is_state)
            things = tuple([meant[arg] for arg in args])
            # In a game, scenery that has no name does not become the topic.
            spoken += [thing for thing in things if thing in spoken] if self._names.in_game else things
            if predicate in MARKERS:
                marker = marker if predicate == TOPIC else predicate
            elif "" not in things and not _repeats_a_thing(things):
                wanted += things if predicate == "wanted" else ()
                filled = things + tuple([_filled(value, phrases) for value in values])
                self._facts.append(_oriented(predicate, filled, truth))
        steps = [Step(marker, tuple(wanted))] if wanted else []
        return Meaning(self._facts, spoken + [topic] * self.has_pronoun + wanted, steps)

    def _thing(self, phrase: str, is_state: bool) -> str:
        """The name that a phrase means. What the phrase shows of a thing that is present is recorded."""
        if phrase in self._names.known:
            if is_state and self._relates:
                self._facts += _description(phrase)
            return phrase
        thing, qualities = self._names.align(phrase, self._earlier)
        self.is_ambiguous |= self._names.is_ambiguous(phrase)
        if not is_state:
            return thing
        for quality in filter(None, map(identifier, qualities)):
            self._facts.append(Fact(quality, (thing,)))
            if self._relates:
                self._facts.append(Fact("attribute", (thing, quality)))
        if self._relates and (thing in self._names.known or not self._names.in_game or _is_numbered(thing)):
            self._facts += _description(thing)
        return thing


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
    return name[:1].isdecimal() or name[-1:].isdecimal()


def _oriented(predicate: str, args: tuple[str, ...], truth: float) -> Fact:
    """A direction leads to a place, but a door leads in a direction. A mask hides which it is."""
    if predicate == "lead" and args[0] in COMPASS and noun_phrase(args[-1]).noun in PASSAGES:
        return Fact(predicate, args[::-1], truth)
    return Fact(predicate, args, truth)
