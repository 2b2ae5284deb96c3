"""The facts that an AMR graph puts forward as true. What is denied, asked, supposed or wished gives none."""

from itertools import product

from nesta_core.facts import Fact
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.vocabulary import ANAPHORS, identifier, word_set
from nesta_plugins.extractors.meaning import (
    NOTHING,
    PLAYER,
    Roles,
    exceptions,
    is_imperative,
    is_named,
    is_negated,
    is_on_player,
    is_partial,
    is_past,
    is_supposed,
    is_thing,
    members,
    ways_out,
)
from nesta_plugins.extractors.naming import STATES, Namer

_TRANSPARENT = word_set(
    "and multi-sentence contrast-01 have-concession-91 cause-01 seem-01 appear-02 look-02"
)
_PERCEIVING = word_set("see notice make-out find spot observe")
_RESTING = word_set("sit lie lay rest stand hang lean perch remain locate")
_PLACING = word_set("put place leave set lay hide store keep")
_FILLING = word_set("fill full pile stock pack stuff load")
_HOLDING = word_set("contain hold carry support")


def statements(root: Node, sentence: str) -> list[Fact]:
    reading = _Reading(root, sentence)
    if reading.namer.is_bare_phrase() and not is_imperative(root) and not root.all("ARG0", "ARG1", "domain"):
        return [Fact("mentioned", (reading.namer.bare_phrase(),))]
    if not sentence.rstrip("\"'”)! ").endswith("?"):
        reading.assertion(root)
    return [Fact("direction", (way,)) for way in ways_out(root)] + reading.facts


