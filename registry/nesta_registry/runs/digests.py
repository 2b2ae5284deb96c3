"""Digests of the content of files and folders."""

import hashlib
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from nesta_core.errors import NestaError
from nesta_core.files import file_digest

MAX_FILES = 200_000


def files_in(path: Path) -> list[Path]:
    """The file itself, or a folder's files, apart from hidden ones and those that nesta wrote."""
    if not path.exists():
        raise NestaError(f"{path}: no such file or folder. Check the path.")
    files = []
    for file in _walk(path) if path.is_dir() else [path]:
        files.append(file)
        if len(files) > MAX_FILES:
            raise NestaError(f"{path}: holds more than {MAX_FILES:,} files. Is it the right folder?")
    return sorted(files)


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, files in folder.walk(follow_symlinks=True):
        if "sweep.json" in files:
            folders.clear()
            continue
        folders[:] = [name for name in folders if not name.startswith((".", "__pycache__"))]
        yield from (parent / name for name in files if not name.startswith("."))


def content_digest(path: Path) -> str:
    """A hash of the name and content of a file or folder, wherever it lies."""
    digest = hashlib.sha256(path.resolve().name.encode() if path.is_dir() else path.name.encode())
    try:
        for file in files_in(path):
            status = file.stat()
            content = _digest_of(file.absolute(), status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            digest.update(os.fsencode(f"\0{file.relative_to(path).as_posix()}\0{content}"))
    except OSError as error:
        raise NestaError(f"{error.filename}: {error.strerror}. Check the file.") from error
    return digest.hexdigest()


@cache
def _digest_of(file: Path, *version: int) -> str:
    return file_digest(file)
