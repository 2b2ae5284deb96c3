"""How things are, as far as the game's answers have said. A later fact retracts those that it contradicts."""

from collections.abc import Iterable, Iterator

from nesta_core.facts import Args, Fact, Facts
from nesta_core.observation import Command, Observation
from nesta_plugins.common.english.opposites import OPPOSITES
from nesta_plugins.common.english.vocabulary import NUMERAL
from nesta_plugins.memories.fact_store import FactStore
from nesta_plugins.memories.predicates import ATTRIBUTE, CARRY, EMPTY, LOCATED_AT, PLAYER_AT, VISITED


class WorldState:
    def __init__(self) -> None:
        self._store = FactStore()
        self._in_fluents: set[str] = set()
        """The names in facts that can change. Only a fact about one of them can contradict anything."""
        self._taken_by: dict[Args, str] = {}

    @property
    def facts(self) -> Facts:
        return self._store.facts

    def update(self, facts: list[Fact]) -> list[Fact]:
        """Take in the facts of one text, and return those that were not known."""
        new = [fact for fact in facts if fact.args not in self._store.table(fact.predicate)]
        if not new:
            return new
        for predicate, args, _ in new:
            if _is_fluent(predicate, args):
                self._retract_contradicted_by(predicate, args)
                self._in_fluents.update(args)
        # Facts of one text do not retract each other.
        for predicate, args, truth in facts:
            self._store.add(predicate, args, truth)
            if predicate == PLAYER_AT:
                self._store.add(VISITED, args)
        return new

    def holds(self, facts: Iterable[Fact]) -> bool:
        return all(fact.args in self._store.table(fact.predicate) for fact in facts)

    def has_fluents_about(self, names: Iterable[str]) -> bool:
        return not self._in_fluents.isdisjoint(names)

    def retract(self, facts: Iterable[Fact]) -> None:
        for predicate, args, _ in facts:
            self._store.discard(predicate, args)

    def retract_contradicted(self, facts: Facts) -> None:
        """Give way to facts that are shown, without keeping them."""
        if not self._in_fluents:
            return
        for predicate, table in facts.tables.items():
            for args in table:
                if predicate == PLAYER_AT or not self._in_fluents.isdisjoint(args):
                    self._retract_contradicted_by(predicate, args)

    def note_handling(self, command: Command, before: Observation, now: Observation, answer: Facts) -> None:
        """A thing has left the player's hands when it can be taken again, or no command names it any more."""
        thing = command.args[:1]
        if thing in answer.tables.get(CARRY, ()):
            self._taken_by.setdefault(thing, command.verb)
        elif thing in self._store.table(CARRY):
            taking = (self._taken_by.get(thing), thing)
            could, can = (
                any((c.verb, c.args[:1]) == taking for c in seen.commands) for seen in (before, now)
            )
            if (can and not could) or not any(thing[0] in offered.args for offered in now.commands):
                self._store.discard(CARRY, thing)

    def _retract_contradicted_by(self, predicate: str, args: Args) -> None:
        for contradicted in list(self._contradicted(predicate, args)):
            self._store.discard(*contradicted)

    def _contradicted(self, predicate: str, args: Args) -> Iterator[tuple[str, Args]]:
        if not args:
            return
        table, thing, value = self._store.table, args[0], args[-1]
        if predicate in (CARRY, LOCATED_AT):
            yield from ((LOCATED_AT, old) for old in table(LOCATED_AT) if old[0] == thing and old != args)
            if predicate == LOCATED_AT:
                yield from ((CARRY, (thing,)), (EMPTY, (value,)), (ATTRIBUTE, (value, EMPTY)))
        elif predicate == PLAYER_AT:
            yield from ((PLAYER_AT, old) for old in table(PLAYER_AT) if old != args)
        elif predicate == ATTRIBUTE or len(args) == 1:
            state = value if predicate == ATTRIBUTE else predicate
            for opposite in OPPOSITES.get(state, ()):
                yield from ((opposite, (thing,)), (ATTRIBUTE, (thing, opposite)))
            if state == EMPTY:
                yield from ((LOCATED_AT, old) for old in table(LOCATED_AT) if old[-1] == thing)
        elif NUMERAL.fullmatch(value):
            # A measure has one value at a time.
            yield from ((predicate, old) for old in table(predicate) if old[:-1] == args[:-1] and old != args)


def _is_fluent(predicate: str, args: Args) -> bool:
    """Whether a later fact can contradict this one."""
    if predicate in (CARRY, LOCATED_AT, PLAYER_AT):
        return True
    state = args[-1] if predicate == ATTRIBUTE else predicate
    return state in OPPOSITES or bool(NUMERAL.fullmatch(args[-1]))
