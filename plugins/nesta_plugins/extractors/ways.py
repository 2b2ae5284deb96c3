"""The ways out that a sentence offers, and where they lead."""

from nesta_core.facts import Fact
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.verb_classes import ARRIVING, PERCEIVING, RESTING
from nesta_plugins.common.english.vocabulary import COMPASS
from nesta_plugins.extractors.meaning import is_negated, is_thing
from nesta_plugins.extractors.mood import is_order
from nesta_plugins.extractors.sentence import Sentence
from nesta_plugins.extractors.speech import contents


def ways_out(sentence: Sentence, root: Node) -> list[Fact]:
    """Any point of the compass is a way out, unless it is denied, asked, ordered, said or a bearing."""
    nodes = list(root.reachable())
    unasserted = [node for node in nodes if _doubts(node) or _orders(sentence, node)]
    unasserted += [content for node in nodes for content in contents(node)]
    excluded = {below for node in unasserted for below in node.reachable()}
    excluded |= {way for node in nodes for way in node.all("mod", "source")}
    excluded |= {
        way for node in nodes if node.concept == "relative-position" for way in node.all("direction")
    }
    return [Fact("direction", (way.lemma,)) for way in nodes if way.lemma in COMPASS and way not in excluded]


def is_suggested_way(sentence: Sentence, node: Node) -> bool:
    """`Try going north` and `You should go north` offer an exit, where `Go north` gives an order."""
    below = list(node.reachable())
    is_hedged = node.lemma == "recommend" or any(
        part.lemma in ARRIVING and sentence.wording.is_gerund(part) for part in below
    )
    return is_hedged and any(part.lemma in COMPASS for part in below)


def destinations(sentence: Sentence, node: Node) -> list[Fact]:
    """`lead(north, hall)`, from `To the north you see the hall` and `The hall is to the north`."""
    role = sentence.roles
    if is_thing(node) and not node.is_frame:
        things = [node]
    elif node.lemma in PERCEIVING | RESTING or node.lemma == "be-located-at":
        things = role(node, "ARG1") or role(node, "ARG0")
    else:
        return []
    facts = []
    for thing in [] if is_negated(node) else filter(sentence.is_object, things):
        ways = role(node, "direction", "ARG2", "location") + role(thing, "direction")
        if thing.lemma not in ("exit", "way") and thing.lemma not in COMPASS:
            name = sentence.namer.name(thing)
            facts += [Fact("lead", (way.lemma, name)) for way in ways if way.lemma in COMPASS]
    return facts


def _orders(sentence: Sentence, node: Node) -> bool:
    return is_order(node) and not is_suggested_way(sentence, node)


def _doubts(node: Node) -> bool:
    # `Why not go north?` is a suggestion.
    why = any(cause.concept == "cause-01" for cause in node.all("ARG1-of"))
    is_asked = any(part.concept == "request-confirmation-91" for part in node.all("ARG1-of"))
    return (node.has("polarity") and not why) or node.concept in ("block-01", "bar-01") or is_asked
