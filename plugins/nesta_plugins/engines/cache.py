"""Work that is done once per game and kept on disk."""

import hashlib
import os
from collections.abc import Callable
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path

from nesta_core.files import cache_folder
from nesta_plugins.common.cache import DiskCache


def cached(kind: str, digest: str, build: Callable[[], bytes]) -> bytes:
    """What `build` returns for this game. An entry that is missing or damaged is built anew."""
    store, key = _store(cache_folder(), os.getpid()), f"{digest}.{kind}"
    if (content := store.read([key]).get(key)) is None:
        content = build()
        store.write({key: content})
    return content


@lru_cache(maxsize=1)
def _store(_folder: Path, _process: int) -> DiskCache:
    """One connection serves all games, but neither another cache folder nor a forked process."""
    return DiskCache("engines", edition())


@cache
def edition() -> str:
    """Changes with TextWorld's version and with the engines' code, so no entry outlives what made it."""
    code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    return f"textworld-{version('textworld')}-{hashlib.sha256(code).hexdigest()[:12]}"
