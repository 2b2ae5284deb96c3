"""What the suites that generate TextWorld games share: seeds, the cache, and export."""

import hashlib
import json
import pkgutil
import random
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import Field

from nesta_core.component import Component
from nesta_core.errors import NestaError
from nesta_core.files import cache_folder, file_digest, write_text
from nesta_core.games import Edge, Game, GameFile
from nesta_core.protocols import Engine
from nesta_plugins.suites.game_graphs import GRAPHS

MAX_GAMES = 10_000
_VERSION = 1
"""Part of every cache key. Raise it when a builder makes another game of the same arguments."""


class Blueprint(NamedTuple):
    """One game, described without importing TextWorld."""

    builder: str
    """`module:function`. It returns a `textworld.Game`, and is imported only if the cache lacks the game."""
    arguments: tuple[object, ...]
    """They fix the game, and their `repr` is its key in the cache."""
    graph: Sequence[Edge] = ()


class Generated(Component, ABC):
    """A suite in which each game depends on its split, its number and the options alone."""

    class Options(Component.Options):
        level: Literal["easy", "medium", "hard"] = "hard"
        """How large the games are."""
        seed: int = 0
        """Fixes the games. The run's own seed does not change them."""
        train_games: int = Field(5, ge=1, le=MAX_GAMES)
        """Games in the training split."""
        games: int = Field(10, ge=1, le=MAX_GAMES)
        """Games in each other split."""
        export: Path | None = Field(None, json_schema_extra={"writeOnly": True})
        """Also write the games to this folder, in the layout that `--games` reads."""

    options: Options

    @abstractmethod
    def blueprint(self, split: str, index: int, rng: random.Random) -> Blueprint: ...

    def splits(self, engine: Engine) -> dict[str, list[Game]]:
        options = self.options
        counts = {"train": options.train_games, "valid": options.games, "test": options.games}
        splits: dict[str, list[Game]] = {split: [] for split in counts}
        for split, count in counts.items():
            for index in range(count):
                self.context.progress(f"Preparing the {split} games", index, count)
                name = f"{type(self).__name__.lower()}-{options.level}-{split}-{index:04}"
                blueprint = self.blueprint(split, index, random.Random(f"{options.seed}/{name}"))
                file = _cached(blueprint)
                if options.export:
                    _export(file, blueprint.graph, options.export / split, name)
                supplied = partial(tuple, blueprint.graph)
                splits[split].append(Game(name, file.digest, partial(engine.open, file), supplied))
        return splits


def _cached(blueprint: Blueprint) -> GameFile:
    """A game's file is named by its own digest, so a damaged one is noticed and made again."""
    key = repr((_VERSION, blueprint.builder, blueprint.arguments))
    folder = cache_folder("generated") / hashlib.sha256(key.encode()).hexdigest()[:32]
    for path in sorted(folder.glob("[0-9a-f]*.json")):
        if file_digest(path) == path.stem:
            return GameFile(path, path.stem)
    text = json.dumps(_canonical(pkgutil.resolve_name(blueprint.builder)(*blueprint.arguments).serialize()))
    digest = hashlib.sha256(text.encode()).hexdigest()
    write_text(folder / f"{digest}.json", text)
    return GameFile(folder / f"{digest}.json", digest)


def _canonical(game: dict[str, Any]) -> dict[str, Any]:
    """Remove what TextWorld takes from the machine: a path, the order of files, and the order of sets."""
    types = re.split(r"(?m)^(?=type )", game["KB"]["logic"])
    blocks = sorted(re.sub(r"(?m)^#.*", "", block).strip() for block in types)
    game["KB"] = {"logic": "\n\n".join(blocks).strip() + "\n", "text_grammars_path": ""}
    for quest in game["quests"]:
        quest["fail_events"].sort(key=json.dumps)
    game["grammar"]["names_to_exclude"] = []
    return game


def _export(file: GameFile, graph: Sequence[Edge], folder: Path, name: str) -> None:
    texts = {folder / f"{name}.json": file.path.read_text(encoding="utf-8")}
    if graph:
        lines = ("\t".join(term.replace(" ", "_") for term in edge[:3]) + "\n" for edge in graph)
        texts[folder / GRAPHS / f"{name}.tsv"] = "".join(lines)
    for path, text in texts.items():
        if path.is_file() and path.read_text(encoding="utf-8", errors="replace") != text:
            raise NestaError(f"{path}: exists, and holds something else. Export to another folder.")
        write_text(path, text)
