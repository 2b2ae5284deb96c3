"""Results that are costly to compute, kept on disk under a checksum and shared between runs."""

import sqlite3
import weakref
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from itertools import batched

from nesta_core.files import cache_folder

_ROWS_PER_QUERY = 500


class DiskCache:
    """Bytes by key. What cannot be read or written is computed again."""

    def __init__(self, folder: str, version: str) -> None:
        """Entries are shared only within one `version`, which names whatever made them."""
        self._path = cache_folder(folder) / f"{sha256(version.encode()).hexdigest()[:24]}.sqlite"
        self._connection: sqlite3.Connection | None = None

    def read(self, keys: Sequence[str]) -> dict[str, bytes]:
        found = {}
        with self._errors_ignored():
            for some in batched(keys, _ROWS_PER_QUERY, strict=False):
                query = f"SELECT * FROM entries WHERE key IN ({','.join('?' * len(some))})"
                for key, value, checksum in self._connect().execute(query, some).fetchall():
                    if isinstance(value, bytes) and checksum == _checksum(key, value):
                        found[key] = value
        return found

    def write(self, entries: Mapping[str, bytes]) -> None:
        rows = [(key, value, _checksum(key, value)) for key, value in entries.items()]
        with self._errors_ignored(), self._connect() as database:
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)

    def _connect(self) -> sqlite3.Connection:
        """The connection is kept, because opening one costs more than most reads."""
        if self._connection is None:
            database = sqlite3.connect(self._path, check_same_thread=False)
            weakref.finalize(self, database.close)
            # Checksums catch what a power cut would tear, so no write need wait for the disk.
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value, checksum)")
            self._connection = database
        return self._connection

    @contextmanager
    def _errors_ignored(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError:  # Full, locked, read-only or deleted.
            self._connection = None
        except sqlite3.DatabaseError:  # Corrupt.
            self._connection = None
            self._path.unlink(missing_ok=True)


def _checksum(key: str, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key.encode()))
