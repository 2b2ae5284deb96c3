"""Corrections to spaCy's trees, where English leaves no doubt. `top` is a word above the root."""

from itertools import pairwise

from nesta_plugins.common.english.dependencies import Word
from nesta_plugins.common.english.modifiers import is_place
from nesta_plugins.common.english.vocabulary import COMPASS, INDEFINITE, ON_OR_IN
from nesta_plugins.parsers.attachments import correct_attachments

_DENIALS = {(",", "not"), ("and", "not"), ("but", "not"), ("rather", "than")}
_COMPOUND_PREPOSITIONS = {
    ("because", "of"): "because",
    ("next", "to"): "next-to",
    ("in", "front", "of"): "in-front-of",
    ("except", "for"): "except",
    ("apart", "from"): "except",
    ("aside", "from"): "except",
}


def correct_tree(top: Word, words: list[Word]) -> None:
    """Correct a tree, whose words are also given in order."""
    for noun, participle, way in zip(words, words[1:], words[2:], strict=False):
        if way.lemma in COMPASS and participle.form.endswith("ing") and noun.is_noun:
            _reduced_relative(top, noun, participle, way)
    for word, following in pairwise(words):
        if (word.lemma, following.lemma) == ("close", "by"):
            word.lemma, word.tag, word.relation = "nearby", "RB", "advmod"
    for word in words:
        # `unguarded` is no form of a verb.
        if word.tag == "VBN" and word.form.startswith("un") and word.relation in ("acomp", "amod"):
            word.lemma, word.tag = word.form, "JJ"
        for auxiliary in word.all("aux", "auxpass"):
            word.children += auxiliary.children
            auxiliary.children = []
    _compound_prepositions(top, words)
    _contents(top, words)
    _denied_places(top, words)
    _denied_things(top, words)
    _fronted_place(top)
    _fronted_participle(top)
    _fronted_pronoun(top, words)
    _parallel_places(top, words)
    correct_attachments(top, words)
    for word in words:
        word.children.sort(key=lambda child: child.position)


def correct_imperative(verb: Word) -> None:
    """The noun phrase straight after an imperative is its object."""
    following = [child for child in verb.children if child.position > verb.position]
    if following and following[0].is_noun and not verb.first("dobj"):
        following[0].relation = "dobj"


def _reduced_relative(top: Word, noun: Word, participle: Word, way: Word) -> None:
    """`a gate facing north` is no kind of north."""
    if not _merge(top, [noun, participle, way], noun):
        return
    noun.children.append(participle)
    participle.relation, participle.tag, participle.children = "acl", "VBG", [way]
    way.relation, way.tag, way.children = "advmod", "RB", []


def _compound_prepositions(top: Word, words: list[Word]) -> None:
    """`in front of` is one preposition, and names no front."""
    lemmas = tuple(word.lemma for word in words)
    for parts, lemma in _COMPOUND_PREPOSITIONS.items():
        for at, first in enumerate(words):
            run = words[at : at + len(parts)]
            if lemmas[at : at + len(parts)] == parts and _merge(top, run, first):
                first.form, first.lemma, first.tag = " ".join(word.form for word in run), lemma, "IN"
                first.relation = "ROOT" if first.relation == "ROOT" else "prep"


def _contents(top: Word, words: list[Word]) -> None:
    """In `a bowl with an apple in it`, both phrases describe the noun before them."""
    for at, (noun, link) in enumerate(pairwise(words), 1):
        if noun.is_noun and link.lemma == "with" and (content := link.first("pobj")):
            place = next((word for word in words[at:] if word.lemma in ON_OR_IN), None)
            if place and (place.has("it", "they") or not place.children):
                top.move(link, noun)
                top.move(place, content)


def _fronted_place(top: Word) -> None:
    """In `In the box you find a key`, the verb heads the sentence and does not describe the box."""
    root = top.first("ROOT")
    place = root.first("pobj") if root else None
    while place and (of := place.first("prep")) and not place.first("relcl"):
        place = of.first("pobj")
    verb = place.first("relcl") if place else None
    if root and place and verb:
        place.children.remove(verb)
        verb.children.append(root)
        root.relation, verb.relation, top.children = "prep", "ROOT", [verb]


def _fronted_participle(top: Word) -> None:
    """In `Hanging on the wall is a mirror`, the mirror hangs."""
    root = top.first("ROOT")
    participle, noun = (root.first("csubj"), root.first("attr")) if root else (None, None)
    if root and participle and noun and any(map(is_place, participle.children)) and participle.position == 1:
        participle.children += [root, *(child for child in root.children if child is not participle)]
        root.children, top.children = [], [participle]
        root.relation, participle.relation, noun.relation = "aux", "ROOT", "nsubj"


def _fronted_pronoun(top: Word, words: list[Word]) -> None:
    """In `On it are two cups`, `it` is not the subject."""
    if len(words) > 1 and words[0].lemma in ("on", "in") and not words[0].children and words[1].lemma == "it":
        top.move(words[1], words[0])
        words[1].relation = "pobj"


def _denied_places(top: Word, words: list[Word]) -> None:
    """In `on the plate, not in the bowl`, only the second place is denied."""
    for before, negation, place in zip(words, words[1:], words[2:], strict=False):
        if (before.lemma, negation.lemma) in _DENIALS and place.lemma in ON_OR_IN:
            top.move(negation, place)
            negation.relation = "neg"


def _denied_things(top: Word, words: list[Word]) -> None:
    """In `a coin, not a key` and `a coin rather than a key`, only the key is denied."""
    for before, negation, article in zip(words, words[1:], words[2:], strict=False):
        noun = next((word for word in words if article in word.all("det")), None)
        if noun and (before.lemma, negation.lemma) in _DENIALS:
            top.move(negation, noun)
            negation.relation = "neg"


def _parallel_places(top: Word, words: list[Word]) -> None:
    """In `a key on a box and a hat on a hook`, the hat goes with the key, and each has its own place."""
    placed = [
        (noun, preposition)
        for noun, preposition in pairwise(words)
        if noun.is_noun and noun.has(*INDEFINITE) and preposition.lemma in ON_OR_IN
    ]
    for (first, first_place), (second, second_place) in pairwise(placed):
        if second.relation in ("conj", "appos"):
            for word, head in ((first_place, first), (second, first), (second_place, second)):
                top.move(word, head)


def _merge(top: Word, run: list[Word], kept: Word) -> bool:
    """Put one word of a run in the place of all of them, with their dependents, if the tree allows it."""
    head, highest = next((head, child) for head in top.subtree() for child in head.children if child in run)
    dependents = [child for word in run for child in word.children if child not in run]
    # A head that lies between two words of the run cannot be moved under either.
    if any(inner in run for dependent in dependents for inner in dependent.subtree()):
        return False
    for word in list(top.subtree()):
        word.children = [child for child in word.children if child not in run]
    head.children.append(kept)
    kept.relation, kept.children = highest.relation, dependents
    return True
