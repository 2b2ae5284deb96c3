"""The facts that an AMR graph puts forward as true. What is denied, asked, supposed or wished gives none."""

from itertools import product

from nesta_core.facts import Fact
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.discourse_markers import TOPIC
from nesta_plugins.common.english.verb_classes import FILLING, HOLDING, PERCEIVING, PLACING, RESTING, RESULTS
from nesta_plugins.common.english.vocabulary import word_set
from nesta_plugins.extractors import acts, properties, speech, ways
from nesta_plugins.extractors.conditions import conditional_order
from nesta_plugins.extractors.meaning import (
    PLAYER,
    STATES,
    exceptions,
    is_imperative,
    is_named,
    is_negated,
    is_partial,
    is_past,
    is_supposed,
    is_surroundings,
    is_thing,
    members,
)
from nesta_plugins.extractors.mood import is_order
from nesta_plugins.extractors.orders import Orders
from nesta_plugins.extractors.places import Places
from nesta_plugins.extractors.sentence import Sentence

_TRANSPARENT = word_set(
    "and multi-sentence contrast-01 have-concession-91 cause-01 seem-01 appear-02 look-02"
)


def statements(root: Node, text: str) -> list[Fact]:
    sentence = Sentence(root, text)
    if sentence.namer.is_bare_phrase() and not is_order(root) and not root.all("ARG0", "ARG1", "domain"):
        return [Fact("mentioned", (sentence.namer.bare_phrase(),))]
    if sentence.wording.is_question and not any(map(is_imperative, members(root))):
        return ways.ways_out(sentence, root)
    speakers = [who for say in root.all("ARG1-of") if say.lemma == "say" for who in say.all("ARG0")]
    facts = _Reading(sentence).read(root)
    if speakers or (sentence.wording.is_quotation and not speech.contents(root)):
        return speech.as_said(facts, [sentence.namer.name(speaker) for speaker in speakers])
    return facts


