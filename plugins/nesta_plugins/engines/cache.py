"""Work that is done once per game and kept on disk."""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from nesta_plugins.common.cache import DiskCache


def cached(kind: str, digest: str, build: Callable[[], bytes]) -> bytes:
    """What `build` returns for this game. An entry that is missing or damaged is built anew."""
    store, key = DiskCache("engines", edition()), f"{digest}.{kind}"
    if (content := store.read([key]).get(key)) is None:
        content = build()
        store.write({key: content})
    return content


@cache
def edition() -> str:
    """Changes with TextWorld's version and with the engines' code, so no entry outlives what made it."""
    code = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    return f"textworld-{version('textworld')}-{hashlib.sha256(code).hexdigest()[:12]}"
