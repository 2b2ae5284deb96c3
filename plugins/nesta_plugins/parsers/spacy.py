"""Parser `spacy`: dependency graphs."""

from collections.abc import Sequence

from nesta_core.component import Component
from nesta_core.graphs import Graph
from nesta_plugins.common.english import dependencies
from nesta_plugins.parsers.english import downloads, identity
from nesta_plugins.parsers.trees import dependency_trees


class SpacyParser(Component):
    @property
    def backend(self) -> str:
        return f"dependencies ({identity()})"

    def downloads(self) -> dict[str, bool]:
        return downloads()

    def parse(self, sentences: Sequence[str]) -> list[Graph | None]:
        trees = dependency_trees(sentences, self.context.progress)
        return [
            Graph(sentence, dependencies.encode(tree), "dependencies") if tree else None
            for sentence, tree in zip(sentences, trees, strict=True)
        ]
