"""Naming the present state of our rules, so that a cache made by other rules is not used."""

from functools import cache
from hashlib import sha256
from pathlib import Path


@cache
def rules_digest(folder: Path) -> str:
    """A digest of the rules in a folder, and of the grammar that they use."""
    sources = [*folder.glob("*.py"), *Path(__file__).parent.glob("*.py")]
    return sha256(b"".join(sorted(source.read_bytes() for source in sources))).hexdigest()[:8]
