"""The facts of an order or a goal: what is wanted, in what state, how many, where, and in what order."""

from itertools import combinations, filterfalse, pairwise

from nesta_core.facts import Fact
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.discourse_markers import FIRST, LAST, NEXT
from nesta_plugins.common.english.verb_classes import (
    ARRIVING,
    ENSURING,
    INSPECTING,
    MOVING,
    PERCEIVING,
    PLACING,
    RESULTS,
    TAKING,
)
from nesta_plugins.common.english.vocabulary import ANAPHORS, COMPASS, word_set
from nesta_plugins.extractors.meaning import STATES, is_light, is_negated, is_thing, members, superlatives
from nesta_plugins.extractors.mood import ordered_acts, place_in_sequence
from nesta_plugins.extractors.sentence import Sentence

_OPERATIONS = {"sum": "add", "product": "multiply", "quotient": "divide"}
_IN_PLACE = TAKING | PERCEIVING | INSPECTING | RESULTS.keys() | word_set("eat drink use touch kill buy meet")
"""After these verbs, a place says where the thing is and not where it goes."""
_INTRANSITIVE = ARRIVING | word_set("wait stop stay sit stand rest relax hurry look listen try")


def _share_objects(acts: list[Node]) -> None:
    """In `unlock and open the door`, the first verb has the object of the second."""
    for act, following in reversed(list(pairwise(acts))):
        if act.is_frame and act.lemma not in _INTRANSITIVE and all(role == "ARG0" for role, _ in act.links()):
            for thing in filter(is_thing, following.all("ARG1")):
                act.add("ARG1", thing)


