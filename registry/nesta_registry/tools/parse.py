"""`nesta parse TEXT`: a text's graphs and facts, with no game."""

from collections.abc import Collection
from typing import Any

from pydantic import BaseModel

from nesta_core.component import Progress, silent
from nesta_core.errors import NestaError
from nesta_core.facts import Fact
from nesta_registry.config.settings import Config
from nesta_registry.runs.composition import Composition

LONGEST_TEXT = 1_000_000
"""In characters."""


class Parse(BaseModel):
    """What a parser and an extractor make of a text."""

    backend: str
    graphs: dict[str, str | None]
    """Each sentence's graph in PENMAN notation, or None where parsing failed."""
    facts: list[tuple[str, ...]]
    """Each is a predicate and then its arguments."""

    def __str__(self) -> str:
        blocks = [f"# ::snt {sentence}\n{graph or '# failed'}" for sentence, graph in self.graphs.items()]
        facts = "\n".join(str(Fact(predicate, tuple(things))) for predicate, *things in self.facts)
        return "\n\n".join([f"# {self.backend}", *blocks, facts or "No facts."])


def parse(
    text: str, *layers: Any, names: Collection[str] = (), progress: Progress = silent, **settings: Any
) -> Parse:
    """Read a text with no game. `names` stands for the things that a game's commands would name."""
    if len(text) > LONGEST_TEXT:
        raise NestaError(f"The text is longer than the limit of {LONGEST_TEXT:,} characters. Split it.")
    reader = Composition(Config.of(*layers, **settings), progress).perception.reader
    graphs = {
        sentence: graph.penman if graph else None for sentence, graph in reader.graphs(text, names).items()
    }
    facts = [(fact.predicate, *fact.args) for fact in reader.read(text, names)]
    return Parse(backend=reader.parser.backend, graphs=graphs, facts=facts)
