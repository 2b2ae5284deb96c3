"""Reading users' files within a limit, writing atomically, and where caches live."""

import errno
import gzip
import hashlib
import os
import shutil
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import platformdirs

from nesta_core.errors import NestaError

MEGABYTE = 1 << 20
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


def read_text(path: Path, megabytes: int) -> str:
    """The text of a UTF-8 file, with any byte-order mark dropped and line ends made `\\n`."""
    try:
        if path.stat().st_size > megabytes * MEGABYTE:
            raise NestaError(f"{path}: larger than the limit of {megabytes} MB. Is it the right file?")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise NestaError(f"{path}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise NestaError(f"{path}:{line}: not UTF-8 text. Save the file as UTF-8.") from error


def numbered_lines(path: Path, longest: int, most: int) -> Iterator[tuple[int, str]]:
    """The lines of a large UTF-8 file, gzipped if its name ends in `.gz`, within the limits given."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for number, line in enumerate(iter(partial(file.readline, longest), ""), 1):
                if number > most or len(line) == longest:
                    raise NestaError(
                        f"{path}:{number}: past the limit of {most:,} lines of {longest:,} characters. "
                        "Is it the right file?"
                    )
                yield number, line
    except UnicodeDecodeError as error:
        raise NestaError(f"{path}: not UTF-8 text. Save the file as UTF-8.") from error
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise NestaError(f"{path}: not a whole gzip file ({error}). Fetch it again.") from error
    except OSError as error:
        raise NestaError(f"{path}: {error.strerror}. Check the path.") from error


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
