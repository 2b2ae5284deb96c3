"""What each kind of tool does to a thing, learned from what the player saw in training."""

from collections.abc import Iterator, Sequence
from typing import Any

from nesta_core.component import Component, Context
from nesta_core.episodes import Episode
from nesta_core.errors import NestaError
from nesta_core.facts import NO_FACTS, Fact, Facts, kinds_of
from nesta_core.knowledge import Query
from nesta_core.observation import Template

ACHIEVES = "achieves"
_STATE, _WANTED_STATE = "attribute", "wanted_state"


class Effects(Component):
    """States `achieves(tool, thing)` where such a tool gives a wanted state that the thing lacks."""

    predicates = frozenset({Template(ACHIEVES, 2)})
    reads_other_sources = False

    def __init__(self, context: Context | None = None, /, **options: Any) -> None:
        super().__init__(context, **options)
        self._effects: set[tuple[str, str]] = set()

    def relate(self, query: Query, known: Facts) -> Facts:
        return known

    def infer(self, query: Query, facts: Facts) -> Facts:
        wanted = facts.tables.get(_WANTED_STATE, ()) if self._effects else ()
        if not (lacking := [args for args in wanted if len(args) == 2 and not facts.truth(_STATE, *args)]):
            return NO_FACTS
        kinds = kinds_of(facts)
        return Facts(
            Fact(ACHIEVES, (tool, thing))
            for thing, state in lacking
            if thing in query.entities
            for tool in query.entities
            if (kinds.get(tool, tool), state) in self._effects
        )

    def fit(self, episodes: Sequence[Episode]) -> None:
        """Add to what was fitted."""
        self._effects.update(effect for episode in episodes for effect in _effects_in(episode))

    def save(self) -> list[Any]:
        return [{"tool": tool, "state": state} for tool, state in sorted(self._effects)]

    def load(self, items: Sequence[Any]) -> None:
        self._effects = set(map(_from_json, items))


def _effects_in(episode: Episode) -> Iterator[tuple[str, str]]:
    """The kind of a command's second argument, with each state that its first has gained."""
    for step, after in zip(episode.steps, episode.situations[1:], strict=True):
        before, states = step.situation.facts, after.facts.tables.get(_STATE, {})
        if len(step.command.args) == 2 and states is not before.tables.get(_STATE):
            thing, tool = step.command.args
            for args in states:
                if len(args) == 2 and args[0] == thing and not before.truth(_STATE, *args):
                    yield kinds_of(before).get(tool, tool), args[1]


def _from_json(item: Any) -> tuple[str, str]:
    match item:
        case {"tool": str(tool), "state": str(state)}:
            return tool, state
    raise NestaError(
        f'effects: {str(item)[:80]} is not an effect. Write {{"tool": "KIND", "state": "STATE"}}.'
    )
