"""Putting a passage's facts back together: masks become names, and `it` becomes the thing spoken of."""

from collections.abc import Sequence

from nesta_core.facts import Fact
from nesta_plugins.common.english.vocabulary import ANAPHORS, identifier
from nesta_plugins.parsers.reading.masking import Shape
from nesta_plugins.parsers.reading.names import Names


class Discourse:
    def __init__(self, names: Names) -> None:
        self.facts: list[Fact] = []
        self._names = names
        self._recent: dict[str, None] = {}
        """The things spoken of, the latest last."""

    def add(self, shape: Shape, stated: Sequence[Fact]) -> None:
        """Add the next sentence, given what was extracted from its masked form."""
        if not (stated or shape.hidden):
            return
        topic = next(reversed(self._recent), "")
        spoken = [self._thing(phrase) for phrase in shape.hidden.values()]
        referred = []
        for predicate, phrases, truth in stated:
            things = tuple([topic if p in ANAPHORS else self._thing(shape.unmask(p)) for p in phrases])
            if "" not in things and len(set(things)) == len(things):
                self.facts.append(Fact(predicate, things, truth))
            # Where names are known, scenery that has none does not become the topic.
            spoken += [thing for thing in things if thing in spoken or not self._names.spellings]
            if not ANAPHORS.isdisjoint(phrases):
                referred = [topic]
        for thing in spoken + referred:
            self._recent[thing] = self._recent.pop(thing, None)

    def _thing(self, phrase: str) -> str:
        thing, qualities = self._names.align(phrase, self._recent)
        if qualities:
            self.facts += [Fact(quality, (thing,)) for quality in map(identifier, qualities) if quality]
        return thing
