"""Quoted and reported speech: who says what."""

from nesta_core.facts import Fact
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.discourse_markers import MARKERS
from nesta_plugins.common.english.verb_classes import SAYING
from nesta_plugins.common.english.vocabulary import COMPASS, NUMERAL
from nesta_plugins.extractors.meaning import PLAYER, is_imperative, is_thing, members
from nesta_plugins.extractors.wording import Wording

_WITH_VALUE = ("attribute", "unit", "kind")


def contents(node: Node) -> list[Node]:
    """What is said, if the node is an act of saying."""
    said = node.all("ARG1", "ARG2")
    if node.lemma in ("want", "need"):
        # `The king wants you to kneel` passes on an order.
        is_another = any(wisher.lemma not in PLAYER | {"i"} for wisher in node.all("ARG0"))
        return [act for act in said if is_another and any(who.lemma == "you" for who in act.all("ARG0"))]
    if node.lemma not in SAYING or is_imperative(node):
        return []
    return [part for part in said if any(not is_thing(m) or m.has("location") for m in members(part))]


def resolve_speakers(root: Node, wording: Wording) -> None:
    """Put the speaker in the place of `I`, and in reported speech of `he` and `she`."""
    is_quoted = '"' in wording.words or "'" in wording.words
    if wording.sets_off_speech and root.is_frame and root.has("ARG0") and not is_imperative(root):
        # Any verb beside a quotation is one of saying: `The witch cackles, "..."`
        root.concept = "say-01"
    pronouns = ("i",) if is_quoted else ("he", "she")
    for node in list(root.reachable()):
        for speaker in node.all("ARG0")[:1]:
            for content in contents(node):
                for pronoun in [part for part in content.reachable() if part.concept in pronouns]:
                    content.replace(pronoun, speaker)


def as_said(facts: list[Fact], speakers: list[str]) -> list[Fact]:
    """The facts marked as said. An order keeps only its `told_` facts."""
    kept = [f for f in facts if f.predicate not in MARKERS and not f.predicate.startswith("wanted")]
    things = [
        thing
        for predicate, args, _ in kept
        for thing in (args[:1] if predicate in _WITH_VALUE else args)
        if thing not in COMPASS and not NUMERAL.fullmatch(thing)
    ]
    return [Fact(f"said_{predicate}", args) for predicate, args, _ in kept] + [
        Fact("speak_of", (speaker, thing)) for speaker in speakers for thing in things if thing != speaker
    ]
