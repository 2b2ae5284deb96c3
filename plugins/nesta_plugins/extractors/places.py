"""Where a sentence says that things are, and what their own phrases say of them."""

from collections.abc import Callable

from nesta_core.facts import Fact
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.verb_classes import PERCEIVING, PLACING, RESTING
from nesta_plugins.extractors.meaning import (
    NOTHING,
    PLAYER,
    exceptions,
    is_negated,
    is_on_player,
    is_thing,
    owner,
)
from nesta_plugins.extractors.properties import predication
from nesta_plugins.extractors.sentence import Sentence


class Places:
    def __init__(self, sentence: Sentence, facts: list[Fact], assert_clause: Callable[[Node], None]) -> None:
        """Facts are added to `facts`. A relative clause is handed to `assert_clause`."""
        self._sentence = sentence
        self._role = sentence.roles
        self._facts = facts
        self._assert = assert_clause
        self._described: set[Node] = set()

    def hold(self, holders: list[Node], held: list[Node], negated: bool) -> None:
        for holder in holders:
            if holder.lemma not in PLAYER:
                self.describe(holder, self._role(holder, "location"))
                self.situate(held, [holder], negated)
            elif not negated:
                for thing in held:
                    self._state("carry", thing)
                    self.describe(thing, [])

    def settle(self, things: list[Node], goals: list[Node], places: list[Node], negated: bool) -> None:
        """What a thing rests or is left in is a place or a state: `lies in the box`, `lies open`."""
        self.situate(things, [goal for goal in goals if is_thing(goal)] + places, negated)
        for state in [] if negated else [goal for goal in goals if not is_thing(goal)]:
            self._assert(state)

    def situate(self, things: list[Node], places: list[Node], negated: bool) -> None:
        """Record that things are at the given places, or else at their own or the last one's."""
        last = self._role(things[-1], "location") if things else []
        for thing in things:
            where = places or self._role(thing, "location") or last
            is_none = thing.lemma == "nothing" or (thing.lemma in NOTHING and (negated or is_negated(thing)))
            if is_none and exceptions(thing):
                self.situate(exceptions(thing), where, False)
            elif is_none:
                for relation, holder in self._role.holders(where):
                    if relation == "be_located_at" and not thing.all("mod", "quant", "ARG1-of"):
                        self._state("empty", holder)
            elif not negated:
                self.describe(thing, where)

    def describe(self, thing: Node, places: list[Node]) -> None:
        """Record where a thing is, and what its own phrase says of it."""
        if is_negated(thing):
            return
        for relation, holder in self._role.holders(places):
            if relation == "be_located_at" and is_on_player(holder):
                self._state("carry", thing)
            elif relation == "be_located_at" and thing.lemma in PLAYER:
                self._state("player_at", holder)
            else:
                self._state(relation, owner(thing), holder)
            if holder not in self._described:
                self._described.add(holder)
                bearings = [at for at in holder.all("location") if at.concept == "relative-position"]
                self.describe(holder, bearings)
        self._modifiers(thing)

    def _modifiers(self, thing: Node) -> None:
        for state in self._sentence.namer.states(thing):
            self._state(state, thing)
        for quality in thing.all("mod"):
            if self._sentence.namer.is_predicated(quality, thing):
                self._facts += predication(self._sentence, quality, thing)
        for count in thing.constants("quant"):
            self._facts += self._sentence.about("quantity", thing, values=(count,))
        for role, clause in thing.links():
            if (
                role.startswith(("ARG", "location"))
                and role.endswith("-of")
                and not self._sentence.namer.is_in_name(clause, thing)
            ):
                self._assert(clause)

    def presuppose(self, thing: Node) -> None:
        """An order about `the coin that is in the pantry` takes for granted that it is there."""
        for clause in thing.all("ARG1-of"):
            if clause.lemma in RESTING | PERCEIVING | PLACING | {"be-located-at"} and not clause.all("ARG0"):
                self._assert(clause)

    def _state(self, predicate: str, *things: Node) -> None:
        self._facts += self._sentence.about(predicate, *things)
