"""The engine `fast`: a game played from its own rules and templates, in the words of Inform."""

from collections.abc import Iterable
from functools import lru_cache

from nesta_core.component import Component
from nesta_core.errors import NestaError
from nesta_core.games import GameFile
from nesta_core.observation import Observation
from nesta_core.room_names import room_name
from nesta_plugins.engines.inform.narrator import Narrator
from nesta_plugins.engines.inform.scoring import ending, score_change
from nesta_plugins.engines.logic.admissible import CommandIndex
from nesta_plugins.engines.logic.position import IndexedTask, Position
from nesta_plugins.engines.logic.task import Atom, Move
from nesta_plugins.engines.measured import MeasuredEnvironment
from nesta_plugins.engines.pddl.environment import PddlEnvironment
from nesta_plugins.engines.prepared import Prepared, prepare
from nesta_plugins.engines.source import Source
from nesta_plugins.engines.text import inadmissible
from nesta_plugins.engines.textworld import TextWorldEnvironment

_STATES_KEPT = 512
_room_name = lru_cache(maxsize=4096)(room_name)
_TOO_MUCH = "You're carrying too many things already."


class FastEngine(Component):
    """Plays a game exactly as TextWorld does, without Inform, or refuses it."""

    def open(self, game: GameFile) -> FastEnvironment | PddlEnvironment:
        if game.is_pddl:
            return PddlEnvironment(game.path)
        source = Source(game.path)
        return FastEnvironment(source, prepare(source))


class FastEnvironment(MeasuredEnvironment):
    engine = "fast"

    def __init__(self, source: Source, prepared: Prepared) -> None:
        super().__init__(source, prepared)
        if prepared.task is None or prepared.story is None:
            raise NestaError(
                f"{source.path}: the engine 'fast' cannot play this game exactly, because "
                f"{prepared.obstacle}. Use --engine auto or --engine textworld."
            )
        self._task = task = prepared.task
        self._indexed = IndexedTask(task)
        self._admissible = lru_cache(maxsize=_STATES_KEPT)(CommandIndex(task, prepared.names).commands)
        self._story = prepared.story
        self._narrator = Narrator(task, prepared.story)
        self._played: list[str] = []
        self._interpreter: TextWorldEnvironment | None = None
        self._position = self.snapshot()
        self._turns = 0

    def snapshot(self) -> Position:
        return Position(self._indexed)

    def reset(self) -> Observation:
        self._stop_interpreter()
        self._played.clear()
        self._position = self.snapshot()
        self._turns = 0
        self._narrator.restart()
        return self._observe(self._narrator.description, self._narrator.description, self._narrator.inventory)

    def step(self, command: str) -> Observation:
        if self._interpreter is not None:
            return self._interpreter.step(command)
        position = self._position
        move = None if position.done else position.find(command)
        if move is None:
            raise inadmissible(self._source.path, command)
        self._played.append(command)
        if not position.misses_thing(move):
            return self._play(move)
        if any(self._story[thing].is_confusable for thing in move.things):
            return self._hand_over()
        return self._observe(
            "You can't see any such thing.", self._narrator.description, self._narrator.inventory
        )

    def _play(self, move: Move) -> Observation:
        position, narrator = self._position, self._narrator
        description, inventory = narrator.description, narrator.inventory
        self._turns += 1
        state, score = position.state, position.score
        clarification = narrator.clarify(move)
        if refusal := move.refusal(state):
            return self._observe(refusal, description, inventory)
        if self._task.is_too_much(move, state):
            return self._observe(clarification + _TOO_MUCH, description, inventory)
        position.play(move)
        if position.state != state:
            narrator.follow(position.state)
        feedback = clarification + narrator.report(move)
        if position.score != score:
            feedback += score_change(int(position.score - score))
        if position.done:
            # Inform counts the winning turn once more than the losing one.
            points, turns = self._task.points(position.completed), self._turns + position.won
            feedback += ending(position.won, points, self._prepared.max_score, turns)
        if position.done and not position.won:
            # A lost game ends before TextWorld looks around again.
            return self._observe(feedback, description, inventory)
        return self._observe(feedback, narrator.description, narrator.inventory)

    def close(self) -> None:
        self._stop_interpreter()
        self._admissible.cache_clear()

    def _hand_over(self) -> Observation:
        """Leave the rest of the episode to Inform, as only its parser knows what it makes of half a name."""
        self._interpreter = TextWorldEnvironment(self._source, self._prepared)
        self._interpreter.reset()
        return [self._interpreter.step(command) for command in self._played][-1]

    def _stop_interpreter(self) -> None:
        if self._interpreter is not None:
            self._interpreter.close()
            self._interpreter = None

    def _wins(self, commands: list[str]) -> bool:
        position = self.snapshot()
        return all(map(position.advance, commands)) and position.won

    def _atoms(self) -> Iterable[Atom]:
        if self._interpreter is not None:
            return self._interpreter._atoms()
        return self._task.atoms(self._position.state)

    def _observe(self, feedback: str, description: str, inventory: str) -> Observation:
        position = self._position
        return Observation(
            feedback,
            description,
            inventory,
            self._objective,
            _room_name(description),
            self._admissible(position.state | position.ghosts),
            position.score,
            position.done,
            position.won,
        )
