"""What a bare name shows of its thing: its kind, attributes, quantity and unit."""

import re
from functools import lru_cache
from typing import NamedTuple

from nesta_core.facts import Fact
from nesta_plugins.common.english.morphology import singular
from nesta_plugins.common.english.units import unit_of
from nesta_plugins.common.english.vocabulary import COMPASS, DETERMINERS, NUMBERS, NUMERAL

_AFTER_NOUN = ("of", "with", "for", "in", "on", "to", "from")
_GLUED_UNIT = re.compile(rf"^({NUMERAL.pattern})([a-z]+)\b")


class NounPhrase(NamedTuple):
    """The parts of a name. Those that it lacks are empty."""

    quantity: str
    unit: str
    modifiers: tuple[str, ...]
    noun: str
    label: str
    """What tells a thing from others of its kind, as in `mug 1` and `box B`."""


@lru_cache(maxsize=1 << 16)
def noun_phrase(name: str) -> NounPhrase:
    words = name.split()
    is_label = len(words) > 1 and (words[-1].isdecimal() or (len(words[-1]) == 1 and words[-1].isupper()))
    label = words.pop() if is_label else ""
    quantity, unit, words = _amount(" ".join(words).lower())
    if len(words) > 1 and words[0] in DETERMINERS:
        del words[0]
    end = next((at for at, word in enumerate(words) if at and word in _AFTER_NOUN), len(words))
    *modifiers, noun = words[:end] or [""]
    return NounPhrase(quantity, unit, tuple(modifiers), singular(noun), label)


@lru_cache(maxsize=1 << 16)
def name_facts(name: str) -> tuple[Fact, ...]:
    """The facts `kind`, `attribute`, `quantity` and `unit` of a name. Numbers and directions have none."""
    quantity, unit, modifiers, noun, label = noun_phrase(name)
    if not noun or NUMERAL.fullmatch(noun) or noun in COMPASS:
        return ()
    values = [("kind", noun), ("quantity", quantity), ("unit", unit)]
    values += [("attribute", word) for word in modifiers]
    if modifiers and (label or quantity):
        # `dining table 1` is a dining table, and a table.
        values.append(("kind", " ".join([*modifiers, noun])))
    return tuple(Fact(predicate, (name, value)) for predicate, value in values if value)


def _amount(phrase: str) -> tuple[str, str, list[str]]:
    """The number and the unit that a phrase starts with, and its other words."""
    glued = _GLUED_UNIT.match(phrase)
    if glued and unit_of(glued[2]):
        phrase = _GLUED_UNIT.sub(r"\1 \2", phrase)
    first, *rest = phrase.split() or [""]
    quantity = first if NUMERAL.fullmatch(first) else str(NUMBERS.get(first, ""))
    if not (quantity and rest):
        return "", "", phrase.split()
    unit = unit_of(rest[0])
    if not unit or len(rest) == 1:
        return quantity, unit or "", rest
    return quantity, unit, rest[2:] if rest[1] == "of" else rest[1:]