class Orders:
    """Reads the orders of one sentence."""

    def __init__(self, sentence: Sentence) -> None:
        self._sentence = sentence
        self._role = sentence.roles
        self._seen: set[Node] = set()
        self._steps: list[list[str]] = []
        self._sequence: str | None = None
        self.facts: list[Fact] = []
        self.things: list[Node] = []
        """Those that the orders speak of."""

    def read(self, order: Node) -> None:
        """Record an act that is ordered, or a clause that orders one."""
        # `Do not forget to` gives an order, and `Forget to` gives none.
        if order in self._seen or is_negated(order) != (order.lemma == "forget"):
            return
        if order.all("polarity") or (order.all("condition") and self._sentence.wording.is_conditional):
            return
        self._seen.add(order)
        if marker := place_in_sequence(order):
            self._begin_step(marker)
        if order.concept in ("and", "contrast-01"):
            parts = members(order)
            _share_objects(parts)
        else:
            parts = ordered_acts(order, within_order=True)
        for part in parts:
            self.read(part)
        if order.lemma == "be-located-at":
            self._wanted_state_of_affairs(order)
        elif order.lemma in ENSURING and not parts and (states := self._clauses_under(order)):
            for state in states:
                self._wanted_state_of_affairs(state)
        elif order.is_frame and not parts and self._sentence.is_players(order):
            self._act_in_time(order)

    def sequence(self) -> list[Fact]:
        """The order of the steps, and for other sentences' sake the place of them all."""
        pairs = [(x, y) for early, late in combinations(self._steps, 2) for x in early for y in late]
        facts = [Fact("before", pair) for n, pair in enumerate(pairs) if pair[::-1] not in pairs[: n + 1]]
        if self._sequence:
            facts += [Fact(self._sequence, (thing,)) for step in self._steps for thing in step]
        return facts

    def _begin_step(self, marker: str) -> None:
        if any(self._steps):
            self._steps.insert(0 if marker == FIRST else len(self._steps), [])
        elif marker in (FIRST, NEXT, LAST):
            self._sequence = marker

    def _act_in_time(self, act: Node) -> None:
        """`Add the sage before the mint` orders two acts, in two steps."""
        times = act.all("time") + [time for thing in self._role(act, "ARG1") for time in thing.all("time")]
        for time in times:
            if time.lemma in ("after", "once"):
                self._other_act(act, time)
                self._begin_step("")
        self._act(act, self._themes(act))
        uses_tool = act.lemma == "use"
        for purpose in self._role(act, "purpose") + (self._role(act, "ARG2") if uses_tool else []):
            for tool in act.all("ARG1") if uses_tool else []:
                purpose.add("instrument", tool)
            if not is_thing(purpose):
                self.read(purpose)
        for time in times:
            if time.lemma == "before":
                self._begin_step("")
                self._other_act(act, time)

    def _other_act(self, act: Node, time: Node) -> None:
        for other in self._role(time, "op1"):
            if is_thing(other):
                self._act(act, [other])
            else:
                self.read(other)

    def _themes(self, act: Node) -> list[Node]:
        """What the act is done to: its object, or else the thing after its preposition."""
        themes = [theme for theme in self._role(act, "ARG1") if theme.lemma != "you"]
        if any(is_light(act, theme) for theme in themes):
            return [way for node in [act, *themes] for way in self._role(node, "direction")]
        places = self._role(act, "ARG4", "ARG2", "destination", "direction", "accompanier")
        if act.lemma in INSPECTING | ARRIVING:
            places += self._role(act, "location")
        return themes or places[:1]

    def _act(self, act: Node, themes: list[Node]) -> None:
        numbers = self._operands(act)
        if len(numbers) > 1:
            operation = next((_OPERATIONS[t.lemma] for t in themes if t.lemma in _OPERATIONS), act.lemma)
            self._record(f"told_{operation}", *numbers)
            return
        for theme in themes:
            if theme.lemma in COMPASS or theme.is_number:
                self._record(f"told_{act.lemma}", theme.lemma)
            elif name := self._wanted(theme):
                self._record(f"told_{act.lemma}", name)
                if act.lemma in RESULTS:
                    self._record("wanted_state", name, RESULTS[act.lemma])
                for predicate, other in self._others(act, theme, themes):
                    if other_name := self._name(other):
                        self._record(f"told_{act.lemma}", name, other_name)
                        self._record(predicate, name, other_name)

    def _operands(self, act: Node) -> list[str]:
        arguments = [node for role, node in act.links() if role not in ("time", "purpose", "ord")]
        numbers = [node.concept for part in arguments for node in part.reachable() if node.is_number]
        return self._sentence.wording.in_spoken_order(numbers)

    def _others(self, act: Node, theme: Node, themes: list[Node]) -> list[tuple[str, Node]]:
        """The act's second things, each with the predicate that says its part. A source has none."""

        def of(*roles: str) -> list[Node]:
            return [node for node in self._role(act, *roles) if node not in themes]

        lemma = act.lemma
        goals, sources = of("ARG2", "ARG3", "ARG4", "beneficiary"), of("source")
        if lemma in TAKING:
            sources += [goal for goal in goals if self._sentence.namer.preposition(goal) != "to"]
        goals = [goal for goal in goals if goal not in sources]
        places = of("destination") + (goals if lemma in MOVING else [])
        scenes = of("location") + (self._role(theme, "location") if lemma not in MOVING - PLACING else [])
        found = [("", source) for source in sources] + [("wanted_with", tool) for tool in of("instrument")]
        found += [("wanted_with", goal) for goal in goals if lemma not in MOVING]
        for relation, holder in self._role.holders(places or scenes):
            if relation != "be_located_at":
                found.append(("wanted_with", holder))
            elif places or lemma not in _IN_PLACE:
                found.append(("wanted_at", holder))
        return found

    def _clauses_under(self, node: Node) -> list[Node]:
        """In `make sure that it is open`, the clause may hang on `sure`."""
        parts = self._role(node, "ARG1", "ARG2")
        nested = [
            inner for part in parts if part.lemma in ENSURING for inner in self._role(part, "ARG1", "ARG2")
        ]
        return list(filterfalse(is_thing, nested)) or list(filterfalse(is_thing, parts))

    def _wanted_state_of_affairs(self, state: Node) -> None:
        """`Make sure that the door is open` names no act, only its result."""
        for theme in [] if is_negated(state) else self._role(state, "ARG1", "domain"):
            if name := self._wanted(theme):
                places = self._role.holders(self._role(state, "ARG2", "location"))
                for relation, holder in places:
                    predicate = "wanted_at" if relation == "be_located_at" else "wanted_with"
                    self._record(predicate, name, self._name(holder))
                if not places:
                    result = STATES.get(state.lemma) or RESULTS.get(state.lemma, state.lemma)
                    self._record("wanted_state", name, result)

    def _wanted(self, thing: Node) -> str:
        """Record what the thing's own phrase asks for, and return its name if it has one."""
        name = self._name(thing)
        if not name:
            return ""
        self._record("wanted", name)
        for state in self._sentence.namer.specification(thing)[1]:
            self._record("wanted_state", name, state)
        for count in thing.constants("quant"):
            self._record("wanted_count", name, count)
        for adjective, degree in superlatives(thing):
            self._record(f"wanted_{self._sentence.wording.degree(adjective, degree)}", name)
        if not self._steps:
            self._steps.append([])
        next((step for step in self._steps if not step), self._steps[-1]).append(name)
        return name

    def _name(self, thing: Node) -> str:
        if thing.lemma in ("thing", "one") and superlatives(thing):
            return "anything"
        if not (self._sentence.is_object(thing) or thing.lemma in ANAPHORS) or is_negated(thing):
            return ""
        self.things.append(thing)
        return self._sentence.namer.specification(thing)[0]

    def _record(self, predicate: str, *names: str) -> None:
        self.facts += self._sentence.fact(predicate, *names)
