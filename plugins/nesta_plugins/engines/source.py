"""A game file: read, checked, and handed to TextWorld's classes."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from nesta_core.errors import NestaError
from nesta_core.files import read_text
from nesta_core.games import MAX_GAME_MEGABYTES
from nesta_plugins.engines.schema import GameData
from nesta_plugins.engines.text import unaccented

_REMEDY = "Use the .json file that TextWorld wrote, or generate the game again."

# TextWorld fills the logic's templates with str.format, which would follow attributes and pad to any width.
_FORMAT_FIELD = re.compile(r"\{[\w']+[.\[:!]")


class Source:
    """The content of a game file. Checking it waits until something is not in the cache."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._text = read_text(path, MAX_GAME_MEGABYTES)
        self.digest = hashlib.sha256(self._text.encode()).hexdigest()

    @cached_property
    def data(self) -> GameData:
        try:
            data = GameData.model_validate_json(self._text)
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            problem = first["msg"].removeprefix("Value error, ")
            raise self.refusal(f"{place}: {problem}" if place else problem) from error
        logic = data.KB.logic
        if found := _FORMAT_FIELD.search(logic):
            line = logic.count("\n", 0, found.start()) + 1
            raise self.refusal(f"line {line} of its logic has {found[0][:40]!r} where a plain name belongs")
        return data

    @cached_property
    def game(self) -> Any:
        """TextWorld's `Game`, made of the checked parts alone. The objective stays out of Inform."""
        plain = self.data.model_dump()
        plain |= {"grammar": {}, "objective": ""}
        plain["KB"]["text_grammars_path"] = ""
        for quest in plain["quests"]:
            for event in quest["win_events"] + quest["fail_events"]:
                event |= {"actions": [], "commands": []}
        for _, entity in plain["infos"]:
            if not (entity["name"] or "").isascii():
                entity["synonyms"] = [*(entity["synonyms"] or ()), unaccented(entity["name"])]
        from textworld import Game

        with self.blamed():
            return Game.deserialize(plain)

    @property
    def objective(self) -> str:
        if self.data.objective is not None:
            return self.data.objective
        return "\nAND\n".join(quest.desc for quest in self.data.quests if quest.desc)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Report TextWorld's failure on this game, which can be an exception of any type, as bad input."""
        try:
            yield
        except NestaError, OSError:
            raise
        except Exception as error:
            # Inform's report of a problem starts at an arrow, after a page of progress notes.
            reason = " ".join(str(error).split(">-->", 1)[-1].split())[:200]
            raise self.refusal(f"TextWorld fails on it with {type(error).__name__}: {reason}") from error

    def refusal(self, problem: str) -> NestaError:
        return NestaError(f"{self.path}: not a playable TextWorld game ({problem}). {_REMEDY}")
