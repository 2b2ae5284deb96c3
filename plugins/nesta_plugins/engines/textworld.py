"""The engine `textworld`: the game compiled by Inform and played on a Z-machine."""

import re
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from nesta_core.component import Component
from nesta_core.errors import NestaError
from nesta_core.games import GameFile
from nesta_core.observation import Command, Observation
from nesta_core.room_names import room_name
from nesta_plugins.engines.cache import cached
from nesta_plugins.engines.logic.task import Atom
from nesta_plugins.engines.measured import MeasuredEnvironment
from nesta_plugins.engines.prepared import Prepared, prepare
from nesta_plugins.engines.source import Source
from nesta_plugins.engines.text import MAX_OUTPUT, inadmissible, tidy, unaccented

_BANNER = re.compile(r"\A.*\\\${8} \\\${7} ", re.DOTALL)
_PROMPT_AND_STATUS = re.compile(r"(?:Would you like to RESTART[^\n]*\s*)?^>[^\n]*\s*\Z", re.MULTILINE)


class TextWorldEngine(Component):
    """Real TextWorld, with each game compiled once into the cache."""

    def open(self, game: GameFile) -> TextWorldEnvironment:
        if game.is_pddl:
            raise NestaError(
                f"{game.path}: the engine 'textworld' plays only .json games. Use --engine auto."
            )
        source = Source(game.path)
        return TextWorldEnvironment(source, prepare(source))


@contextmanager
def running(source: Source) -> Iterator[Any]:
    """TextWorld's own environment for a game, giving description, inventory and admissible commands."""
    game = source.game
    import textworld

    from nesta_plugins.engines.compiler import compile_story

    infos = textworld.EnvInfos(description=True, inventory=True, admissible_commands=True)
    with ExitStack() as stack:
        try:
            # The interpreter opens the story file again at each reset, so it gets a copy of its own.
            story = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="nesta-")), "game.z8")
            with source.blamed(), warnings.catch_warnings():
                # Both warn about every game: Inform has no words for some facts, and Jericho no walkthrough.
                warnings.filterwarnings("ignore", "Undefined Inform7's predicate|.*is not fully supported")
                story.write_bytes(cached("z8", source.digest, lambda: compile_story(source, story)))
                game.save(story.with_suffix(".json"))
                environment = stack.enter_context(closing(textworld.start(str(story), infos)))
        except OSError as error:
            raise NestaError(
                f"{source.path}: TextWorld cannot start it ({error}). "
                "Check that the temporary folder has space and that TextWorld's Inform compiler is installed."
            ) from error
        yield environment


class TextWorldEnvironment(MeasuredEnvironment):
    engine = "textworld"

    def __init__(self, source: Source, prepared: Prepared) -> None:
        super().__init__(source, prepared)
        names = frozenset(prepared.names.values())
        self._command = cache(lambda text: Command.parse(text, names))
        self._open = ExitStack()
        self._environment = self._open.enter_context(running(source))
        self._admissible: list[str] = []
        task = prepared.task
        self._unnoticed = [(m, task.atoms(m.unnoticed)) for m in task.moves if m.unnoticed] if task else []
        self._gone: set[Atom] = set()

    def reset(self) -> Observation:
        self._gone.clear()
        state = self._environment.reset()
        return self._observe(state, _BANNER.sub("", state.feedback))

    def step(self, command: str) -> Observation:
        if command not in self._admissible:
            raise inadmissible(self._source.path, command)
        state, _, _ = self._environment.step(unaccented(command))
        for move, atoms in self._unnoticed:
            if move.text == command and (not move.checks or state["_last_action"]):
                self._gone.update(atoms)
        return self._observe(state, state.feedback)

    def close(self) -> None:
        self._open.close()

    def _wins(self, commands: list[str]) -> bool:
        with closing(TextWorldEnvironment(self._source, self._prepared)) as other:
            seen = other.reset()
            for command in commands:
                if command not in other._admissible:
                    return False
                seen = other.step(command)
            return seen.won

    def _atoms(self) -> Iterable[Atom]:
        return {(fact.name, *fact.names) for fact in self._environment.state["_facts"]} - self._gone

    def _observe(self, state: Any, feedback: str) -> Observation:
        if len(state.raw) >= MAX_OUTPUT:
            raise NestaError(
                f"{self._source.path}: a turn printed more than the {MAX_OUTPUT:,} characters that TextWorld "
                "can read back. Shorten the descriptions, or put fewer things in a room."
            )
        description = tidy(state.description)
        done = state.won or state.lost
        self._admissible = [] if done else state.admissible_commands
        return Observation(
            feedback=tidy(_PROMPT_AND_STATUS.sub("", feedback)),
            description=description,
            inventory=tidy(state.inventory),
            objective=self._objective,
            room=room_name(description),
            commands=tuple(map(self._command, state.admissible_commands)),
            score=float(state.score),
            done=done,
            won=state.won,
        )