class _Reading:
    """Reads a sentence, or what is said within it."""

    def __init__(self, sentence: Sentence, asserted: set[Node] | None = None) -> None:
        self._sentence = sentence
        self._role = sentence.roles
        self._facts: list[Fact] = []
        self._asserted = set() if asserted is None else asserted
        self._orders = Orders(sentence)
        self._places = Places(sentence, self._facts, self._assertion)

    def read(self, root: Node, is_ordered: bool = False) -> list[Fact]:
        if is_ordered:
            self._orders.read(root)
        else:
            self._assertion(root)
        for thing in list(self._orders.things):
            self._places.presuppose(thing)
        offered = [] if is_ordered else ways.ways_out(self._sentence, root)
        return offered + self._facts + self._orders.facts + self._orders.sequence()

    def _assertion(self, node: Node) -> None:
        """Record what a node says, given that the sentence puts it forward as true."""
        is_unreal = is_supposed(node) or is_partial(node) or self._sentence.wording.is_unrealised(node)
        if node in self._asserted:
            return
        self._asserted.add(node)
        if is_order(node):
            self._order(node)
        elif is_unreal or is_past(node):
            return
        elif node.concept in _TRANSPARENT:
            self._parts(node)
        elif node.lemma == "possible":
            # `can see` says no more than `see`.
            for inner in [] if is_negated(node) else self._role(node, "ARG1"):
                if inner.lemma in PERCEIVING:
                    self._assertion(inner)
        elif speech.contents(node):
            self._speech(node)
        else:
            self._statement(node)

    def _order(self, node: Node) -> None:
        if self._sentence.wording.is_conditional:
            self._facts += conditional_order(self._sentence, node)
        elif not ways.is_suggested_way(self._sentence, node):
            self._orders.read(node)

    def _statement(self, node: Node) -> None:
        self._facts += ways.destinations(self._sentence, node)
        if is_negated(node) and node.lemma not in PERCEIVING | RESTING | {"be-located-at"}:
            for thing in filter(is_named, self._role(node, "ARG0") or self._role(node, "ARG1", "domain")):
                self._state(TOPIC, thing)
        if measures := properties.measures(self._sentence, node):
            self._facts += [] if is_negated(node) else measures
        elif node.is_frame:
            self._event(node)
        elif node.has("domain"):
            self._property(node)
        else:
            self._places.situate([node], [], is_negated(node))

    def _parts(self, node: Node) -> None:
        if node.concept == "and" and all(is_thing(part) and not is_order(part) for part in members(node)):
            self._places.situate(members(node), self._role(node, "location"), is_negated(node))
        for role, part in [] if is_negated(node) else node.links():
            if role.startswith(("op", "snt", "ARG")):
                self._assertion(part)

    def _speech(self, node: Node) -> None:
        speakers = self._role(node, "ARG0")
        if is_negated(node) or any(speaker.lemma in PLAYER | {"i"} for speaker in speakers):
            return
        names = [self._sentence.namer.name(speaker) for speaker in speakers]
        for content in speech.contents(node):
            is_ordered = self._sentence.wording.is_infinitive(members(content)[0])
            facts = _Reading(self._sentence, self._asserted).read(content, is_ordered)
            self._facts += speech.as_said(facts, names)

    def _event(self, node: Node) -> None:
        lemma, negated = node.lemma, is_negated(node)
        agents, themes, goals = (self._role(node, role) for role in ("ARG0", "ARG1", "ARG2"))
        places = self._role(node, "location")
        if lemma == "be-located-at" or (lemma in RESTING and not (agents and themes)):
            self._places.settle(themes or agents, goals, places, negated)
        elif lemma in PERCEIVING and self._sentence.is_players(node):
            self._perception(node, themes, places)
        elif lemma in HOLDING or (lemma == "have" and (places or _has_in_it(agents, themes))):
            self._places.hold(agents, themes, negated)
        elif not negated and node.concept != "close-10":
            self._affirmed_event(node, agents, themes, goals, places)

    def _affirmed_event(
        self, node: Node, agents: list[Node], themes: list[Node], goals: list[Node], places: list[Node]
    ) -> None:
        lemma = node.lemma
        if lemma == "have-degree":
            self._facts += properties.comparisons(self._sentence, node)
        elif lemma in ("call", "name") and any(map(is_surroundings, themes)):
            for goal in goals:
                self._facts += self._sentence.fact("player_at", self._sentence.namer.name(goal))
        elif lemma == "say":
            return
        elif lemma in FILLING and goals:
            self._places.situate(goals, themes, False)
        elif lemma == "empty" and exceptions(node):
            self._places.situate(exceptions(node), themes, False)
        elif lemma in STATES and not self._is_ability(node, agents, themes):
            for thing in themes or agents:
                self._state(STATES[lemma], thing)
                self._places.describe(thing, self._role(thing, "location"))
        else:
            if lemma not in ("come", "go") or not any(time.has("op1") for time in node.all("time")):
                self._relation(node, agents, themes, goals, places)
            self._outcome(node, agents, themes)

    def _is_ability(self, node: Node, agents: list[Node], themes: list[Node]) -> bool:
        """`The key opens the safe` says what the key is for, and not that the safe is open."""
        by_a_thing = any(map(self._sentence.is_object, agents))
        return by_a_thing and bool(themes) and self._sentence.wording.is_simple_present(node)

    def _outcome(self, node: Node, agents: list[Node], themes: list[Node]) -> None:
        """What follows from an event or a state, beyond the relation that its verb names."""
        adjective = self._sentence.wording.adjective(node)
        if node.lemma == "precede":
            self._in_order(agents or themes, themes if agents else self._role(node, "ARG2"))
        elif node.lemma in ("come", "go") and node.all("time"):
            for time in node.all("time"):
                pair = [agents or themes, self._role(time, "op1")]
                if time.lemma in ("before", "after"):
                    self._in_order(*(pair if time.lemma == "before" else reversed(pair)))
        elif node.lemma in ("give", "hand") and any(to.lemma in PLAYER for to in self._role(node, "ARG2")):
            for thing in themes:
                self._state("carry", thing)
        elif (agents or node.lemma == "arrive") and all(doer.lemma in PLAYER for doer in agents or themes):
            self._facts += acts.results(self._sentence, node)
        elif not (agents and themes) and (value := adjective or (themes and RESULTS.get(node.lemma))):
            for thing in agents or themes:
                self._facts += properties.attribute(self._sentence, thing, value)

    def _in_order(self, earlier: list[Node], later: list[Node]) -> None:
        for pair in product(earlier, later):
            self._state("before", *pair)

    def _perception(self, node: Node, seen: list[Node], places: list[Node]) -> None:
        shared = [
            place for group in node.all("ARG1") if group.concept == "and" for place in group.all("location")
        ]
        self._places.situate(list(filter(is_thing, seen)), places or shared, is_negated(node))
        for part in [] if is_negated(node) else seen:
            if is_named(part) and node.all("ARG0"):
                self._state("see", part)
            elif not is_thing(part):
                self._assertion(part)

    def _property(self, node: Node) -> None:
        for thing in [] if is_negated(node) else self._role(node, "domain"):
            if is_thing(thing):
                self._facts += properties.predication(self._sentence, node, thing)
            if node.lemma in STATES or is_named(thing):
                self._places.describe(thing, self._role(thing, "location") + node.all("location"))

    def _relation(
        self, node: Node, agents: list[Node], themes: list[Node], goals: list[Node], places: list[Node]
    ) -> None:
        """Any other frame is a predicate of its arguments, if all of them are things."""
        slots = [slot for slot in (agents, themes, goals + self._role(node, "direction")) if slot]
        filled = [others for slot in slots if (others := [part for part in slot if part.lemma not in PLAYER])]
        if filled and all(is_named(part) for slot in filled for part in slot):
            adjective = self._sentence.wording.adjective(node)
            verb = "want" if node.concept == "like-02" else node.lemma
            # An adjective of one thing is recorded as its attribute.
            for arguments in [] if adjective and len(slots) == 1 else product(*filled):
                self._state(adjective or verb, *arguments)
        if node.lemma in PLACING:
            self._places.settle(themes, goals, places, False)
        for rank, slot in enumerate(slots):
            for thing in filter(is_named, slot):
                # After the verb, a parser cannot tell a thing's place from the event's.
                own = self._role(thing, "location") if rank == 0 else []
                self._places.describe(thing, own or (places if len(slots) == 1 else []))

    def _state(self, predicate: str, *things: Node) -> None:
        self._facts += self._sentence.about(predicate, *things)


def _has_in_it(holders: list[Node], held: list[Node]) -> bool:
    """Whether `have` says where a thing is: `you have a key`, `the box has a key in it`."""
    return any(holder.lemma in PLAYER for holder in holders) or any(thing.has("location") for thing in held)
