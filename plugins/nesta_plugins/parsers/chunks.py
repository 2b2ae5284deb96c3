"""Finding the names in a tagged sentence, so that the parser can be shown one plain noun in their place.

spaCy loses its way in names such as `book rack` and `used plastic cup`, and above all in lists of them.
"""

from collections.abc import Iterator
from typing import NamedTuple

from nesta_plugins.common.english.dependencies import Word
from nesta_plugins.common.english.lexicon import TIMES
from nesta_plugins.common.english.vocabulary import (
    BESIDE,
    COMPASS,
    FUNCTION_WORDS,
    INDEFINITE,
    NUMBERS,
    ON_OR_IN,
)

_LIST_OPENERS = INDEFINITE.union(NUMBERS)
_FINITE = ("VBZ", "VBD", "VBP", "MD")
_NEVER_IN_NAMES = ("VBZ", "VBD", "RB", "PRP", "IN", "W", "CC", "MD", "TO", "DT")


class Chunk(NamedTuple):
    """A name or a list of names, without its first article, or a verb that was tagged as a noun."""

    start: int
    stop: int
    heads: list[Word]
    """The verb, or each name's noun with the rest of that name under it."""

    def stand_in(self, noun: str) -> str:
        tag = self.heads[0].tag
        return {"VBZ": "sits", "VBP": "sit"}.get(tag, noun + "s" * (tag == "NNS" and len(self.heads) == 1))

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


def chunks(words: list[Word]) -> Iterator[Chunk]:
    at = 0
    while at < len(words):
        article = words[at].form.lower()
        stop = _end_of_name(words, at + 1) if article in INDEFINITE or article == "the" else at + 1
        if stop > at + 1:
            names = [(at + 1, stop)]
            # In `a key on a box and a hat`, the hat need not go with the box.
            if article in INDEFINITE and not (at and words[at - 1].lemma in ON_OR_IN | BESIDE):
                names += _rest_of_list(words, stop, is_subject=at == 0)
            stop = names[-1][1]
            if _ends_in_verb(words, names) or _precedes_subject(words, at, stop):
                verb = words[stop - 1]
                names[-1] = (names[-1][0], stop - 1)
                verb.tag = "VBZ" if verb.tag == "NNS" else "VBP"
                yield Chunk(at + 1, stop - 1, _nouns(words, names))
                yield Chunk(stop - 1, stop, [verb])
            else:
                yield Chunk(at + 1, stop, _nouns(words, names))
        at = stop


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
    subject_follows = bool(rest) and rest[0].form in _LIST_OPENERS
    return opens and stop > 3 and subject_follows and not any(word.tag in _FINITE for word in rest)


def _rest_of_list(words: list[Word], at: int, is_subject: bool) -> list[tuple[int, int]]:
    names: list[tuple[int, int]] = []
    while True:
        article = at
        for separator in (",", "and"):
            article += article < len(words) and words[article].form == separator
        if article == at or article == len(words) or words[article].form not in _LIST_OPENERS:
            return names
        stop = _end_of_name(words, article + 1)
        starts_clause = stop < len(words) and words[stop].tag in _FINITE and not is_subject
        if stop == article + 1 or starts_clause:
            return names
        names.append((article + 1, stop))
        at = stop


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
        and (end := _end_of_name(words, stop + 1)) > stop + 1
    ):
        return end
    return stop


def _continues(words: list[Word], at: int, first: bool) -> bool:
    word, form = words[at], words[at].form.lower()
    if form == "can":
        # `a can opener` and `the trash can is`, but not `the cat can see`
        return first or at + 1 == len(words) or words[at + 1].tag not in ("VB", "RB")
    if form in FUNCTION_WORDS or form in COMPASS or form in NUMBERS or not form[0].isalnum():
        return False
    if first:
        return not word.tag.startswith(("RB", "PRP", "JJS", "JJR")) or form.endswith("y")
    if word.tag in ("VB", "VBP"):
        return words[at - 1].tag != "NNS"
    return not word.tag.startswith(_NEVER_IN_NAMES)


def _trails(word: Word, following: str) -> bool:
    """Whether a run's last word starts a phrase after the noun: `a cat sleeping on`, `a jar full of`."""
    participle = word.tag in ("VBG", "VBN") or (word.form.endswith("ing") and following in COMPASS)
    return participle or word.lemma == "nearby" or (word.tag == "JJ" and following in ("of", "by", "to"))


def _nouns(words: list[Word], names: list[tuple[int, int]]) -> list[Word]:
    nouns = [_noun(words[start:stop]) for start, stop in names]
    for (_, stop), (start, _), noun in zip(names, names[1:], nouns[1:], strict=False):
        relations = {",": "punct", "and": "cc", **dict.fromkeys(NUMBERS, "nummod")}
        noun.children += [_as(relations.get(word.form, "det"), word) for word in words[stop:start]]
    return nouns


def _noun(name: list[Word]) -> Word:
    of = next((at for at, word in enumerate(name) if word.form == "of"), len(name))
    *modifiers, noun = name[:of]
    if not noun.is_noun:
        noun.lemma, noun.tag = noun.form.lower(), "NN"
    noun.children = [_as("compound" if word.is_noun else "amod", word) for word in modifiers]
    if of < len(name):
        name[of].children = [_as("pobj", _noun(name[of + 1 :]))]
        noun.children.append(_as("prep", name[of]))
    return noun


def _as(relation: str, word: Word) -> Word:
    word.relation = relation
    return word
