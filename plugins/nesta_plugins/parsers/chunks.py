"""Finding the names in a tagged sentence, so that the parser can be shown one plain noun in their place.

spaCy loses its way in names such as `book rack` and `used plastic cup`, and above all in lists of them.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from nesta_plugins.common.english.dependencies import Word
from nesta_plugins.common.english.lexicon import ADVERB_ROLES, TIMES
from nesta_plugins.common.english.units import unit_of
from nesta_plugins.common.english.verb_classes import RESULTS
from nesta_plugins.common.english.vocabulary import (
    BESIDE,
    COMPASS,
    FUNCTION_WORDS,
    INDEFINITE,
    NUMBERS,
    NUMERAL,
    ON_OR_IN,
    PREPOSITIONS,
    SEQUENCE_WORDS,
)
from nesta_plugins.parsers.verbs import FINITE

CLAIMED = "claimed"
"""The relation of a word that is known to be a verb, until the sentence is parsed."""
_ADVERBS = {*ADVERB_ROLES, "right", "close", "far"}
_STATES = {*RESULTS.values(), "open", "shut"} - {"cut"}
_NEVER_IN_NAMES = ("VBZ", "VBD", "RB", "PRP", "IN", "W", "CC", "MD", "TO", "DT")


class Chunk(NamedTuple):
    """A name or a list of names, without its first article, or a verb or preposition that may be misread."""

    start: int
    stop: int
    heads: list[Word]
    """The verb, or each name's noun with the rest of that name under it."""
    plain: str = ""
    """The word that stands in for a verb or a preposition."""

    def stand_in(self, noun: str) -> str:
        return noun + "s" * (self.heads[0].tag == "NNS" and len(self.heads) == 1)

    def restore(self, stand_in: Word) -> None:
        """Take the stand-in's place. What followed it belongs to the last name."""
        first, *others = self.heads
        self.heads[-1].children += [
            child for child in stand_in.children if child.position > stand_in.position
        ]
        before = [child for child in stand_in.children if child.position < stand_in.position]
        stand_in.position, stand_in.form, stand_in.lemma, stand_in.tag = (
            first.position,
            first.form,
            first.lemma,
            first.tag,
        )
        stand_in.children = before + first.children + [_as("conj", other) for other in others]


def name_chunks(words: list[Word], is_order: bool) -> Iterator[Chunk]:
    at = 0
    while at < len(words):
        article = words[at].form.lower()
        stop = _end_of_name(words, at + 1) if _opens_name(words, at, is_order) else at + 1
        if stop > at + 1:
            names = [(at + 1, stop)]
            # In `a key on a box and a hat`, the hat need not go with the box.
            if _opens_item(article) and not (at and words[at - 1].lemma in ON_OR_IN | BESIDE):
                names += _rest_of_list(words, stop, is_subject=at == 0)
            elif at and words[at - 1].lemma in PREPOSITIONS:
                names += _bare_list(words, stop)
            stop = names[-1][1]
            if _ends_in_verb(words, names) or _precedes_subject(words, at, stop):
                verb = words[stop - 1]
                names[-1] = (names[-1][0], stop - 1)
                verb.tag = "VBZ" if verb.tag == "NNS" else "VBP"
                yield Chunk(at + 1, stop - 1, _nouns(words, names))
                yield Chunk(stop - 1, stop, [verb], "sits" if verb.tag == "VBZ" else "sit")
            else:
                yield Chunk(at + 1, stop, _nouns(words, names))
        at = stop


def _opens_name(words: list[Word], at: int, is_order: bool) -> bool:
    """Whether a name starts after this word. Orders and labels drop the article: `in safe`, `at desk 1`."""
    form = words[at].form.lower()
    following = words[at + 1 : _end_of_name(words, at + 1)]
    if form in INDEFINITE or form == "the":
        is_degree = form == "a" and [word.tag for word in following] in (["JJ", "JJ"], ["JJ", "VBN"])
        return not (is_degree and following[0].form == "little")
    if not following or not following[0].form[0].isalpha():
        return False
    if form in NUMBERS or NUMERAL.fullmatch(form):
        is_measure = unit_of(following[0].form) and all(word.form != "of" for word in following)
        return not is_measure and (is_order or (form not in NUMBERS and words[at - 1].is_verb))
    is_labelled = len(following) > 1 and following[-1].form.isdecimal()
    is_verb = following[0].tag in ("VB", "VBG") and form in ("to", "by", "without", "for")
    return form in PREPOSITIONS and (is_labelled or (is_order and not is_verb))


def _opens_item(form: str) -> bool:
    return form in INDEFINITE or form in NUMBERS or bool(NUMERAL.fullmatch(form))


def _ends_in_verb(words: list[Word], names: list[tuple[int, int]]) -> bool:
    """Whether a subject's last word is the verb that the sentence lacks: `A duck floats in the tub.`"""
    start, stop = names[-1]
    rest = words[stop:]
    if len(rest) < 2 or rest[-1].form != "." or rest[0].tag == "," or any(word.is_verb for word in rest):
        return False
    agrees = (words[stop - 1].tag == "NNS") == (len(names) == 1)
    return names[0][0] == 1 and stop - start > 1 and words[stop - 2].form != "of" and agrees


def _precedes_subject(words: list[Word], article: int, stop: int) -> bool:
    """Whether an opening place ends in the verb that the sentence lacks: `On the desk lie two pens.`"""
    opens = article == 1 and words[0].lemma in ON_OR_IN | BESIDE
    rest = words[stop:]
    subject_follows = bool(rest) and _opens_item(rest[0].form)
    return opens and stop > 3 and subject_follows and not any(word.tag in FINITE for word in rest)


