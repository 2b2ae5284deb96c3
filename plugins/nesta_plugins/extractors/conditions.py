"""An order with a condition: which thing it chooses, and what that depends on."""

from nesta_core.facts import Fact
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.vocabulary import ANAPHORS
from nesta_plugins.extractors.meaning import PLAYER, STATES, is_negated
from nesta_plugins.extractors.orders import Orders
from nesta_plugins.extractors.sentence import Sentence

_BOUNDS = {"above": "above", "over": "above", "below": "below", "under": "below"}


def conditional_order(sentence: Sentence, order: Node) -> list[Fact]:
    """Nothing is wanted outright. A condition that is no state and no bound of a thing gives no facts."""
    conditions = order.all("condition")
    if len(conditions) != 1 or not (test := _test(sentence, conditions[0])):
        return []
    subjects = sentence.roles(conditions[0], "domain", "ARG0", "ARG1")
    if len(subjects) != 1 or subjects[0].lemma in PLAYER:
        return []
    subject, (predicate, value) = sentence.namer.owner_name(subjects[0]), test
    facts = []
    for name in _chosen(sentence, order):
        chosen = subject if name in ANAPHORS else name
        facts += sentence.fact(predicate, chosen, value)
        if chosen != subject:
            facts += sentence.fact("wanted_depending_on", chosen, subject)
    return facts


def _chosen(sentence: Sentence, order: Node) -> list[str]:
    """Where the order sends a thing, or else the thing itself."""
    outright = Orders(sentence)
    outright.read(Node(order.concept, [edge for edge in order.edges if edge[0] != "condition"]))
    places = [args[1] for predicate, args, _ in outright.facts if predicate == "wanted_at"]
    return places or [args[0] for predicate, args, _ in outright.facts if predicate == "wanted"]


def _test(sentence: Sentence, condition: Node) -> tuple[str, str] | None:
    """The predicate for a condition, and the state or the number that it names."""
    is_denied = is_negated(condition) or "unless" in sentence.wording.words
    for bound in sentence.roles(condition, "ARG2"):
        numbers = [number for amount in bound.all("op1") for number in _numbers(amount)]
        if bound.lemma in _BOUNDS and numbers and not is_denied:
            return f"wanted_if_{_BOUNDS[bound.lemma]}", numbers[0]
    if _numbers(condition):
        return None
    if condition.has("domain") or condition.lemma in STATES:
        state = STATES.get(condition.lemma, condition.lemma)
    elif not (state := sentence.wording.adjective(condition) or ""):
        return None
    return "wanted_unless" if is_denied else "wanted_if", state


def _numbers(amount: Node) -> list[str]:
    return [amount.concept] if amount.is_number else amount.constants("quant")
