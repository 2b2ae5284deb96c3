"""Questions about an AMR graph whose answers do not depend on its parser's style."""

from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.vocabulary import (
    ANAPHORS,
    BESIDE,
    COMPASS,
    DETERMINERS,
    ON_OR_IN,
    PREPOSITIONS,
    word_set,
)

STATES = {
    **dict.fromkeys(["open", "opened", "ajar"], "opened"),
    **dict.fromkeys(["close", "closed", "shut"], "closed"),
    **dict.fromkeys(["lock", "locked"], "locked"),
    **dict.fromkeys(["unlock", "unlocked"], "unlocked"),
    "empty": "empty",
}
"""Words for how a thing is at present. They are facts about it and no part of its name."""
DIMENSIONS = {
    **{noun: noun for noun in word_set("temperature volume speed size colour color shape material")},
    **dict.fromkeys(["weight", "mass"], "weigh"),
    **dict.fromkeys(["price", "cost"], "cost"),
    "value": "worth",
    "length": "long",
    "height": "tall",
    "age": "old",
}
"""The predicate for each noun of measure, so that `has a price of` and `costs` come out alike."""
PLAYER = word_set("you we")
NOTHING = word_set("nothing anything thing")
_UNNAMED = (NOTHING | ANAPHORS | PREPOSITIONS - {"outside"}) - {"he", "she"} | word_set("""
    i this that something someone somebody everything everyone anyone anybody nobody none one all stuff here
    there or amr-unknown time moment no-one
""")
_SURROUNDINGS = word_set("room corner place here there nearby left right middle distance")
_LIGHT_OBJECTS = word_set("""
    look glance peek gander breath step seat moment break rest nap time note stock care turn walk trip stair
    sip bite damage hit chance thought
""")
_EXTREMES = word_set("most least more less")
_SHORT_OF = word_set("almost near nearly half part partly partial partially")
_FORMERLY = word_set("before once ago earlier yesterday")
_SIDES = ON_OR_IN | word_set("top bottom middle part")


class Roles:
    """Looks up a node's roles, whichever way their edges are written, with coordination spread out."""

    def __init__(self, root: Node) -> None:
        self._inverted: dict[Node, list[tuple[str, Node]]] = {}
        for node in root.reachable():
            for role, target in node.links():
                if role.endswith("-of"):
                    self._inverted.setdefault(target, []).append((role.removesuffix("-of"), node))

    def __call__(self, node: Node, *roles: str) -> list[Node]:
        inverted = [source for role, source in self._inverted.get(node, ()) if role in roles]
        return [member for target in node.all(*roles) + inverted for member in members(target)]

    def holders(self, places: list[Node]) -> list[tuple[str, Node]]:
        """The predicate and the thing that each place comes to. The player's surroundings come to none."""
        found = []
        for place in places:
            inner = self(place, "op1", "part-of", "poss")
            if place.concept == "relative-position":
                found += [(f"{way.lemma}_of", holder) for way in place.all("direction") for holder in inner]
            elif place.lemma in BESIDE and inner:
                found += [(place.lemma, holder) for holder in inner]
            else:
                found += [
                    ("be_located_at", holder) for holder in (place.lemma in _SIDES and inner) or [place]
                ]
        return [pair for pair in found if pair[1].lemma not in COMPASS and not is_surroundings(pair[1])]


def members(node: Node) -> list[Node]:
    """The conjuncts of `and` and `but`, or else the node itself."""
    found, seen, waiting = [], set(), [node]
    while waiting:
        part = waiting.pop()
        if part.concept not in ("and", "contrast-01"):
            found.append(part)
        elif part not in seen:
            seen.add(part)
            waiting += [
                to for role, to in reversed(part.links()) if role[:2] == "op" or role in ("ARG1", "ARG2")
            ]
    return found


def subordinate_clauses(node: Node) -> list[Node]:
    """The clauses that say when or what for."""
    clauses = [clause for time in node.all("time") for clause in time.all("op1") or [time]]
    return [clause for clause in clauses + node.all("purpose") if not is_thing(clause)]


def superlatives(thing: Node) -> list[tuple[Node, str]]:
    """The adjective and degree in `the heaviest stone` and `the stone with the smallest weight`."""
    found: list[tuple[Node, str]] = []
    for holder in [thing, *thing.all("mod", "poss-of")]:
        for graded in holder.all("ARG1-of"):
            if graded.concept == "have-degree-91" and not graded.has("ARG4"):
                degrees = [degree.lemma for degree in graded.all("ARG3") if degree.lemma in _EXTREMES]
                found += zip(graded.all("ARG2"), degrees, strict=False)
    return found


def owner(thing: Node) -> Node:
    """The tank in `the temperature of the tank`, or else the thing itself."""
    return next(iter(thing.all("poss")), thing) if thing.lemma in DIMENSIONS else thing


def is_light(verb: Node, theme: Node) -> bool:
    """Whether the two name one act, and no thing: `take a look`, `make a note`."""
    return verb.lemma in ("take", "make", "have") and theme.lemma in _LIGHT_OBJECTS


def is_surroundings(place: Node) -> bool:
    """Whether the place is just wherever the player is. `the sewing room` is a place of its own."""
    qualifiers = [node for node in place.all("mod", "ARG0-of", "ARG1-of") if node.lemma not in DETERMINERS]
    return place.lemma in _SURROUNDINGS and not (
        place.lemma in ("room", "place") and (qualifiers or place.constants("mod"))
    )


def is_negated(node: Node) -> bool:
    return ("polarity", "-") in node.edges


def is_imperative(node: Node) -> bool:
    return ("mode", "imperative") in node.edges


def is_supposed(node: Node) -> bool:
    """Whether the node is asked, or holds only on a condition."""
    return bool(node.all("condition", "polarity")) or ("mode", "interrogative") in node.edges


def is_past(node: Node) -> bool:
    return any(
        time.lemma in _FORMERLY and all(op.concept == "now" for op in time.all("op1"))
        for time in node.all("time")
    )


def is_partial(node: Node) -> bool:
    """Whether an event or a state falls short: `almost empty`."""
    degrees = node.all("mod", "degree", "manner") if node.is_frame else []
    return not is_thing(node) and any(degree.lemma in _SHORT_OF for degree in degrees)


def is_on_player(holder: Node) -> bool:
    owners = {owner.lemma for owner in holder.all("poss", "part-of")}
    is_players = holder.lemma in ("hand", "pocket") and bool(owners & PLAYER)
    return is_players or holder.lemma in PLAYER or (holder.lemma == "inventory" and owners <= PLAYER)


def exceptions(node: Node) -> list[Node]:
    """The things in `nothing but a key` and `empty except for a key`."""
    clauses = [clause for clause in node.all("ARG2-of") if clause.concept == "except-01"]
    return [thing for clause in clauses for group in clause.all("ARG1") for thing in members(group)]


def is_thing(node: Node) -> bool:
    return not (node.is_frame and node.all("ARG0", "ARG1")) and not node.has("domain")


def is_named(node: Node) -> bool:
    """Whether the node is a thing with a name of its own."""
    return is_thing(node) and node.lemma not in _UNNAMED and not is_negated(node) and not node.is_number
