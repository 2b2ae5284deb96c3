"""Builds the components that a configuration names."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from nesta_core.component import Context, Progress, silent
from nesta_core.errors import NestaError
from nesta_core.games import Game
from nesta_core.knowledge import KnowledgeChain
from nesta_core.observation import Template
from nesta_core.perception import Perception
from nesta_core.protocols import Actor
from nesta_registry.config.settings import Config
from nesta_registry.config.validation import explained
from nesta_registry.discovery.catalog import catalog


def build(kind: str, name: str, context: Context | None = None, /, **options: Any) -> Any:
    """One component by its kind and name."""
    component = catalog().find(kind, name).load()
    try:
        return component(context, **options)
    except ValidationError as error:
        raise explained(error, f"{name} option", component.Options.model_fields) from error


class Composition:
    """A configuration's components. Each is built once, when it is first asked for."""

    def __init__(self, config: Config, progress: Progress = silent, checkpoints: Path | None = None) -> None:
        self.config = config
        self.context = Context(config.seed, config.device, progress, self.component, checkpoints)
        self._built: dict[tuple[str, str], Any] = {}
        # A slip in an option is refused now, whether or not its component comes to be used.
        for address in dict.fromkeys(key.rpartition(".")[0] for key in config.set):
            kind, _, name = address.partition(".")
            build(kind, name, replace(self.context, build=self._fresh), **config.options(kind, name))

    def component(self, kind: str, name: str = "") -> Any:
        """The selected component of a kind, or the one named."""
        name = name or getattr(self.config, kind)
        if (kind, name) not in self._built:
            self._built[kind, name] = self._fresh(kind, name)
        return self._built[kind, name]

    def _fresh(self, kind: str, name: str) -> Any:
        return build(kind, name, self.context, **self.config.options(kind, name))

    def begin(self, game: str, repeat: int = 0) -> Actor:
        """Start an evaluation episode. The game's name and the number of its earlier episodes seed it."""
        actor: Actor = self.component("policy").begin(self.context.rng("evaluate", game, repeat))
        return actor

    @cached_property
    def perception(self) -> Perception:
        knowledge = {name: self.component("knowledge", name) for name in self.config.knowledge}
        reader = catalog().reader(self.component("parser"), self.component("extractor"))
        return Perception(reader, KnowledgeChain(knowledge), self.component("memory"))

    @cached_property
    def splits(self) -> dict[str, list[Game]]:
        """The suite's games. No training game may stand in another split."""
        suite = self.component("suite").splits(self.component("engine"))
        splits = {split: list(games) for split, games in suite.items() if games}
        trained = {game.digest: game.name for game in splits.get("train", ())}
        for split, games in splits.items():
            for game in games:
                if split != "train" and game.digest in trained:
                    raise NestaError(
                        f"{self.source}: {split}/{game.name} is the same game as "
                        f"train/{trained[game.digest]}. Remove one of them."
                    )
        return splits

    @property
    def source(self) -> str:
        """Where the games come from, for messages."""
        return str(self.config.games or f"The suite '{self.config.suite}'")

    @property
    def predicates(self) -> frozenset[Template]:
        """The predicates that the extractor, the knowledge sources and the memory declare."""
        perception = self.perception
        suppliers = [perception.reader.extractor, *perception.knowledge.sources.values(), perception.memory]
        return frozenset(known for supplier in suppliers for known in getattr(supplier, "predicates", ()))

    def resolved_settings(self) -> dict[str, Any]:
        """The configuration, with the value of every option of every component that was built."""
        options = {
            f"{kind}.{name}.{option}": value
            for (kind, name), component in sorted(self._built.items())
            for option, value in component.options.model_dump(mode="json").items()
        }
        level = options.get(f"suite.{self.config.suite}.level")
        return self.config.settings() | {"level": level, "set": options}
