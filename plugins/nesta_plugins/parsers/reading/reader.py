"""Text to facts: the run's parser and extractor, with each shape of sentence parsed once."""

import json
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from itertools import chain, dropwhile
from typing import Any

from nesta_core.facts import Fact, Facts
from nesta_core.graphs import Graph
from nesta_core.observation import Template
from nesta_core.protocols import Extractor, Parser
from nesta_plugins.common.cache import DiskCache
from nesta_plugins.common.english.discourse_markers import NEXT
from nesta_plugins.common.english.morphology import stem
from nesta_plugins.parsers.reading.discourse import Discourse, Statement, ordering
from nesta_plugins.parsers.reading.masking import Slotted, shapes, slotted
from nesta_plugins.parsers.reading.names import Names, root_noun, words_of
from nesta_plugins.parsers.reading.passages import NUMBERED, passages
from nesta_plugins.parsers.reading.sentences import sentences

LONGEST_SENTENCE = 2000
"""In characters, once masked. A longer sentence counts as failed."""
_REMEMBERED = 1 << 14


class EnglishReader:
    def __init__(self, parser: Parser, extractor: Extractor) -> None:
        self.parser = parser
        self.extractor = extractor
        self._graphs: dict[str, Graph | None] = {}
        self._stated: dict[str, tuple[Fact, ...]] = {}
        self._statements: dict[str, tuple[Statement, ...]] = {}
        self._relates = Template("kind", 2) in getattr(extractor, "predicates", ())
        # From one step to the next most of a text stays, so each size of piece is remembered.
        self._names = lru_cache(1 << 10)(Names)
        self._text_facts = lru_cache(_REMEMBERED)(self._read_text)
        self._passage_facts = lru_cache(_REMEMBERED)(self._read_passage)
        self._passage_patterns = lru_cache(_REMEMBERED)(self._slot_passage)

    def read(self, text: str, names: Collection[str] = ()) -> Facts:
        """The facts that a text states. A thing that is one of `names` is spelled as it is there."""
        return self._text_facts(text, self._names(frozenset(names)))

    def graphs(self, text: str, names: Collection[str] = ()) -> dict[str, Graph | None]:
        """Each sentence as the parser saw it, with its graph or None if it failed."""
        patterns = self._parse(passages(text), self._names(frozenset(names)))
        return {
            seen: self._graphs[seen] for pattern in dict.fromkeys(patterns) for seen, _ in shapes(pattern)
        }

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
        read = [self._passage_facts(passage, names) for passage in pieces]
        steps = [step for discourse in read for step in discourse.steps]
        order = ordering(steps) if len(steps) > 1 and self._relates else ()
        return Facts(chain(*[discourse.facts for discourse in read], order))

    def _read_passage(self, passage: str, names: Names) -> Discourse:
        discourse = Discourse(names, self._relates)
        marker = NEXT if NUMBERED.match(passage) else ""
        for pattern, phrases in self._passage_patterns(passage, names):
            if (stated := self._statements[pattern]) or phrases:
                discourse.add(phrases, stated, marker)
        return discourse

    def _slot_passage(self, passage: str, names: Names) -> list[Slotted]:
        number = NUMBERED.match(passage)
        return [slotted(sentence, names) for sentence in sentences(passage[number.end() if number else 0 :])]

    def _parse(self, pieces: Iterable[str], names: Names) -> list[str]:
        """The patterns of some passages' sentences. The shapes of those that are new are parsed together."""
        patterns = [pattern for passage in pieces for pattern, _ in self._passage_patterns(passage, names)]
        if new := {pattern: shapes(pattern) for pattern in patterns if pattern not in self._statements}:
            self._extract({shape.sentence: None for variants in new.values() for shape in variants})
            for pattern, variants in new.items():
                stated = (
                    Statement.of(f, slots) for sentence, slots in variants for f in self._stated[sentence]
                )
                self._statements[pattern] = tuple(dict.fromkeys(stated))
        return patterns

    def _extract(self, masked: Iterable[str]) -> None:
        new = [sentence for sentence in masked if sentence not in self._graphs]
        fitting = [sentence for sentence in new if len(sentence) <= LONGEST_SENTENCE]
        graphs = self._cached_graphs(fitting) if fitting else {}
        for sentence in new:
            graph = graphs.get(sentence)
            self._stated[sentence] = tuple(self.extractor.extract(graph)) if graph else ()
            self._graphs[sentence] = graph
