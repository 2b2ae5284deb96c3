"""Each sentence's graph and facts, kept on disk so that a later run need not parse or extract."""

import json
from collections.abc import Sequence
from functools import cached_property

from nesta_core.facts import Fact
from nesta_core.graphs import Graph
from nesta_core.protocols import Extractor, Parser
from nesta_plugins.common.cache import DiskCache

LONGEST_SENTENCE = 2000
"""In characters, once masked. A longer sentence counts as failed."""

Stated = tuple[Fact, ...] | None
"""A sentence's facts, or None if it has no graph."""


class ParseCache:
    def __init__(self, parser: Parser, extractor: Extractor) -> None:
        self._parser = parser
        self._extractor = extractor

    def graphs(self, sentences: Sequence[str]) -> dict[str, Graph | None]:
        """Each sentence's graph, or None if it has none. What the disk lacks is parsed in one batch."""
        fitting = [sentence for sentence in sentences if len(sentence) <= LONGEST_SENTENCE]
        entries = self._disk.read(fitting) if fitting else {}
        if missing := [sentence for sentence in fitting if sentence not in entries]:
            for sentence, graph in zip(missing, self._parser.parse(missing), strict=True):
                entries[sentence] = json.dumps(graph and [graph.penman, graph.formalism]).encode()
            self._disk.write({sentence: entries[sentence] for sentence in missing})
        stored = {sentence: json.loads(entries.get(sentence, b"null")) for sentence in sentences}
        return {sentence: fields and Graph(sentence, *fields) for sentence, fields in stored.items()}

    def facts(self, sentences: Sequence[str]) -> dict[str, Stated]:
        """Facts are kept only if the extractor has a `version`, which names all that decides them."""
        version = getattr(self._extractor, "version", None)
        keys = {f"{version}\n{s}": s for s in sentences if version and len(s) <= LONGEST_SENTENCE}
        stored = self._disk.read(list(keys)) if keys else {}
        found = {keys[key]: _decoded(entry) for key, entry in stored.items()}
        if missing := [sentence for sentence in sentences if sentence not in found]:
            for sentence, graph in self.graphs(missing).items():
                found[sentence] = tuple(self._extractor.extract(graph)) if graph else None
        if new := {key: json.dumps(found[s]).encode() for key, s in keys.items() if key not in stored}:
            self._disk.write(new)
        return found

    @cached_property
    def _disk(self) -> DiskCache:
        parser = type(self._parser)
        return DiskCache("parses", f"{parser.__module__}.{parser.__qualname__} {self._parser.backend}")


def _decoded(entry: bytes) -> Stated:
    facts = json.loads(entry)
    return None if facts is None else tuple([Fact(name, tuple(args), truth) for name, args, truth in facts])
