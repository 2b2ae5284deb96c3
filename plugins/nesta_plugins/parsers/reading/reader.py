"""Text to facts: the run's parser and extractor, with each shape of sentence parsed once."""

import json
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from itertools import chain, dropwhile
from typing import Any

from nesta_core.facts import Fact, Facts
from nesta_core.graphs import Graph
from nesta_core.protocols import Extractor, Parser
from nesta_plugins.common.cache import DiskCache
from nesta_plugins.common.english.morphology import stem
from nesta_plugins.parsers.reading.discourse import Discourse
from nesta_plugins.parsers.reading.masking import Shape, shapes
from nesta_plugins.parsers.reading.names import Names, root_noun, words_of
from nesta_plugins.parsers.reading.sentences import passages, sentences

LONGEST_SENTENCE = 2000
"""In characters, once masked. A longer sentence counts as failed."""
_REMEMBERED = 1 << 14


class EnglishReader:
    def __init__(self, parser: Parser, extractor: Extractor) -> None:
        self.parser = parser
        self.extractor = extractor
        self._graphs: dict[str, Graph | None] = {}
        self._stated: dict[str, tuple[Fact, ...]] = {}
        # From one step to the next most of a text stays, so each size of piece is remembered.
        self._names = lru_cache(1 << 10)(Names)
        self._text_facts = lru_cache(_REMEMBERED)(self._read_text)
        self._passage_facts = lru_cache(_REMEMBERED)(self._read_passage)
        self._passage_shapes = lru_cache(_REMEMBERED)(self._mask_passage)
        self._sentence_shapes = lru_cache(_REMEMBERED)(shapes)

    def read(self, text: str, names: Collection[str] = ()) -> Facts:
        """The facts that a text states. A thing that is one of `names` is spelled as it is there."""
        return self._text_facts(text, self._names(frozenset(names)))

    def graphs(self, text: str, names: Collection[str] = ()) -> dict[str, Graph | None]:
        """Each sentence as the parser saw it, with its graph or None if it failed."""
        seen = self._parse(passages(text), self._names(frozenset(names)))
        return {sentence: self._graphs[sentence] for sentence in seen}

    def summary(self) -> dict[str, Any]:
        """What the result says about parsing."""
        failed = sum(graph is None for graph in self._graphs.values())
        return {"backend": self.parser.backend, "sentences": len(self._graphs), "failed": failed}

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

    @cached_property
    def _cache(self) -> DiskCache:
        parser = type(self.parser)
        return DiskCache("parses", f"{parser.__module__}.{parser.__qualname__} {self.parser.backend}")

    def _cached_graphs(self, sentences: list[str]) -> dict[str, Graph | None]:
        """Each sentence's graph, or None if it has none. What the disk lacks is parsed in one batch."""
        entries = self._cache.read(sentences)
        if missing := [sentence for sentence in sentences if sentence not in entries]:
            for sentence, graph in zip(missing, self.parser.parse(missing), strict=True):
                entries[sentence] = json.dumps(graph and [graph.penman, graph.formalism]).encode()
            self._cache.write({sentence: entries[sentence] for sentence in missing})
        stored = {sentence: json.loads(entry) for sentence, entry in entries.items()}
        return {sentence: fields and Graph(sentence, *fields) for sentence, fields in stored.items()}

    def _read_text(self, text: str, names: Names) -> Facts:
        pieces = passages(text)
        self._parse(pieces, names)
        return Facts(chain.from_iterable(self._passage_facts(passage, names) for passage in pieces))

    def _read_passage(self, passage: str, names: Names) -> list[Fact]:
        discourse = Discourse(names)
        for shape in self._passage_shapes(passage, names):
            discourse.add(shape, self._stated[shape.sentence])
        return discourse.facts

    def _mask_passage(self, passage: str, names: Names) -> list[Shape]:
        return [shape for sentence in sentences(passage) for shape in self._sentence_shapes(sentence, names)]

    def _parse(self, pieces: Iterable[str], names: Names) -> list[str]:
        """The masked sentences of some passages. Those that are new are parsed, in one batch."""
        seen = [shape.sentence for passage in pieces for shape in self._passage_shapes(passage, names)]
        if new := [sentence for sentence in seen if sentence not in self._graphs]:
            new = list(dict.fromkeys(new))
            graphs = self._cached_graphs([sentence for sentence in new if len(sentence) <= LONGEST_SENTENCE])
            for sentence in new:
                graph = graphs.get(sentence)
                self._stated[sentence] = tuple(self.extractor.extract(graph)) if graph else ()
                self._graphs[sentence] = graph
        return seen
