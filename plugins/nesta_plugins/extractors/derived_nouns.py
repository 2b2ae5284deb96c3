"""Undoing AMR's analysis of a noun such as `baker`, so that the thing has the name that the text gives it."""

from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.derivations import DERIVED
from nesta_plugins.common.english.morphology import singular
from nesta_plugins.extractors.wording import Wording


def restore_nouns(root: Node, wording: Wording) -> None:
    for node in [node for node in root.reachable() if node.concept in ("person", "thing")]:
        for role, frame in node.links():
            if role in ("ARG0-of", "ARG1-of") and (noun := _noun(frame, wording)):
                node.concept = noun
                node.edges.remove((role, frame))
                node.edges += [("poss", owner) for owner in frame.all("ARG0", "ARG1")]
                break


def _noun(frame: Node, wording: Wording) -> str | None:
    if frame.concept.endswith("-role-91"):
        return next((office.lemma for office in frame.all("ARG2")), None)
    stem = frame.lemma.removesuffix("e")
    agents = [stem + doubled + ending for doubled in ("", stem[-1:]) for ending in ("er", "or")]
    for noun in map(singular, (word.removesuffix("'s") for word in wording.words)):
        if noun in agents or (noun in DERIVED and DERIVED[noun][2] == frame.concept):
            return noun
    return None
