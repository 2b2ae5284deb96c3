"""Which knowledge graph files belong to which games."""

import logging
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from nesta_core.errors import NestaError
from nesta_core.games import Edge, GameFile
from nesta_plugins.common.graph_files import read_edges

GRAPHS = "manual_subgraph_brief"

_NOTES = re.compile(
    r"(read_?me|licen[sc]e|notice|changelog)\b.*|.*(\.md|\.rst|\.lock|\.bak|~)", re.IGNORECASE
)
_TABLE = re.compile(r".*\.(tsv|csv|txt)(\.gz)?", re.IGNORECASE)
# The official TWC games have these beside them, and they are not the games' own graphs.
_NOT_GRAPHS = {"command_templates.txt", "conceptnet_subgraph.txt", "entities.txt"}


def is_graph_folder(path: Path) -> bool:
    return "_".join(_words(path.name)) == GRAPHS


def may_be_graph(path: Path) -> bool:
    return bool(_TABLE.fullmatch(path.name)) and path.name not in _NOT_GRAPHS


def graphs_by_game(graphs: Sequence[Path], files: Sequence[GameFile]) -> dict[GameFile, list[Path]]:
    """Each game gets the graphs that are named for it, and those that are named for no game."""
    by_ending: dict[tuple[str, ...], list[GameFile]] = {}
    for file in files if graphs else ():
        for ending in _endings(file.path):
            by_ending.setdefault(ending, []).append(file)
    own: dict[GameFile, list[Path]] = {file: [] for file in files}
    for graph in graphs:
        if _NOTES.fullmatch(graph.name):
            continue
        for file in next((by_ending[ending] for ending in _endings(graph) if ending in by_ending), files):
            own[file].append(graph)
    return own


def edge_reader(loose: set[Path]) -> Callable[[tuple[Path, ...]], Sequence[Edge]]:
    """Reads each graph once. A table that merely lies beside the games may turn out not to be one."""

    @cache
    def read(path: Path) -> list[Edge]:
        try:
            return read_edges(path)
        except NestaError as error:
            if path not in loose:
                raise
            logging.getLogger(__name__).warning("A file beside the games is not used as a graph. %s", error)
            return []

    return cache(lambda paths: tuple(edge for path in paths for edge in read(path)))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())


def _endings(path: Path) -> list[tuple[str, ...]]:
    """Each run of words that ends a file's name, longest first. The official pairs begin differently."""
    words = _words(Path(path.name.removesuffix(".gz")).stem)
    return [tuple(words[start:]) for start in range(len(words))]
