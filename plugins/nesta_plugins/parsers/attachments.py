"""Corrections to where spaCy attaches a verb's prepositional phrases."""

from itertools import pairwise

from nesta_plugins.common.english.dependencies import Word
from nesta_plugins.common.english.verb_classes import MOVING, PLACING, RESULTS
from nesta_plugins.common.english.vocabulary import BEARINGS, NUMERAL, ON_OR_IN

_INTO = ON_OR_IN | {"into", "onto"}


def correct_attachments(top: Word, words: list[Word]) -> None:
    """Correct a tree, whose words are also given in order."""
    for noun, bearing in pairwise(words):
        if bearing.lemma in BEARINGS and noun.is_noun:
            top.move(bearing, noun)
    for verb, following in pairwise(words):
        if verb.is_verb:
            _particle(top, verb, following)
            _number_as_object(verb, following)
    for verb in words:
        if verb.is_verb and (thing := verb.first("dobj")):
            _destination(top, verb, thing)
            _means(top, verb, thing)
        for conjunct in verb.all("conj") if verb.is_verb else []:
            # A noun is coordinated with the object, and never with the verb.
            if conjunct.is_noun and not conjunct.first("nsubj") and (thing := verb.first("dobj")):
                top.move(conjunct, thing)
        if verb.lemma == "be":
            _standard_of_comparison(top, verb)


def _particle(top: Word, verb: Word, particle: Word) -> None:
    """In `turn on the lamp`, the lamp is the object and no place."""
    thing = particle.first("pobj")
    if thing and f"{verb.lemma}-{particle.lemma}" in RESULTS:
        for word, relation in ((particle, "prt"), (thing, "dobj")):
            top.move(word, verb)
            word.relation = relation


def _number_as_object(verb: Word, number: Word) -> None:
    if NUMERAL.fullmatch(number.form) and number in verb.children:
        number.relation = "attr" if verb.lemma == "be" else "dobj"


def _phrases(word: Word) -> list[Word]:
    """The prepositions under a word and outside any clause below it, in order."""
    found = []
    for child in word.children:
        if not child.is_verb:
            found += [child] * (child.relation in ("prep", "dative")) + _phrases(child)
    return sorted(found, key=lambda preposition: preposition.position)


def _destination(top: Word, verb: Word, thing: Word) -> None:
    """`put` needs a place, so in `put the key in the box` the box does not describe the key."""
    markers = _INTO | {"to"} if verb.lemma in PLACING else {"to", "into", "onto"}
    places = [phrase for phrase in _phrases(verb) if phrase.lemma in markers and phrase.first("pobj")]
    places = [place for place in places if place.position > thing.position]
    if verb.lemma in MOVING and places and not any(place in verb.children for place in places):
        top.move(places[0], verb)


def _means(top: Word, verb: Word, thing: Word) -> None:
    """`with the key` says how, and `with the longest blade` says which."""
    for phrase in _phrases(verb):
        other = phrase.first("pobj")
        if phrase.lemma != "with" or not other or phrase.position < thing.position:
            continue
        if any(word.tag in ("JJS", "RBS") or word.lemma == "same" for word in other.subtree()):
            top.move(phrase, thing)
        elif verb.tag == "VB" and other.has("the") and not other.all("prep"):
            top.move(phrase, verb)
    for clause in thing.all("acl"):
        if clause.form == "using":
            top.move(clause, verb)
            clause.relation = "advcl"


def _standard_of_comparison(top: Word, verb: Word) -> None:
    adjective = verb.first("acomp")
    for phrase in verb.all("prep"):
        if adjective and phrase.lemma == "than":
            top.move(phrase, adjective)