def _rest_of_list(words: list[Word], at: int, is_subject: bool) -> list[tuple[int, int]]:
    names: list[tuple[int, int]] = []
    while True:
        article = at
        for separator in (",", "and"):
            article += article < len(words) and words[article].form == separator
        if article == at or article == len(words) or not _opens_item(words[article].form):
            return names
        stop = _end_of_name(words, article + 1)
        starts_clause = stop < len(words) and words[stop].tag in FINITE and not is_subject
        if stop == article + 1 or starts_clause:
            return names
        names.append((article + 1, stop))
        at = stop


def _bare_list(words: list[Word], at: int) -> list[tuple[int, int]]:
    """The names that share an article and end a sentence: `It leads to the hall, study and side yard.`"""
    rest = words[at:-1]
    forms = [word.form for word in rest]
    is_bare = FUNCTION_WORDS.intersection(forms) - {"outside"} == {"and"} and forms[0] in (",", "and")
    # After a verb in -s, a bare word cannot be a second verb.
    if not is_bare or words[-1].form != "." or not any(word.tag == "VBZ" for word in words[:at]):
        return []
    if any(word.tag in ("VBZ", "VBD", "RB") and word.form != "outside" for word in rest):
        return []
    breaks = [at + n for n, form in enumerate(forms) if form in (",", "and")] + [len(words) - 1]
    return [(start + 1, stop) for start, stop in pairwise(breaks) if stop > start + 1]


def _end_of_name(words: list[Word], start: int) -> int:
    """Where the name that starts here stops, taking in `of` and a name, as in `block of cheese`."""
    stop = start
    while stop < len(words) and _continues(words, stop, first=stop == start):
        stop += 1
    following = words[stop].lemma if stop < len(words) else ""
    while stop > start + 1 and _trails(words[stop - 1], following):
        stop, following = stop - 1, ""
    if stop == start or words[stop - 1].lemma in TIMES:
        return start
    if (
        following == "of"
        and words[start - 1].form != "of"
        and not any(NUMERAL.fullmatch(word.form) for word in words[stop + 1 : stop + 2])
        and (end := _end_of_name(words, stop + 1)) > stop + 1
    ):
        return end
    return stop


def _continues(words: list[Word], at: int, first: bool) -> bool:
    word, form = words[at], words[at].form.lower()
    if word.relation == CLAIMED:
        return False
    if form == "can":
        # `a can opener` and `the trash can is`, but not `the cat can see`
        return first or at + 1 == len(words) or words[at + 1].tag not in ("VB", "RB")
    if form == "outside":
        return first and words[at - 1].lemma == "the" and words[min(at + 1, len(words) - 1)].form != "of"
    if form in SEQUENCE_WORDS and not first:
        return False
    if form in FUNCTION_WORDS or form in COMPASS or form in NUMBERS or not form[0].isalnum():
        return False
    if first:
        # An article needs a noun, so in `the well.` that is no adverb.
        is_last = words[at - 1].lemma in ("the", *INDEFINITE) and not any(
            w.form.isalnum() for w in words[at + 1 : at + 2]
        )
        is_adverb = word.tag.startswith(("RB", "PRP")) and not (is_last or form.endswith("y"))
        return not is_adverb and word.tag not in ("JJS", "JJR")
    if word.tag in ("VB", "VBP"):
        return words[at - 1].tag != "NNS"
    # An adjective needs a noun too: `an opened oven`.
    lacks_noun = words[at - 1].tag in ("JJ", "VBN", "VBD") and form not in _ADVERBS and form[-2:] != "ly"
    return (lacks_noun and word.tag == "RB") or not word.tag.startswith(_NEVER_IN_NAMES)


def _trails(word: Word, following: str) -> bool:
    """Whether a run's last word starts a phrase after the noun: `a cat sleeping on`, `a jar full of`."""
    participle = word.tag in ("VBG", "VBN") or (word.form.endswith("ing") and following in COMPASS)
    is_result = word.form in _STATES and following in (".", "!", ",", "and")
    return (
        participle
        or is_result
        or word.lemma == "nearby"
        or (word.tag == "JJ" and following in ("of", "by", "to"))
    )


def _nouns(words: list[Word], names: list[tuple[int, int]]) -> list[Word]:
    nouns = [_noun(words[start:stop]) for start, stop in names]
    for (_, stop), (start, _), noun in zip(names, names[1:], nouns[1:], strict=False):
        relations = {",": "punct", "and": "cc", **dict.fromkeys(INDEFINITE, "det")}
        noun.children += [_as(relations.get(word.form, "nummod"), word) for word in words[stop:start]]
    return nouns


def _noun(name: list[Word]) -> Word:
    of = next((at for at, word in enumerate(name) if word.form == "of"), len(name))
    *modifiers, noun = name[:of]
    if modifiers and noun.form.isdecimal():
        modifiers[-1], noun = noun, modifiers[-1]
    if not noun.is_noun:
        noun.lemma, noun.tag = noun.form.lower(), "NN"
    noun.children = [_as(_relation_to_noun(word), word) for word in modifiers]
    if of < len(name):
        name[of].children = [_as("pobj", _noun(name[of + 1 :]))]
        noun.children.append(_as("prep", name[of]))
    return noun


def _relation_to_noun(word: Word) -> str:
    return "nummod" if NUMERAL.fullmatch(word.form) else "compound" if word.is_noun else "amod"


def _as(relation: str, word: Word) -> Word:
    word.relation = relation
    return word
