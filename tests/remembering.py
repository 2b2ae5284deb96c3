"""Turns of a made-up game, perceived with the default parser and memory."""

from functools import cache

from nesta_core.facts import Facts
from nesta_core.games import Game
from nesta_core.observation import Command, Observation
from nesta_core.perception import Perceiver
from nesta_registry import Config
from nesta_registry.runs.composition import Composition


@cache
def _perception():
    return Composition(Config.of(knowledge="none")).perception


class Transcript:
    """Each turn keeps what the one before showed, apart from the answer and what is given anew."""

    def __init__(self, feedback="", **shown):
        self._perceiver = Perceiver(_perception(), Game("made-up", "", open=None), training=False)
        self._shown = {"description": "", "inventory": "", "objective": "", "room": "", "score": 0}
        self._history = ()
        self.facts = Facts()
        self._perceive(feedback, shown)

    def play(self, command, feedback="", **shown):
        self._history += (Command.parse(command),)
        self._perceive(feedback, shown)
        return self

    def __getitem__(self, predicate):
        """The arguments of a predicate's facts. A single argument is given bare."""
        return {args[0] if len(args) == 1 else args for args in self.facts.tables.get(predicate, ())}

    def _perceive(self, feedback, shown):
        self._shown |= shown
        commands = tuple(map(Command.parse, self._shown["commands"].split(", ")))
        observation = Observation(feedback, **self._shown | {"commands": commands})
        self.facts = self._perceiver.perceive(observation, self._history).facts
