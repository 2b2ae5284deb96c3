"""Corrections to where spaCy attaches a verb's prepositional phrases."""

from itertools import pairwise

from nesta_plugins.common.english.dependencies import Word
from nesta_plugins.common.english.verb_classes import INSPECTING, MOVING, PLACING, RESULTS
from nesta_plugins.common.english.vocabulary import BEARINGS, NUMERAL, ON_OR_IN

_INTO = ON_OR_IN | {"into", "onto"}


def correct_orders(top: Word, words: list[Word], verbs: list[Word]) -> None:
    """Of the verbs that give orders, the first heads the sentence, and a later one joins the one before."""
    before = {word: previous.lemma for previous, word in pairwise(words)}
    for earlier, verb in pairwise([None, *verbs]):
        root = top.children[0]
        if verb is None or before.get(verb) not in (",", "and", "then", "first", "next", "finally"):
            continue
        subjects = verb.all("nsubj", "csubj")
        if earlier:
            top.move(verb, earlier)
            verb.relation = "conj" if verb in earlier.children else verb.relation
        elif verb is not root and root.first("mark"):
            top.move(verb, top)
            top.move(root, verb)
            root.relation, verb.relation = "advcl", "ROOT"
        for subject in subjects:
            subject.relation = "dep"


def correct_attachments(top: Word, words: list[Word]) -> None:
    """Correct a tree, whose words are also given in order."""
    for noun, bearing in pairwise(words):
        if bearing.lemma in BEARINGS and noun.is_noun:
            top.move(bearing, noun)
    for verb, following in pairwise(words):
        _particle(top, verb, following)
        _number_as_object(verb, following)
    for word in words:
        _stray_roles(word)
    for verb in (word for word in words if word.is_verb):
        if verb.lemma in INSPECTING and (link := verb.first("prep")) and (seen := link.first("pobj")):
            _means(top, verb, verb.first("dobj") or seen)
        elif thing := verb.first("dobj"):
            _destination(top, verb, thing)
            _means(top, verb, thing)
        _coordinated_objects(top, verb)
        if verb.lemma == "be":
            _predicate(top, verb)


def _particle(top: Word, verb: Word, particle: Word) -> None:
    """In `turn on the lamp`, the lamp is the object and no place."""
    thing = particle.first("pobj")
    if thing and verb.is_verb and f"{verb.lemma}-{particle.lemma}" in RESULTS:
        for word, relation in ((particle, "prt"), (thing, "dobj")):
            top.move(word, verb)
            word.relation = relation


def _number_as_object(verb: Word, number: Word) -> None:
    if verb.is_verb and NUMERAL.fullmatch(number.form) and number in verb.children:
        number.relation = "attr" if verb.lemma == "be" else "dobj"


def _stray_roles(word: Word) -> None:
    """A conjunction is no subject, and `to` before a noun starts no infinitive."""
    for child in word.children:
        if child.tag == "IN" and child.relation in ("nsubj", "nsubjpass"):
            child.relation = "mark"
    for at, noun in enumerate(word.children):
        if noun.is_noun and (link := noun.first("aux")) and link.lemma == "to":
            noun.children.remove(link)
            link.relation, link.tag, link.children, noun.relation = "prep", "IN", [noun], "pobj"
            word.children[at] = link


def _coordinated_objects(top: Word, verb: Word) -> None:
    """A noun is coordinated with the object, and never with the verb."""
    for conjunct in verb.all("conj"):
        if conjunct.is_noun and not conjunct.first("nsubj") and (thing := verb.first("dobj")):
            top.move(conjunct, thing)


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
    for clause in thing.all("acl", "relcl") + verb.all("xcomp"):
        if clause.form == "using" or (verb.lemma == "use" and clause.has("to")):
            top.move(clause, verb)
            clause.relation = "advcl"


def _predicate(top: Word, verb: Word) -> None:
    """`than` belongs to the adjective, and `for you to win` is what the goal is."""
    adjective = verb.first("acomp")
    for clause in [] if adjective or verb.first("attr") else verb.all("advcl"):
        if clause.has("to") and clause.position > verb.position:
            clause.relation = "xcomp"
    for phrase in verb.all("prep"):
        if adjective and phrase.lemma == "than":
            top.move(phrase, adjective)
