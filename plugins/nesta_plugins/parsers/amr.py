"""Parser `amr`: Abstract Meaning Representation, from grammar rules or from an amrlib model."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from pydantic import Field

from nesta_core.component import Component
from nesta_core.errors import NestaError, unknown
from nesta_core.files import cache_folder
from nesta_core.graphs import Graph
from nesta_plugins.common.english import amr
from nesta_plugins.common.english.conversion import to_amr
from nesta_plugins.parsers import bart_tokenizer, published
from nesta_plugins.parsers.english import downloads, identity
from nesta_plugins.parsers.seq2seq import Seq2Seq
from nesta_plugins.parsers.trees import dependency_trees


class AmrParser(Component):
    class Options(Component.Options):
        model: str = Field("builtin", min_length=1)
        """`builtin`, the folder of an amrlib model, or the name of a published one."""
        beams: int = Field(4, ge=1, le=16)
        """The width of an amrlib model's beam search. 1 is the fastest."""

    options: Options

    @cached_property
    def backend(self) -> str:
        return self._model.identity() if self._model else f"builtin ({identity()})"

    def downloads(self) -> dict[str, bool]:
        if release := published.release_of(self.options.model):
            has_model = (cache_folder("models") / release).is_dir()
            return {release: has_model, bart_tokenizer.NAME: bart_tokenizer.downloaded() is not None}
        return downloads() if self.options.model.lower() == "builtin" else {}

    def parse(self, sentences: Sequence[str]) -> list[Graph | None]:
        if self._model:
            texts = self._model.parse(sentences)
        else:
            trees = dependency_trees(sentences, self.context.progress)
            texts = [amr.encode(to_amr(tree)) if tree else None for tree in trees]
        return [Graph(s, text, "amr") if text else None for s, text in zip(sentences, texts, strict=True)]

    @cached_property
    def _model(self) -> Seq2Seq | None:
        name = self.options.model
        if name.lower() == "builtin":
            return None
        folder = Path(name).expanduser()
        if not folder.is_dir():
            release = published.release_of(name)
            if release is None:
                hint = unknown("AMR model", name, ["builtin", *published.MODELS])
                raise NestaError(f"{hint} No folder has that name either.")
            folder = published.fetched(release, self.context.progress)
        return Seq2Seq(folder, self.options.beams, self.context)
