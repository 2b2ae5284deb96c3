"""From observations to situations: facts from the text, from knowledge and from memory."""

from dataclasses import dataclass, replace

from nesta_core.episodes import Situation
from nesta_core.facts import Facts, RunningUnion
from nesta_core.games import Game
from nesta_core.knowledge import KnowledgeChain, Query
from nesta_core.observation import Command, Observation
from nesta_core.protocols import Memory, Reader


@dataclass(frozen=True, slots=True)
class Perception:
    """The components that supply a policy with facts."""

    reader: Reader
    knowledge: KnowledgeChain
    memory: Memory


class Perceiver:
    """Perception through one episode. Each source is asked again only when its input has changed."""

    def __init__(self, perception: Perception, game: Game, training: bool) -> None:
        self._perception = perception
        self._query = Query((), supplied=game.supplied(), held_out=game.digest if training else None)
        self._graphs = tuple(perception.knowledge.graphs(game))
        self._record = perception.memory.begin(self._read)
        self._commands: set[Command] = set()
        self._names: frozenset[str] = frozenset()
        self._knowledge = Facts()
        self._text, self._seen, self._background, self._all = (RunningUnion() for _ in range(4))

    def perceive(
        self, observation: Observation, history: tuple[Command, ...], repeats: tuple[Command, ...] = ()
    ) -> Situation:
        query = self._with_entities(observation)
        text = self._text(self._read(observation.description), self._read(observation.inventory))
        if observation.facts:
            text |= Facts(observation.facts)
        memory = self._record(history[-1] if history else None, observation)
        if query is not self._query:
            self._query, self._knowledge = query, self._perception.knowledge.relate(query)
        seen = self._seen(memory, text, self._knowledge)
        inferred = self._perception.knowledge.infer(query, seen)
        knowledge = self._background(self._knowledge, inferred)
        sources = {"text": text, "knowledge": knowledge, "memory": memory}
        return Situation(observation, self._all(seen, inferred), sources, history, self._graphs, repeats)

    def _read(self, text: str) -> Facts:
        return self._perception.reader.read(text, self._names)

    def _with_entities(self, observation: Observation) -> Query:
        """The query, grown by any names and roles that the admissible commands show for the first time."""
        asked = self._query
        if not (new := set(observation.commands) - self._commands):
            return asked
        self._commands |= new
        names: set[str] = set()
        subjects: set[str] = set()
        targets: set[str] = set()
        for command in new:
            names.update(args := command.args)
            if len(args) > 1:
                subjects.add(args[0])
                targets.update(args[1:])
        if not names <= self._names:
            self._names |= names
        elif subjects <= asked.subjects and targets <= asked.targets:
            return asked
        entities = tuple(sorted(self._names))
        return replace(
            asked, entities=entities, subjects=asked.subjects | subjects, targets=asked.targets | targets
        )
