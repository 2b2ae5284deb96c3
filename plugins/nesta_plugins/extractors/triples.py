"""Extractor `triples`: facts that keep the relations between things."""

from functools import cached_property
from pathlib import Path

from nesta_core.component import Component
from nesta_core.facts import Facts
from nesta_core.graphs import Graph
from nesta_core.observation import Template
from nesta_plugins.common.english import amr, dependencies
from nesta_plugins.common.english.conversion import to_amr
from nesta_plugins.common.english.versions import rules_digest
from nesta_plugins.extractors.statements import statements

_BINARY = """
    be_located_at lead connect kind attribute quantity unit before speak_of
    wanted_at wanted_state wanted_with wanted_count
    wanted_if wanted_unless wanted_if_above wanted_if_below wanted_depending_on
"""


class Triples(Component):
    predicates = frozenset(
        [Template(name, 2) for name in _BINARY.split()]
        + [Template(name, 1) for name in ("carry", "see", "direction", "player_at", "mentioned", "wanted")]
        + [Template(name, 1) for name in ("opened", "closed", "locked", "unlocked", "empty")]
    )
    """The predicates that have rules of their own. Any other verb or adjective of a text gives one too."""

    @cached_property
    def version(self) -> str | None:
        """All that decides the facts of a graph. Another package's subclass has none, so it is not cached."""
        if not type(self).__module__.startswith(f"{__package__}."):
            return None
        return f"{type(self).__name__} {rules_digest(Path(__file__).parent)}"

    def extract(self, graph: Graph) -> Facts:
        if graph.formalism == "dependencies":
            return Facts(statements(to_amr(dependencies.decode(graph.penman)), graph.sentence))
        return Facts(statements(amr.decode(graph.penman), graph.sentence))
