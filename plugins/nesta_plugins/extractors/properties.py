"""What a sentence says that a thing is like: its attributes, kind, measures, and how it compares."""

from itertools import product

from nesta_core.facts import Fact
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.verb_classes import MEASURING
from nesta_plugins.common.english.vocabulary import word_set
from nesta_plugins.extractors.meaning import DIMENSIONS, NOTHING, STATES, is_named, owner
from nesta_plugins.extractors.sentence import Sentence

_OF_THE_SITUATION = word_set("dark late early quiet possible impossible obvious true time good nice okay")
"""Said of `it`, they describe no thing: `It is dark`."""


def attribute(sentence: Sentence, thing: Node, value: str) -> list[Fact]:
    """`attribute(key, red)` and `red(key)`. A state such as `opened` has only its own predicate."""
    thing = owner(thing)
    if value in STATES:
        return sentence.about(STATES[value], thing)
    if not is_named(thing) and (thing.lemma not in ("it", "they") or value in _OF_THE_SITUATION):
        return []
    return sentence.about(value, thing) + sentence.about("attribute", thing, values=(value,))


def predication(sentence: Sentence, node: Node, thing: Node) -> list[Fact]:
    """The facts of `The key is red`, `The otter is a mammal` and `This is a hot mug`."""
    namer = sentence.namer
    if node.lemma in NOTHING:
        return []
    if node.lemma in STATES or not namer.has_article(node):
        return attribute(sentence, thing, node.lemma) if is_named(thing) or namer.is_written(node) else []
    if is_named(thing):
        return sentence.about(node.lemma, thing) + sentence.about("kind", thing, values=(node.lemma,))
    if thing.lemma not in ("it", "that", "this"):
        return []
    name, states = namer.specification(node)
    facts = [fact for state in states for fact in sentence.fact(state, name)]
    return facts + [Fact("attribute", (name, state)) for state in states if state not in STATES]


def measures(sentence: Sentence, node: Node) -> list[Fact]:
    """`weigh(drum, 12)` and `unit(drum, pound)`, or none if the node gives no measure."""
    role = sentence.roles
    for dimension in role(node, "domain"):
        # `The price of the rope is 3 coins`
        if dimension.lemma in DIMENSIONS and (node.is_number or node.constants("quant")):
            return _measure(sentence, DIMENSIONS[dimension.lemma], role(dimension, "poss", "ARG1"), node)
    for dimension in role(node, "ARG1"):
        # `The rope has a price of 3 coins`
        amounts = [amount for amount in role(dimension, "poss", "quant") if _is_amount(amount)]
        if dimension.lemma in DIMENSIONS and amounts:
            return _measure(sentence, DIMENSIONS[dimension.lemma], role(node, "ARG0"), amounts[0])
    parts = role(node, "ARG1", "ARG2", "ARG3", "mod", "quant", "extent")
    things = role(node, "ARG0", "ARG1", "domain")
    for amount in parts:
        if _is_amount(amount) and (node.lemma in MEASURING or amount.concept.endswith("-quantity")):
            name = amount.concept.removesuffix("-quantity") if node.lemma == "be-located-at" else node.lemma
            return _measure(sentence, name, [thing for thing in things if thing is not amount], amount)
    return []


def _measure(sentence: Sentence, predicate: str, things: list[Node], amount: Node) -> list[Fact]:
    facts = []
    for thing in things:
        if amount.concept == "have-quant-91":
            for degree, other in product(amount.all("ARG3"), sentence.roles(amount, "ARG4")):
                facts += sentence.about(f"{predicate}_{degree.lemma}", thing, other)
        elif amount.is_number:
            facts += sentence.about(predicate, thing, values=(amount.concept,))
        else:
            unit = sentence.wording.unit((amount.all("unit") or [amount])[0])
            facts += sentence.about(predicate, thing, values=(amount.constants("quant")[0],))
            facts += sentence.about("unit", thing, values=(unit,))
    return facts


def comparisons(sentence: Sentence, node: Node) -> list[Fact]:
    """The facts of `have-degree-91`: `heavier(drum, pearl)`, `heaviest(drum)`."""
    facts = []
    others = sentence.roles(node, "ARG4")
    for adjective, degree in zip(node.all("ARG2"), node.all("ARG3"), strict=False):
        predicate = sentence.wording.degree(adjective, degree.lemma)
        for thing in sentence.roles(node, "ARG1"):
            if degree.lemma not in ("more", "less", "most", "least", "equal"):
                facts += attribute(sentence, thing, sentence.wording.adjective(adjective) or adjective.lemma)
            elif not others:
                facts += sentence.about(predicate, thing)
            for other in filter(sentence.is_object, others):
                facts += sentence.about(predicate, thing, other)
    return facts


def _is_amount(node: Node) -> bool:
    return bool(node.constants("quant")) or node.is_number or node.concept == "have-quant-91"