class _Reading:
    def __init__(self, root: Node, sentence: str) -> None:
        self.namer = Namer(root, sentence)
        self.facts: list[Fact] = []
        self._role = Roles(root)
        self._asserted: set[Node] = set()
        self._described: set[Node] = set()

    def assertion(self, node: Node) -> None:
        """Record what a node says, given that the sentence puts it forward as true."""
        in_doubt = is_supposed(node) or is_partial(node) or is_past(node) or self.namer.is_unrealised(node)
        if in_doubt or node in self._asserted:
            return
        self._asserted.add(node)
        if node.concept in _TRANSPARENT:
            self._parts(node)
        elif node.lemma == "possible":
            # `can see` says no more than `see`.
            for inner in [] if is_negated(node) else self._role(node, "ARG1"):
                if inner.lemma in _PERCEIVING:
                    self.assertion(inner)
        elif is_imperative(node):
            self._order(node)
        elif node.is_frame:
            self._event(node)
        elif node.has("domain"):
            self._property(node)
        else:
            self._situate([node], [], is_negated(node))

    def _parts(self, node: Node) -> None:
        if node.concept == "and" and all(
            is_thing(part) and not is_imperative(part) for part in members(node)
        ):
            self._situate(members(node), self._role(node, "location"), is_negated(node))
        for role, part in [] if is_negated(node) else node.links():
            if role.startswith(("op", "snt", "ARG")):
                self.assertion(part)

    def _order(self, node: Node) -> None:
        if not is_negated(node) and all(agent.lemma == "you" for agent in node.all("ARG0")):
            for thing in filter(is_named, self._role(node, "ARG1")):
                self._state(f"told_{node.lemma}", thing)
                for other in filter(is_named, self._role(node, "ARG2")):
                    self._state(f"told_{node.lemma}", thing, other)

    def _event(self, node: Node) -> None:
        lemma, negated = node.lemma, is_negated(node)
        agents, themes, goals = (self._role(node, role) for role in ("ARG0", "ARG1", "ARG2"))
        places = self._role(node, "location")
        if lemma == "be-located-at" or (lemma in _RESTING and not (agents and themes)):
            self._settle(themes or agents, goals, places, negated)
        elif lemma in _PERCEIVING and all(agent.lemma in PLAYER for agent in agents):
            self._perception(node, themes, places)
        elif lemma in _HOLDING or (lemma == "have" and (places or _has_in_it(agents, themes))):
            self._holding(agents, themes, negated)
        elif negated or node.concept == "close-10":
            return
        elif lemma in _FILLING and goals:
            self._situate(goals, themes, False)
        elif lemma == "empty" and exceptions(node):
            self._situate(exceptions(node), themes, False)
        elif lemma in STATES:
            for thing in themes or agents:
                self._state(STATES[lemma], thing)
                self._describe(thing, self._role(thing, "location"))
        else:
            self._relation(node, agents, themes, goals, places)

    def _perception(self, node: Node, seen: list[Node], places: list[Node]) -> None:
        shared = [
            place for group in node.all("ARG1") if group.concept == "and" for place in group.all("location")
        ]
        self._situate(list(filter(is_thing, seen)), places or shared, is_negated(node))
        for part in [] if is_negated(node) else seen:
            if is_named(part):
                self._state("see", part)
            elif not is_thing(part):
                self.assertion(part)

    def _holding(self, holders: list[Node], held: list[Node], negated: bool) -> None:
        for holder in holders:
            if holder.lemma not in PLAYER:
                self._describe(holder, self._role(holder, "location"))
                self._situate(held, [holder], negated)
            elif not negated:
                for thing in held:
                    self._state("carry", thing)
                    self._describe(thing, [])

    def _property(self, node: Node) -> None:
        for thing in [] if is_negated(node) else self._role(node, "domain"):
            if node.lemma in STATES or is_named(thing):
                self._state(STATES.get(node.lemma, node.lemma), thing)
                self._describe(thing, self._role(thing, "location") + node.all("location"))
            elif thing.lemma in ("it", "that", "this"):
                for state in self.namer.states(node):
                    self._record(state, self.namer.name(node))

    def _relation(
        self, node: Node, agents: list[Node], themes: list[Node], goals: list[Node], places: list[Node]
    ) -> None:
        """Any other frame is a predicate of its arguments, if all of them are things."""
        slots = [slot for slot in (agents, themes, goals + self._role(node, "direction")) if slot]
        filled = [others for slot in slots if (others := [part for part in slot if part.lemma not in PLAYER])]
        if filled and all(is_named(part) for slot in filled for part in slot):
            for arguments in product(*filled):
                self._state(node.lemma, *arguments)
        if node.lemma in _PLACING:
            self._settle(themes, goals, places, False)
        for rank, slot in enumerate(slots):
            for thing in filter(is_named, slot):
                # After the verb, a parser cannot tell a thing's place from the event's.
                own = self._role(thing, "location") if rank == 0 else []
                self._describe(thing, own or (places if len(slots) == 1 else []))

    def _settle(self, things: list[Node], goals: list[Node], places: list[Node], negated: bool) -> None:
        """What a thing rests or is left in is a place or a state: `lies in the box`, `lies open`."""
        self._situate(things, [goal for goal in goals if is_thing(goal)] + places, negated)
        for state in [] if negated else [goal for goal in goals if not is_thing(goal)]:
            self.assertion(state)

    def _situate(self, things: list[Node], places: list[Node], negated: bool) -> None:
        """Record that things are at the given places, or else at their own or the last one's."""
        last = self._role(things[-1], "location") if things else []
        for thing in things:
            where = places or self._role(thing, "location") or last
            is_none = thing.lemma == "nothing" or (thing.lemma in NOTHING and (negated or is_negated(thing)))
            if is_none and exceptions(thing):
                self._situate(exceptions(thing), where, False)
            elif is_none:
                for relation, holder in self._role.holders(where):
                    if relation == "be_located_at" and not thing.all("mod", "ARG1-of"):
                        self._state("empty", holder)
            elif not negated:
                self._describe(thing, where)

    def _describe(self, thing: Node, places: list[Node]) -> None:
        """Record where a thing is, and what its own phrase says of it."""
        if is_negated(thing):
            return
        for relation, holder in self._role.holders(places):
            if relation == "be_located_at" and is_on_player(holder):
                self._state("carry", thing)
            elif relation == "be_located_at" and thing.lemma in PLAYER:
                self._state("player_at", holder)
            else:
                self._state(relation, thing, holder)
            if holder not in self._described:
                self._described.add(holder)
                self._describe(holder, [])
        for state in self.namer.states(thing):
            self._state(state, thing)
        for role, clause in thing.links():
            if (
                role.startswith(("ARG", "location"))
                and role.endswith("-of")
                and not self.namer.is_in_name(clause, thing)
            ):
                self.assertion(clause)

    def _state(self, predicate: str, *things: Node) -> None:
        others = [thing for thing in things if thing.lemma not in PLAYER]
        if others and all(is_named(thing) or thing.lemma in ANAPHORS for thing in others):
            self._record(predicate, *map(self.namer.name, others))

    def _record(self, predicate: str, *names: str) -> None:
        if name := identifier(predicate):
            self.facts.append(Fact(name, names))


def _has_in_it(holders: list[Node], held: list[Node]) -> bool:
    """Whether `have` says where a thing is: `you have a key`, `the box has a key in it`."""
    return any(holder.lemma in PLAYER for holder in holders) or any(thing.has("location") for thing in held)
