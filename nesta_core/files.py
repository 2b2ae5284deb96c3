"""Reading users' files within a limit, writing atomically, and where caches live."""

import errno
import gzip
import hashlib
import io
import math
import os
import shutil
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

import platformdirs
from charset_normalizer import from_bytes

from nesta_core.errors import NestaError

MEGABYTE = 1 << 20
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_STREAMED_MEGABYTES = 32
"""A file that is larger than this is a published dump, and is read as it is needed."""
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _cache_root() -> Path:
    return expanded(Path(os.environ.get("NESTA_CACHE") or platformdirs.user_cache_path("nesta")))


def cache_folder(name: str = "") -> Path:
    """A folder under `$NESTA_CACHE`, or under the platform's cache folder."""
    root = _cache_root()
    try:
        root.mkdir(parents=True, exist_ok=True)
        (root / name).mkdir(exist_ok=True)
    except OSError as error:
        raise NestaError(
            f"{error.filename}: {error.strerror}. Set NESTA_CACHE to a writable folder."
        ) from error
    return root / name


def expanded(path: Path) -> Path:
    """A path from a setting, where no shell has dealt with a leading `~`."""
    if "\0" in str(path):
        raise ValueError("A path cannot hold a NUL character")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (unlike Path's, it leaves ~unknown as it is)


def _decode(content: bytes, path: Path) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, without any byte-order mark."""
    # A sample of one byte turns off the library's guess at how natural the text looks, which takes
    # some short UTF-8 files for Windows-1252. The first encoding that can decode the whole file wins.
    text = from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=_ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    # Nearly any bytes decode as Windows-1252, but no such text holds a NUL.
    if text is None or (text.encoding == "cp1252" and b"\0" in content):
        raise NestaError(f"{path}: not UTF-8, UTF-16 or Windows-1252 text. Save the file as UTF-8.")
    return str(text)


def read_text(path: Path, megabytes: int) -> str:
    """The text of a file, with line ends made `\\n`."""
    try:
        if path.stat().st_size > megabytes * MEGABYTE:
            raise NestaError(f"{path}: larger than the limit of {megabytes} MB. Is it the right file?")
        return _decode(path.read_bytes(), path).replace("\r\n", "\n").replace("\r", "\n")
    except OSError as error:
        raise NestaError(f"{path}: {error.strerror}. Check the path.") from error


def numbered_lines(path: Path, longest: int, most: int) -> Iterator[tuple[int, str]]:
    """The lines of a large file, gzipped if its name ends in `.gz`, within the limits given."""
    try:
        with _open_text(path) as file:
            for number, line in enumerate(iter(partial(file.readline, longest), ""), 1):
                if number > most or len(line) == longest:
                    raise NestaError(
                        f"{path}:{number}: past the limit of {most:,} lines of {longest:,} characters. "
                        "Is it the right file?"
                    )
                yield number, line
    except UnicodeDecodeError as error:
        raise NestaError(
            f"{path}: not UTF-8, as a file over {_STREAMED_MEGABYTES} MB must be. Save the file as UTF-8."
        ) from error
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise NestaError(f"{path}: not a whole gzip file ({error}). Fetch it again.") from error
    except OSError as error:
        raise NestaError(f"{path}: {error.strerror}. Check the path.") from error


def _open_text(path: Path) -> TextIO:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with opener(path, "rb") as file:
        start = file.read(_STREAMED_MEGABYTES * MEGABYTE)
        if not file.read(1):
            return io.StringIO(_decode(start, path), newline=None)
    return opener(path, "rt", encoding="utf-8-sig")


def file_digest(path: Path) -> str:
    """A file's SHA-256."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def unwritable(target: Path, error: OSError) -> NestaError:
    remedy = "Free some space in that place" if error.errno in _NO_ROOM else "Make that place writable"
    other = "set NESTA_CACHE to another" if target.is_relative_to(_cache_root()) else "choose another"
    return NestaError(f"{target}: cannot write ({error.strerror or error}). {remedy}, or {other}.")


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Yield a path to make a file or folder at. It takes the target's place only once it is whole."""
    draft = target.with_name(f".{uuid.uuid4().hex[:12]}.{target.name[-60:]}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(target)
    except OSError as error:
        raise unwritable(target, error) from error
    finally:
        if draft.is_dir():
            shutil.rmtree(draft)
        elif draft.exists():
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    """Write a UTF-8 file atomically."""
    with staged(path) as draft:
        draft.write_text(text, encoding="utf-8")
