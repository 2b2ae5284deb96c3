"""AMR's conventions that are simplest to apply to a finished graph."""

from nesta_plugins.common.english import derivations
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.vocabulary import word_set

_LIGHT_VERBS = word_set("make-01 take-01 give-01 have-03 do-02 pay-01")
_CLASSIFIERS = word_set("kind sort type")
_QUANTITY_NOUNS = word_set("lot number couple dozen hundred thousand million plenty deal")
_PARTS = word_set("one some any each many most several")
_BODY_PARTS = word_set("hand foot head eye face arm leg hair heart finger lip nose cheek neck shoulder mouth")


def follow_conventions(root: Node) -> Node:
    top = Node("", [("", root)])
    for node in list(root.reachable()):
        _light_verb(top, node)
        _noun_before_of(top, node)
        _possession(node)
        _derived_noun(node)
        _obligation(node)
        _part_of_group(node)
        _graded_adjective(node)
    return top.links()[0][1]


def _light_verb(top: Node, verb: Node) -> None:
    """`make an effort` is the effort."""
    events = [noun for noun in verb.all("ARG1") if noun.concept in derivations.EVENTS.values()]
    if verb.concept in _LIGHT_VERBS and events and not events[0].has("ARG0"):
        events[0].edges += [edge for edge in verb.edges if edge[1] is not events[0]]
        top.replace(verb, events[0])


def _noun_before_of(top: Node, noun: Node) -> None:
    """In `a kind of tree` and `a lot of trees`, the tree is the head."""
    heads = [head for head in noun.all("poss") if head.concept not in derivations.PRONOUNS]
    if heads and noun.concept in _CLASSIFIERS | _QUANTITY_NOUNS:
        top.replace(noun, heads[0])
        outer = [edge for edge in noun.edges if edge[0] in ("domain", "location", "polarity")]
        noun.edges = [edge for edge in noun.edges if edge not in outer and edge[1] is not heads[0]]
        heads[0].edges += [("mod" if noun.concept in _CLASSIFIERS else "quant", noun), *outer]


def _possession(node: Node) -> None:
    if node.concept in _BODY_PARTS:
        node.edges = [("part-of" if role == "poss" else role, target) for role, target in node.edges]


def _derived_noun(node: Node) -> None:
    """A `painter` is a person who paints, and a `friend` a person who is one to someone."""
    if node.concept not in derivations.DERIVED:
        return
    head, role, frame = derivations.DERIVED[node.concept]
    inner = Node(frame)
    if frame.endswith("-role-91"):
        inner.add("ARG2", Node(node.concept))
    for owner in node.all("poss"):
        node.edges.remove(("poss", owner))
        is_agent = head == "thing" and owner.concept in derivations.PRONOUNS
        inner.add("ARG0" if is_agent else "ARG2" if role == "ARG1" else "ARG1", owner)
    node.concept = head
    node.add(f"{role}-of", inner)


def _obligation(node: Node) -> None:
    if node.concept == "obligate-01":
        for act in node.all("ARG2"):
            node.add("ARG1", next(iter(act.all("ARG0")), None))


def _part_of_group(node: Node) -> None:
    """`one of them` is a thing that they include."""
    groups = node.all("poss")
    if groups and (node.concept in _PARTS or node.is_number):
        node.edges.remove(("poss", groups[0]))
        node.add("quant", node.concept if node.is_number else Node(node.concept))
        node.concept = "thing" if groups[0].concept in derivations.PRONOUNS else groups[0].concept
        node.add("ARG1-of", Node("include-91").add("ARG2", groups[0]))


def _graded_adjective(node: Node) -> None:
    if node.concept == "have-degree-91":
        for adjective in node.all("ARG2"):
            adjective.add("ARG1", next(iter(node.all("ARG1")), None) if adjective.is_frame else None)
