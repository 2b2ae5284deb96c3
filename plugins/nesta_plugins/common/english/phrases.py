"""Rules for phrases that no verb heads: nouns, pronouns, adjectives and adverbs."""

import json
import re

from nesta_plugins.common.english import lexicon
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.dependencies import Word
from nesta_plugins.common.english.derivations import PLACES
from nesta_plugins.common.english.modifiers import Converter, modify
from nesta_plugins.common.english.quantities import graded, is_number, measured, number
from nesta_plugins.common.english.vocabulary import COMPASS, NUMBERS

_SILENT_DETERMINERS = ("a", "an", "the", "no", "neither")
_PLURAL_DETERMINERS = {"these": "this", "those": "that"}


def phrase(converter: Converter, word: Word, subject: Node | None) -> Node:
    node = graded(converter, word, _concept(converter, word))
    if node.concept == "have-degree-91" and word.has("the") and (group := _compared_set(word)):
        group.children = [child for child in group.children if child.relation != "nummod"]
        return converter.convert(group).add("ARG1-of", node)
    # The parser may take the adjective in `they are closed` for a passive verb, or find a small clause.
    if named := word.first("nsubj", "nsubjpass"):
        subject = converter.convert(named)
    if subject is not None:
        predicate(node, subject)
    for child in word.children:
        if (
            child.lemma == "one"
            and child.relation == "nummod"
            and word.lemma in lexicon.DAY_PERIODS | {"day"}
        ):
            node.add("mod", Node("one"))
        elif child.relation == "nummod" or (child.lemma in NUMBERS and "-" in child.lemma):
            # A number after the noun is a label, as in `shelf 1`.
            node.add("quant" if child.position < word.position else "mod", number(child))
        elif not node.is_number:
            _attach(converter, node, child, subject)
    modify(converter, node, word, subject)
    if word.lemma in lexicon.DAY_PERIODS and not node.has("ARG1-of"):
        return Node("date-entity", [*node.edges, ("dayperiod", Node(word.lemma))])
    return measured(word, node)


def predicate(node: Node, subject: Node) -> None:
    """Say a noun or an adjective of a subject."""
    role = "ARG0" if node.concept in lexicon.FELT else "ARG1" if node.is_frame else "domain"
    node.add(role, subject)


def _compared_set(superlative: Word) -> Word | None:
    """The boxes in `the largest of the boxes`, where that is no predicate."""
    links = [link for link in superlative.all("prep") if link.lemma == "of"]
    return links[0].first("pobj") if links and superlative.relation not in ("attr", "acomp") else None


def _concept(converter: Converter, word: Word) -> Node:
    form, lemma = word.form.lower(), word.lemma
    if word.tag.startswith("PRP") and form in lexicon.PERSONS:
        return converter.person(lexicon.PERSONS[form])
    if is_number(word) and not word.all("det"):
        return Node(number(word))
    if word.tag in ("WP", "WDT"):
        return Node("amr-unknown" if converter.question else "thing")
    if lemma == "one" and word.has("no"):
        word.children = [child for child in word.children if child.lemma != "no"]
        return Node("no-one")
    if word.form in PLACES:
        name = json.dumps(word.form)
        return Node(PLACES[word.form], [("wiki", name), ("name", Node("name", [("op1", name)]))])
    if word.tag == "UH" and lemma not in ("yes", "no", "please"):
        return Node(lemma).add("mode", "expressive")
    if word.tag.startswith(("JJ", "RB")):
        return _adjective(word)
    return Node(lexicon.NOUNS.get(lemma) or _PLURAL_DETERMINERS.get(lemma, lemma))


def _adjective(word: Word) -> Node:
    lemma = word.lemma
    if word.tag == "RB" and lemma not in ("only", "early"):
        lemma = re.sub(r"(?<=...)ly$", "", re.sub(r"ily$", "y", re.sub(r"(?<=[bp])ly$", "le", lemma)))
    if lemma[:2] in ("un", "im") and lemma[2:] in lexicon.ADJECTIVES and lemma not in lexicon.ADJECTIVES:
        return Node(lexicon.ADJECTIVES[lemma[2:]]).add("polarity", "-")
    return Node(lexicon.ADJECTIVES.get(lemma, lemma))


def _attach(converter: Converter, node: Node, child: Word, subject: Node | None) -> None:
    relation = child.relation
    if relation in ("det", "predet") and child.lemma not in _SILENT_DETERMINERS:
        role = "quant" if child.lemma in lexicon.QUANTIFIERS else "degree" if child.lemma == "such" else "mod"
        node.add(role, converter.convert(child))
    elif relation == "poss":
        node.add("ARG0" if node.is_frame else "poss", converter.convert(child))
    elif relation in ("amod", "compound", "nmod", "appos"):
        _attribute(converter, node, child)
    elif relation in ("relcl", "acl"):
        _relative(converter, node, child)
    elif relation in ("xcomp", "ccomp"):
        node.add(_complement_role(node), converter.convert(child, None if child.first("nsubj") else subject))


def _complement_role(node: Node) -> str:
    """In `too young to know`, the clause is the consequence of the degree."""
    return "ARG6" if node.concept == "have-degree-91" else "ARG2" if node.has("ARG1") else "ARG1"


def _attribute(converter: Converter, node: Node, word: Word) -> None:
    if word.lemma in lexicon.ORDINALS and word.tag == "JJ":
        node.add("ord", Node("ordinal-entity").add("value", str(lexicon.ORDINALS[word.lemma])))
        return
    meaning = converter.convert(word)
    if word.lemma in lexicon.QUANTIFIERS:
        node.add("quant", meaning)
    elif word.lemma in COMPASS and word.relation == "appos":
        node.add("direction", meaning)
    elif meaning.is_frame and not word.is_noun:
        node.add("ARG0-of" if word.tag == "VBG" or meaning.concept in lexicon.FELT else "ARG1-of", meaning)
    else:
        node.add("mod", meaning)


def _relative(converter: Converter, node: Node, word: Word) -> None:
    """Hang a relative clause on its noun, by inverting the role that the noun has in it."""
    gaps = [child for child in word.children if child.tag in ("WDT", "WP") or child.lemma == "that"]
    word.children = [child for child in word.children if child not in gaps]
    stand_in = Node("thing")
    # In `a book to read`, the noun is the object.
    lacks_object = word.has("to") and not word.first("dobj", "auxpass", "ccomp", "xcomp", "attr", "acomp")
    meaning = converter.convert(word, None if lacks_object else stand_in)
    if word.tag == "VBD" and word.relation == "relcl" and converter.present:
        meaning.add("time", Node("before"))
    for frame in meaning.reachable():
        for role, target in frame.links():
            if target is stand_in and frame is meaning:
                frame.edges.remove((role, target))
                meaning.replace(stand_in, node)
                node.add("mod" if role == "domain" else f"{role}-of", meaning)
                return
    meaning.replace(stand_in, node)
    where = any(child.lemma == "where" for child in word.children)
    node.add("location-of" if where else "ARG2-of" if meaning.has("ARG1") else "ARG1-of", meaning)
