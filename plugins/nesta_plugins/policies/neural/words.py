"""Frozen pretrained word vectors: MiniLM's word-piece table, or a GloVe or Numberbatch file."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from nesta_core.errors import NestaError
from nesta_core.files import file_digest, numbered_lines
from nesta_plugins.common import minilm

MAX_WORDS = 32
"""The rest of a longer sentence is not read."""
MAX_LINE_LENGTH = 100_000
MAX_CHARACTERS = 8_000_000_000
"""GloVe's largest file has 5.6 billion."""
_EXPECTED = "Expected a word and its numbers on each line, as in GloVe's and Numberbatch's text files."

Vector = NDArray[np.float32]


class Words:
    """Vectors by word and by name, scaled so that their entries have a mean square of 1."""

    def __init__(self, identity: str, width: int, find: Callable[[str], Vector | None]) -> None:
        self.identity = identity
        self.width = width
        self._find = find
        self.word = lru_cache(maxsize=1 << 16)(self._word)
        self.name = lru_cache(maxsize=1 << 16)(self._name)

    def _word(self, word: str) -> Vector:
        vector = self._find(word)
        if vector is None:
            # Unknown words stay apart from each other, and are the same in every run.
            vector = np.random.default_rng(zlib.crc32(word.encode())).standard_normal(self.width, np.float32)
        return _scaled(vector)

    def _name(self, name: str) -> Vector:
        return _scaled(np.mean([self.word(word) for word in split_words(name)], axis=0))


@lru_cache(maxsize=1 << 16)
def split_words(text: str) -> tuple[str, ...]:
    """At least one word, and at most `MAX_WORDS`."""
    return tuple(re.findall(r"[^\W_]+", _folded(text))[:MAX_WORDS]) or (".",)


def load_words(path: Path | None) -> Words:
    return _from_file(path) if path else _from_hub()


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text.lower())


def _scaled(vector: Vector) -> Vector:
    return (vector / max(float(np.sqrt(np.mean(np.square(vector, dtype=float)))), 1e-9)).astype(np.float32)


@lru_cache(maxsize=1)
def _from_hub() -> Words:
    folder = minilm.fetched("give a GloVe or Numberbatch file with --set policy.NAME.vectors=FILE")
    try:
        pieces = Tokenizer.from_file(str(folder / "tokenizer.json"))
    except Exception as error:  # tokenizers raises plain exceptions.
        raise minilm.damaged(folder, str(error)) from error
    with safe_open(folder / "model.safetensors", "numpy") as model:
        table = model.get_tensor("embeddings.word_embeddings.weight")
    pieces.no_padding()
    centre = table.mean(axis=0)

    def find(word: str) -> Vector | None:
        rows = pieces.encode(word, add_special_tokens=False).ids
        return table[rows].mean(axis=0) - centre if rows else None

    return Words(minilm.MODEL, table.shape[1], find)


def _from_file(path: Path) -> Words:
    """Numbers are parsed on demand: a game uses a few hundred of a file's 400,000 words."""
    rows: dict[str, tuple[int, str]] = {}
    width = 0
    for number, line in _lines(path):
        term, *rest = line.split(maxsplit=1)
        if not width and re.fullmatch(r"\d+\s+\d+", line):
            continue  # Numberbatch starts with its size.
        numbers = "".join(rest)
        width = width or len(_parsed(numbers, f"{path}:{number}"))
        if numbers.count(" ") + 1 < width and len(numbers.split()) < width:
            raise NestaError(f"{path}:{number}: fewer numbers than the first word's {width}. {_EXPECTED}")
        if (word := _folded(term).removeprefix("/c/en/")).isalnum():
            rows.setdefault(word, (number, numbers))
    if not rows:
        raise NestaError(f"{path}: holds no word vectors. {_EXPECTED}")

    def find(word: str) -> Vector | None:
        if word not in rows:
            return None
        number, numbers = rows[word]
        if len(vector := _parsed(numbers, f"{path}:{number}")) != width:
            raise NestaError(f"{path}:{number}: {len(vector)} numbers, not {width}. {_EXPECTED}")
        return vector

    return Words(f"the file with SHA-256 {file_digest(path)[:16]}", width, find)


def _parsed(numbers: str, place: str) -> Vector:
    try:
        vector = np.array(numbers.split(), dtype=float)
    except ValueError:
        vector = np.empty(0)
    if not (vector.size and (abs(vector) < 1e30).all()):
        raise NestaError(
            f"{place}: {numbers[:40]!r} is not a row of numbers with spaces between. {_EXPECTED}"
        )
    return vector.astype(np.float32)


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    size = 0
    for number, line in numbered_lines(path, MAX_LINE_LENGTH, MAX_CHARACTERS):
        if (size := size + len(line)) > MAX_CHARACTERS:
            raise NestaError(
                f"{path}:{number}: past the limit of {MAX_CHARACTERS:,} characters. Is it the right file?"
            )
        if stripped := line.strip():
            yield number, stripped
