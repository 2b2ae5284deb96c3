"""What a sentence says that a thing is like: its attributes, kind, measures, and how it compares."""

from nesta_core.facts import Fact
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.verb_classes import MEASURING
from nesta_plugins.common.english.vocabulary import word_set
from nesta_plugins.extractors.meaning import STATES, is_named
from nesta_plugins.extractors.sentence import Sentence

_OF_THE_SITUATION = word_set("dark late early quiet possible impossible obvious true time good nice okay")
"""Said of `it`, they describe no thing: `It is dark`."""


def attribute(sentence: Sentence, thing: Node, value: str) -> list[Fact]:
    """`attribute(key, red)` and `red(key)`. A state such as `opened` has only its own predicate."""
    if value in STATES:
        return sentence.about(STATES[value], thing)
    if not is_named(thing) and (thing.lemma not in ("it", "they") or value in _OF_THE_SITUATION):
        return []
    return sentence.about(value, thing) + sentence.about("attribute", thing, values=(value,))


def predication(sentence: Sentence, node: Node, thing: Node) -> list[Fact]:
    """The facts of `The key is red`, `The otter is a mammal` and `This is a hot mug`."""
    namer = sentence.namer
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
    amounts = sentence.roles(node, "ARG1", "ARG2", "ARG3", "mod", "quant", "extent")
    amounts = [amount for amount in amounts if _is_amount(amount, node)]
    things = [thing for thing in sentence.roles(node, "ARG0", "ARG1", "domain") if thing not in amounts]
    facts = []
    for amount, thing in ((amount, thing) for amount in amounts[:1] for thing in things[:1]):
        if amount.concept == "have-quant-91":
            for degree in amount.all("ARG3"):
                for other in sentence.roles(amount, "ARG4"):
                    facts += sentence.about(f"{node.lemma}_{degree.lemma}", thing, other)
        elif amount.is_number:
            facts += sentence.about(node.lemma, thing, values=(amount.concept,))
        else:
            unit = sentence.wording.unit((amount.all("unit") or [amount])[0])
            facts += sentence.about(node.lemma, thing, values=(amount.constants("quant")[0],))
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


def _is_amount(node: Node, head: Node) -> bool:
    is_counted = bool(node.constants("quant"))
    if head.lemma in MEASURING:
        return is_counted or node.is_number or node.concept == "have-quant-91"
    return is_counted and node.concept.endswith("-quantity")
