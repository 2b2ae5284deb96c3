"""ConceptNet's dump takes minutes to read, so a compact extract of it is kept."""

import csv
import gzip
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from nesta_core.component import Progress
from nesta_core.errors import NestaError
from nesta_core.files import MEGABYTE, cache_folder, file_digest, staged
from nesta_core.games import Edge
from nesta_plugins.common.downloads import download
from nesta_plugins.common.graph_files import stream_edges
from nesta_plugins.knowledge.stated import ATLOCATION

URL = "https://s3.amazonaws.com/conceptnet/downloads/2019/edges/conceptnet-assertions-5.7.0.csv.gz"
DUMP_BYTES = 20 * MEGABYTE
"""A user's file that is larger than this is treated as a dump."""

Edges = tuple[Edge, ...]


def extract_path(source: str = "5.7.0") -> Path:
    return cache_folder("conceptnet") / f"v1-atlocation-{source}.tsv.gz"


def file_edges(path: Path, progress: Progress) -> Edges:
    """Every English edge of a small file, and the AtLocation edges of a dump."""
    try:
        digest = file_digest(path) if path.stat().st_size > DUMP_BYTES else None
    except OSError as error:
        raise NestaError(f"{path}: {error.strerror}. Check conceptnet.path.") from error
    if digest is None:
        return tuple(stream_edges(path))
    return _kept(extract_path(digest[:16]), lambda: _locations(path, progress))


def official_edges(progress: Progress) -> Edges:
    """The official dump's English AtLocation edges. Only the first call on a machine downloads it."""
    dump = cache_folder("conceptnet") / URL.rpartition("/")[2]

    def fetch() -> Edges:
        progress("Downloading ConceptNet (about 500 MB)", 0, 0)
        remedy = "Or give a file of its edges with --set conceptnet.path=FILE."
        download(URL, None, dump, what="ConceptNet", remedy=remedy)
        try:
            return _locations(dump, progress)
        except NestaError as error:
            dump.unlink()
            raise NestaError(
                f"ConceptNet's download was damaged and is removed. Run again. {error}"
            ) from error

    edges = _kept(extract_path(), fetch)
    dump.unlink(missing_ok=True)
    return edges


def _locations(dump: Path, progress: Progress) -> Edges:
    progress("Reading ConceptNet", 0, 0)
    edges = tuple(edge for edge in stream_edges(dump) if edge.relation == ATLOCATION)
    if not edges:
        raise NestaError(f"{dump}: holds no English AtLocation edges. Is it the right file?")
    return edges


def _kept(extract: Path, read: Callable[[], Edges]) -> Edges:
    """The extract's edges. One that is missing, or fails gzip's checksum, is made again."""
    with suppress(NestaError):
        return tuple(stream_edges(extract))
    with FileLock(extract.with_suffix(".lock")):
        with suppress(NestaError):  # Another run may have made it while this one waited.
            return tuple(stream_edges(extract))
        edges = read()
        with staged(extract) as draft, gzip.open(draft, "wt", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t", quoting=csv.QUOTE_ALL).writerows(edges)
        return edges
