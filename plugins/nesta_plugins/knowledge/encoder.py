"""The sentence encoder. It loads only when a text is in no cache."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nesta_core.component import Progress, silent
from nesta_core.errors import NestaError
from nesta_core.files import file_digest
from nesta_plugins.common import minilm
from nesta_plugins.common.cache import DiskCache

MAX_TERMS = 100_000
_BATCH = 128
_MAX_TOKENS = 64

Array = NDArray[np.float64]


class Encoder:
    """Texts to unit vectors, by mean pooling. `folder` holds a model to use in place of the default."""

    def __init__(self, folder: Path | None = None, progress: Progress = silent) -> None:
        self._folder = folder
        self._progress = progress
        self._vectors: dict[str, bytes] = {}
        """As 32-bit floats. Bytes are joined into a matrix faster than arrays are."""

    def __call__(self, texts: Sequence[str]) -> Array:
        """One row for each text. There must be at least one."""
        if new := sorted(set(texts).difference(self._vectors)):
            if len(new) > MAX_TERMS:
                raise NestaError(
                    f"similarity: a graph with {len(new):,} terms is past the limit of {MAX_TERMS:,}. "
                    "Give a smaller graph, or leave `similarity` out of --knowledge."
                )
            found = self._store.read(new)
            missing = sorted((text for text in new if text not in found), key=len)
            for start in range(0, len(missing), _BATCH):
                if len(missing) > _BATCH:
                    self._progress("Embedding terms", start, len(missing))
                encoded = self._encode(missing[start : start + _BATCH])
                self._store.write(encoded)
                found |= encoded
            for text, raw in found.items():
                self._vectors[text] = np.frombuffer(raw, "<f2").astype(np.float32).tobytes()
        rows = b"".join(map(self._vectors.__getitem__, texts))
        return np.frombuffer(rows, np.float32).astype(np.float64).reshape(len(texts), -1)

    @cached_property
    def _store(self) -> DiskCache:
        identity = _fingerprint(self._folder) if self._folder else minilm.REVISION
        return DiskCache("embeddings", identity)

    @cached_property
    def _model(self) -> tuple[Any, Any]:
        remedy = "give a copy with --set similarity.model=FOLDER, or leave `similarity` out of --knowledge"
        folder = self._folder or minilm.fetched(remedy, self._progress)
        try:
            return _load(folder)
        except Exception as error:  # tokenizers and safetensors raise plain exceptions for a broken file.
            reason = str(error).partition("\n")[0]
            if not self._folder:
                raise minilm.damaged(folder, reason) from error
            raise NestaError(f"{folder}: cannot load the encoder ({reason}). Download it again.") from error

    def _encode(self, texts: list[str]) -> dict[str, bytes]:
        tokenizer, model = self._model
        tokens = tokenizer(texts, padding=True, truncation=True, max_length=_MAX_TOKENS, return_tensors="pt")
        summed = (model(**tokens).last_hidden_state * tokens["attention_mask"][..., None]).sum(1).numpy()
        # Sums vary in their last bits with the batch and the machine. Computing in 64 bits
        # and keeping 16 rounds that away, so a cold cache and a warm one give the same result.
        unit = (summed / np.linalg.norm(summed, axis=1, keepdims=True)).astype("<f2")
        return {text: row.tobytes() for text, row in zip(texts, unit, strict=True)}


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    for name in minilm.FILES:
        try:
            digest.update(file_digest(folder / name).encode())
        except OSError as error:
            raise NestaError(
                f"{folder / name}: {error.strerror}. similarity.model must hold {', '.join(minilm.FILES)}."
            ) from error
    return digest.hexdigest()


def _load(folder: Path) -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer, logging

    logging.disable_progress_bar()
    safe: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    tokenizer = AutoTokenizer.from_pretrained(folder, **safe)
    model = AutoModel.from_pretrained(folder, use_safetensors=True, **safe)
    return tokenizer, model.double().requires_grad_(False)
