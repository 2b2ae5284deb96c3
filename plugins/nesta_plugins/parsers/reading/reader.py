"""Text to facts: the run's parser and extractor, with each shape of sentence parsed once."""

from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import dropwhile, starmap
from typing import Any

from nesta_core.facts import Fact, Facts
from nesta_core.graphs import Graph
from nesta_core.observation import Template
from nesta_core.protocols import Extractor, Parser
from nesta_plugins.common.english.discourse_markers import NEXT
from nesta_plugins.common.english.morphology import stem
from nesta_plugins.parsers.reading.discourse import in_context, ordering
from nesta_plugins.parsers.reading.masking import shapes
from nesta_plugins.parsers.reading.mentions import SlottedSentence, Statement, Step
from nesta_plugins.parsers.reading.names import NameIndex, Names, Namesakes, nouns_of, root_noun, words_of
from nesta_plugins.parsers.reading.parse_cache import ParseCache, Stated
from nesta_plugins.parsers.reading.passages import NUMBERED, passages
from nesta_plugins.parsers.reading.sentences import sentences

_REMEMBERED = 1 << 14

type _Passage = tuple[tuple[SlottedSentence, ...], str]
"""A passage's sentences, and its marker of sequence if it is a numbered line."""


class EnglishReader:
    def __init__(self, parser: Parser, extractor: Extractor) -> None:
        self.parser = parser
        self.extractor = extractor
        self._cache = ParseCache(parser, extractor)
        self._relates = Template("kind", 2) in getattr(extractor, "predicates", ())
        self._facts_of_shape: dict[str, Stated] = {}
        self._statements: dict[str, tuple[Statement, ...]] = {}
        # From one step to the next most of a text stays, and games share sentences, so each size of piece
        # is remembered. A sentence is remembered with only the names that bear on it.
        self._index = lru_cache(1 << 10)(NameIndex)
        self._text = lru_cache(_REMEMBERED)(self._read_text)
        self._passage = lru_cache(_REMEMBERED)(self._slot_passage)
        self._facts = lru_cache(_REMEMBERED)(self._join)
        self._meaning = lru_cache(_REMEMBERED)(in_context)
        self._sentence = lru_cache(_REMEMBERED)(self._slot_sentence)
        self._sentences_of: Callable[[NameIndex], dict[str, SlottedSentence]] = lru_cache(16)(lambda _: {})
        self._names = lru_cache(_REMEMBERED)(Names)

    def read(self, text: str, names: Collection[str] = ()) -> Facts:
        """The facts that a text states. A thing that is one of `names` is spelled as it is there."""
        return self._text(text, self._index(frozenset(names)))

    def graphs(self, text: str, names: Collection[str] = ()) -> dict[str, Graph | None]:
        """Each sentence as the parser saw it, with its graph or None if it failed."""
        index = self._index(frozenset(names))
        patterns = {s.pattern: None for passage in passages(text) for s in self._passage(passage, index)[0]}
        return self._cache.graphs(list({shape.sentence: None for p in patterns for shape in shapes(p)}))

    def summary(self) -> dict[str, Any]:
        """What the result says about parsing."""
        failed = sum(facts is None for facts in self._facts_of_shape.values())
        return {"backend": self.parser.backend, "sentences": len(self._facts_of_shape), "failed": failed}

    def describes(self, text: str, name: str, names: Collection[str], words: Collection[str]) -> bool:
        """Whether a sentence has one of the words, and the name or else its noun and no namesake's name."""
        own = words_of(name)
        namesakes = [set(other) for other in map(words_of, names) if root_noun(other) == root_noun(own)]
        for sentence in (sentence for passage in passages(text) for sentence in sentences(passage)):
            said = words_of(sentence)
            from_word = list(dropwhile(lambda word: word not in words, said))
            by_noun = root_noun(own) in map(stem, from_word)
            named = [other for other in namesakes if other.issubset(said)]
            if from_word and (set(own) in named or (by_noun and not named)):
                return True
        return False

    def _read_text(self, text: str, index: NameIndex) -> Facts:
        pieces = [self._passage(passage, index) for passage in passages(text)]
        if unread := [sentence for piece, _ in pieces for sentence in piece if sentence.stated is None]:
            self._parse(unread)
        return self._facts(*pieces)

    def _join(self, *pieces: _Passage) -> Facts:
        facts: list[Fact] = []
        steps: list[Step] = []
        for meaning in starmap(self._meaning, pieces):
            facts += meaning.facts
            steps += meaning.steps
        if len(steps) > 1 and self._relates:
            facts += ordering(steps)
        return Facts(dict.fromkeys(facts))

    def _slot_passage(self, passage: str, index: NameIndex) -> _Passage:
        number = NUMBERED.match(passage)
        written = sentences(passage[number.end() :] if number else passage)
        known = self._sentences_of(index)
        for sentence in written:
            if sentence not in known:
                known[sentence] = self._sentence(sentence, index.namesakes(nouns_of(sentence)), index.in_game)
        slotted = map(known.__getitem__, written)
        return tuple(slotted), NEXT if number else ""

    def _slot_sentence(self, sentence: str, namesakes: Namesakes, in_game: bool) -> SlottedSentence:
        slotted = SlottedSentence(sentence, self._names(namesakes, in_game), self._relates)
        slotted.stated = self._statements.get(slotted.pattern)
        return slotted

    def _parse(self, unread: list[SlottedSentence]) -> None:
        """Give each sentence its statements. The shapes that are new are parsed in one batch."""
        patterns = {s.pattern: shapes(s.pattern) for s in unread if s.pattern not in self._statements}
        masked = {shape.sentence: None for variants in patterns.values() for shape in variants}
        if new := [sentence for sentence in masked if sentence not in self._facts_of_shape]:
            self._facts_of_shape |= self._cache.facts(new)
        for pattern, variants in patterns.items():
            stated = [Statement.of(f, slots) for s, slots in variants for f in self._facts_of_shape[s] or ()]
            self._statements[pattern] = tuple(dict.fromkeys(stated))
        for sentence in unread:
            sentence.stated = self._statements[sentence.pattern]
