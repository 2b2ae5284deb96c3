"""Which pronouns of a sentence mean a thing that the sentence itself names."""

from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.dependencies import Word
from nesta_plugins.common.english.lexicon import PERSONS


def bound_pronouns(subject: Word, verb: Word) -> set[str]:
    """The pronouns under a verb that mean its subject: `The boy lost his hat, and he cried`."""
    if not subject.is_noun:
        return set()
    agreeing = ("they",) if subject.tag in ("NNS", "NNPS") else ("he", "she")
    if any(word.form == "its" for word in verb.subtree()) and "he" in agreeing:
        agreeing = ("it",)
    pronouns = [word for word in verb.subtree() if word.tag.startswith("PRP")]
    pronouns.sort(key=lambda word: word.position)
    first = next((word for word in pronouns if PERSONS.get(word.form.lower()) in agreeing), None)
    if first is None or first in subject.subtree():
        return set()
    # A plain object is someone else: `The boy saw him`.
    is_bound = first.relation in ("poss", "nsubj", "nsubjpass") or "sel" in first.form
    return {PERSONS[first.form.lower()]} if is_bound and first.position > subject.position else set()


def resolve_participants(saying: Node, content: Node) -> None:
    """In quoted speech, `I` is the speaker and `you` the one who is spoken to."""
    listeners = [other for other in saying.all("ARG1", "ARG2") if other is not content]
    for pronoun, participants in (("i", saying.all("ARG0")), ("you", listeners)):
        for participant in participants[:1]:
            for node in [node for node in content.reachable() if node.concept == pronoun]:
                content.replace(node, participant)
