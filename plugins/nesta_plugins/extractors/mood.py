"""Recognising an order in any of its wordings, and its place in a sequence."""

from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.discourse_markers import FIRST, LAST, NEXT
from nesta_plugins.common.english.vocabulary import GOAL_NOUNS, SEQUENCE_WORDS, word_set
from nesta_plugins.extractors.meaning import PLAYER, is_imperative, is_thing, members

_OBLIGING = word_set("obligate recommend")
_IMPERSONAL = word_set("suppose require expect ask tell instruct order mean")
"""With no agent they give an order: `You are supposed to`."""
_WELCOME = word_set("good great fantastic nice wonderful helpful idea")
_WISHING = word_set("need want like")
_UNDERTAKING = word_set("try attempt remember begin start continue proceed manage help go sure forget")
"""Within an order they add nothing to the act: `Try to open the door`."""
_MARKERS = {
    **dict.fromkeys(SEQUENCE_WORDS, NEXT),
    **dict.fromkeys(["first", "firstly", "1"], FIRST),
    **dict.fromkeys(["last", "lastly", "final", "finally", "-1"], LAST),
}


def is_order(node: Node) -> bool:
    return is_imperative(node) or bool(ordered_acts(node, within_order=False)) or _is_goal_itself(node)


def ordered_acts(node: Node, within_order: bool) -> list[Node]:
    """The acts that a clause such as `You must ...` or `Your goal is to ...` asks for."""
    if _is_goal(node):
        acts = [act for role, act in node.links() if _is_act(act) and role not in ("ARG1-of", "time")]
        return [act for act in acts if act.lemma != "do"]
    if node.lemma in _WELCOME:
        # `It would be great if you could open the door`
        abilities = [part for part in node.reachable() if part.lemma == "possible" and part is not node]
        is_request = any(part.has("condition") for part in node.reachable())
        return [act for ability in abilities if is_request for act in ability.all("ARG1") if _is_act(act)]
    acts = [act for act in node.all("ARG1", "ARG2") if _is_act(act)]
    agents = {agent.lemma for agent in node.all("ARG0")}
    doers = {doer.lemma for group in acts for act in members(group) for doer in act.all("ARG0")}
    wishes = node.lemma in _WISHING and (agents == {"i"} or (node.lemma == "need" and agents <= PLAYER))
    if within_order and node.lemma in ("make", "find"):
        means = [noun for noun in node.all("ARG1") if noun.lemma in ("effort", "attempt", "way")]
        return [
            act
            for noun in means
            for _, act in noun.links() + node.links()
            if _is_act(act) and act is not noun
        ]
    # `The dishes need to be washed`
    is_needed = node.lemma == "need" and not doers and bool(node.all("ARG0"))
    if is_needed or node.lemma in _OBLIGING or (within_order and node.lemma in _UNDERTAKING and doers):
        return acts
    return acts if doers == {"you"} and (wishes or (node.lemma in _IMPERSONAL and not agents)) else []


def place_in_sequence(node: Node) -> str | None:
    """The marker for `first`, `then`, `after that` or `finally` on a clause."""
    words = node.constants("li")
    for adverb in node.all("time", "mod", "ord", "manner", "ARG1-of"):
        follows_that = adverb.lemma == "after" and all(
            op.lemma in ("that", "this") for op in adverb.all("op1")
        )
        words += ["next"] if follows_that else adverb.constants("value") or [adverb.lemma]
    return next((_MARKERS.get(word, NEXT) for word in words if word in _MARKERS or word.isdecimal()), None)


def _is_goal(node: Node) -> bool:
    """Whether the node is the player's goal, or `all you have to do`."""
    owners = {owner.lemma for owner in node.all("poss", "ARG0")}
    is_to_do = node.has("domain") and any(part.lemma == "do" for part in node.reachable())
    if node.concept == "have-purpose-91":
        return all(owner.lemma in PLAYER for owner in node.all("ARG1"))
    return (node.lemma in GOAL_NOUNS and owners <= PLAYER | {"game", "quest"}) or is_to_do


def _is_goal_itself(node: Node) -> bool:
    """A parser may make the act the root: `(open-01 :domain (goal))`."""
    return node.is_frame and any(map(_is_goal, node.all("domain")))


def _is_act(node: Node) -> bool:
    return any(part.is_frame and not is_thing(part) for part in members(node))
