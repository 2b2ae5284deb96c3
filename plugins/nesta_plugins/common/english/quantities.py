"""Rules for numbers, measures and degrees."""

import json

from nesta_plugins.common.english import lexicon
from nesta_plugins.common.english.amr import Node
from nesta_plugins.common.english.dependencies import Word
from nesta_plugins.common.english.modifiers import Converter, complement
from nesta_plugins.common.english.units import FULL_NAMES, QUANTITY_OF_UNIT, unit_of
from nesta_plugins.common.english.vocabulary import NUMBERS, NUMERAL

_DEGREES = {"more": "more", "most": "most", "less": "less", "least": "least", "too": "too", "as": "equal"}
_DEGREE_OF_TAG = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}


def is_number(word: Word) -> bool:
    is_pronoun = word.lemma == "one" and (word.tag != "CD" or word.relation in ("nsubj", "attr", "poss"))
    return bool(NUMERAL.fullmatch(word.form)) or (word.lemma in NUMBERS and not is_pronoun)


def number(word: Word) -> str:
    """The value of a numeral, or of a number in words such as `two hundred`."""
    if NUMERAL.fullmatch(word.form) and not word.has(*lexicon.MULTIPLIERS):
        return word.form
    total = 0
    parts = [word, *word.all("compound", "nummod", "quantmod")]
    for part in sorted(parts, key=lambda part: part.position):
        digits = part.form.replace(",", "")
        if part.lemma in lexicon.MULTIPLIERS:
            total = max(total, 1) * lexicon.MULTIPLIERS[part.lemma]
        elif digits.isdecimal():
            total += int(digits)
        else:
            total += NUMBERS.get(part.lemma, 0)
    return str(total) if total or word.lemma == "zero" else json.dumps(word.form)


def measured(word: Word, node: Node) -> Node:
    """`12 pounds` as a quantity, and `12 pounds of tin` as tin in that quantity."""
    unit = unit_of(word.form)
    if not unit or not (node.constants("quant") or (node.has("quant") and unit in lexicon.TIMES)):
        return node
    substances = node.all("poss")[:1]
    edges = [(role, target) for role, target in node.edges if target not in substances]
    quantity = Node(QUANTITY_OF_UNIT[unit], [*edges, ("unit", Node(FULL_NAMES.get(unit, unit)))])
    if not substances:
        return quantity
    places = [edge for edge in quantity.edges if edge[0] == "location"]
    quantity.edges = [edge for edge in quantity.edges if edge not in places]
    substances[0].edges += [("quant", quantity), *places]
    return substances[0]


def graded(converter: Converter, word: Word, adjective: Node) -> Node:
    """A comparative or a superlative as `have-degree-91`. The words that it uses leave the tree."""
    marker = next((child for child in word.all("advmod") if child.form.lower() in _DEGREES), None)
    degree = _DEGREES[marker.form.lower()] if marker else _DEGREE_OF_TAG.get(word.tag)
    link = next((child for child in word.all("prep") if child.lemma in ("than", "as")), None)
    compares = link or word.form.lower() not in lexicon.NOT_COMPARATIVES
    if not (degree and compares and word.tag.startswith(("JJ", "RB"))) or word.form.lower() in _DEGREES:
        return adjective
    standard = complement(link) if link else None
    word.children = [child for child in word.children if child not in (marker, link)]
    node = Node("have-degree-91").add("ARG2", adjective).add("ARG3", Node(degree))
    return node.add("ARG4", converter.convert(standard) if standard else None)
