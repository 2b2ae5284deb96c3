"""An amrlib sequence-to-sequence model in a folder."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from itertools import batched
from pathlib import Path
from typing import Any

import penman
lazy from amrlib.models.parse_xfm.inference import Inference
lazy from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
lazy from transformers.utils.logging import disable_progress_bar

from nesta_core.component import Context
from nesta_core.errors import NestaError
from nesta_plugins.common.devices import deterministic, device_for
from nesta_plugins.parsers import bart_tokenizer

_BATCH = 16
_TOKENIZER_FILES = ("tokenizer.json", "spiece.model", "vocab.json")


class Seq2Seq:
    def __init__(self, folder: Path, beams: int, context: Context) -> None:
        for name in ("amrlib_meta.json", "config.json"):
            if not (folder / name).is_file():
                raise NestaError(
                    f"{folder}: no {name}. Set amr.model to the folder of an amrlib parse_xfm model."
                )
        self._folder, self._beams, self._context = folder, beams, context

    def identity(self) -> str:
        """All that decides a graph. Sizes and times stand for the weights, which are slow to hash."""
        try:
            library = version("amrlib")
        except PackageNotFoundError as error:
            raise NestaError(
                "amr.model needs amrlib. In nesta's folder, run: pip install '.[amrlib]'"
            ) from error
        files = sorted(file for file in self._folder.iterdir() if file.is_file())
        stamp = sha256(repr([(f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in files]).encode())
        name = self._folder.resolve().name
        return f"amrlib {library} ({name}, files {stamp.hexdigest()[:8]}, {self._beams} beams)"

    def parse(self, sentences: Sequence[str]) -> list[str | None]:
        inference = self._inference
        # The model would cut a longer sentence short, and state facts from half of it.
        lengths = {s: len(inference.tokenizer(s, verbose=False).input_ids) for s in sentences}
        fitting = sorted(
            (s for s in lengths if lengths[s] <= inference.max_sent_len), key=lengths.__getitem__
        )
        graphs: dict[str, str | None] = {}
        for batch in batched(fitting, _BATCH, strict=False):
            graphs.update(zip(batch, self._generate(list(batch)), strict=True))
        return [graphs.get(sentence) for sentence in sentences]

    def _generate(self, batch: list[str]) -> list[str | None]:
        try:
            with deterministic(self._inference.device.type):
                texts = self._inference.parse_sents(batch, add_metadata=False)
        except Exception as error:  # amrlib's reader of graphs raises many kinds on malformed output.
            if len(batch) > 1:
                return [graph for sentence in batch for graph in self._generate([sentence])]
            # torch reports a failed allocation and a CUDA error as RuntimeError. Neither may be cached.
            if isinstance(error, MemoryError | RuntimeError | OSError) and not isinstance(
                error, RecursionError
            ):
                cause = str(error).partition("\n")[0] or "out of memory"
                raise NestaError(
                    f"{self._folder}: the model failed ({cause}). Try --device cpu, or --set amr.beams=1."
                ) from error
            return [None]
        return [_checked(text) for text in texts]

    @cached_property
    def _inference(self) -> Any:
        """amrlib's own loader would import whichever module amrlib_meta.json names, so it is not used."""
        self._context.progress("Loading the AMR model", 0, 0)
        # Failures are counted in the result, where these would print each one.
        for noisy in ("amrlib", "penman"):
            logging.getLogger(noisy).setLevel(logging.CRITICAL)
        disable_progress_bar()
        device = device_for(self._context, gains_from_cuda=True)
        try:
            model = AutoModelForSeq2SeqLM.from_pretrained(self._folder, trust_remote_code=False)
            tasks = getattr(model.config, "task_specific_params", None) or {}
            settings = tasks.get("parse_amr") or tasks.get("translation_amr_to_text")
            if not settings:
                raise ValueError("config.json has no task_specific_params.parse_amr")
            tokenizer = self._tokenizer(settings)
            # Graphs repeat themselves, which a summariser's defaults forbid.
            model.generation_config.no_repeat_ngram_size = 0
            return Inference(
                model=model,
                tokenizer=tokenizer,
                config=settings,
                device=device,
                num_beams=self._beams,
                batch_size=_BATCH,
            )
        except NestaError:
            raise
        except Exception as error:  # transformers and safetensors raise many kinds
            raise NestaError(
                f"{self._folder}: cannot load the model ({error}). Mend or replace it."
            ) from error

    def _tokenizer(self, settings: dict[str, Any]) -> Any:
        if any((self._folder / name).is_file() for name in _TOKENIZER_FILES):
            return AutoTokenizer.from_pretrained(self._folder, trust_remote_code=False)
        name = settings.get("tok_name_or_path") or settings["model_name_or_path"]
        if name in bart_tokenizer.MODELS:
            folder = bart_tokenizer.fetched(self._folder, self._context.progress)
            return AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        with suppress(OSError, ValueError):
            return AutoTokenizer.from_pretrained(name, trust_remote_code=False, local_files_only=True)
        try:
            return AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise NestaError(
                f"{self._folder}: no tokenizer.json, and the tokenizer '{name}' cannot be downloaded. "
                "Go online for one run, or copy that tokenizer's files into the folder."
            ) from error


def _checked(text: str | None) -> str | None:
    """amrlib turns some malformed output into an empty graph."""
    try:
        tree = penman.parse(text or "()")
    except penman.DecodeError:
        return None
    return penman.format(tree, indent=4) if tree.node[0] else None
