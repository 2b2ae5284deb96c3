"""Finding the verbs that a tagger trained on news takes for nouns or adjectives, by their place."""

import re
from collections.abc import Iterator

from nesta_plugins.common.english.dependencies import Word
from nesta_plugins.common.english.morphology import singular
from nesta_plugins.common.english.verb_classes import ARRIVING, ENSURING, INSPECTING, SAYING
from nesta_plugins.common.english.vocabulary import (
    COMPASS,
    DETERMINERS,
    FUNCTION_WORDS,
    NUMBERS,
    NUMERAL,
    SEQUENCE_WORDS,
    word_set,
)

FINITE = ("VBZ", "VBD", "VBP", "MD")
_OBJECT_OPENERS = (DETERMINERS - {"that"}) | word_set("it them")
_ADVERB_OR_PARTICIPLE = re.compile(r"(?<![pf])ly$|[aeiouy].*ing$")
"""`multiply` and `bring` are neither."""
_PARTICLES = word_set("up down off out")
_AFTER_INTRANSITIVE = COMPASS | word_set("at on to for into with")
_ADVERBS = SEQUENCE_WORDS | word_set("please now also just but and so ,")
_BEFORE_INFINITIVE = word_set(
    "is be need have you try want supposed ought sure remember attempt forget effort"
)


def orders(words: list[Word]) -> Iterator[int]:
    """The indexes of imperatives and infinitives."""
    forms = [word.form.lower() for word in words]
    found = False
    for at, word in enumerate(words[:-1]):
        if not _may_be_verb(word) or _ADVERB_OR_PARTICIPLE.search(forms[at]) or _ends_in_s(forms[at]):
            continue
        before = ["", "", *forms[:at]][-2:]
        is_infinitive = before[1] == "must" or (before[1] == "to" and before[0] in _BEFORE_INFINITIVE)
        opens = all(form in _ADVERBS for form in forms[:at]) or before[1] in (",", "then", "please")
        continues = found and before[1] in ("and", "then", ",")
        is_participle = forms[at].endswith("ed") and word.tag in ("VBD", "VBN")
        has_subject = not found and before[1] == "then" and forms[0] in ("you", "i", "he", "she", "they")
        if not (is_participle or has_subject) and (
            is_infinitive or ((opens or continues) and _takes_object(words, at) and _is_base_form(word))
        ):
            found = True
            yield at


def reporting_verbs(words: list[Word]) -> Iterator[int]:
    """The index of `whispers` beside a quotation."""
    if any(word.form == '"' for word in words):
        for at, word in enumerate(words[1:], 1):
            opens_speech = [following.form for following in words[at + 1 : at + 3]] == [",", '"']
            is_alone = not any(other.tag in FINITE for other in words[:at])
            is_saying = _ends_in_s(word.form) and (
                singular(word.form) in SAYING or (opens_speech and is_alone)
            )
            if is_saying and words[at - 1].form.lower() not in DETERMINERS:
                yield at


def present_verbs(words: list[Word]) -> Iterator[tuple[int, str]]:
    """The index and tag of the verb in `You heat the pan` and `The key bears a rose`."""
    if any(word.tag in FINITE for word in words):
        return
    for at, word in enumerate(words[1:-1], 1):
        following = words[at + 1].form.lower()
        if _may_be_verb(word) and (following in _OBJECT_OPENERS | _PARTICLES or _is_number(following)):
            if words[at - 1].form.lower() == "you":
                yield at, "VBP"
                return
            if _ends_in_s(word.form) and words[at - 1].form.lower() not in FUNCTION_WORDS:
                yield at, "VBZ"
                return


def _may_be_verb(word: Word) -> bool:
    form = word.form.lower()
    is_closed_class = form in FUNCTION_WORDS or form in SEQUENCE_WORDS or form in COMPASS
    return (
        (word.tag.startswith(("NN", "JJ", "VB")) or form.endswith("ply"))
        and form[0].isalpha()
        and not is_closed_class
    )


def _is_base_form(word: Word) -> bool:
    return not word.is_verb or word.lemma == word.form.lower()


def _takes_object(words: list[Word], at: int) -> bool:
    following, *rest = (word.form.lower() for word in words[at + 1 :])
    verb = words[at].form.lower()
    if following in _OBJECT_OPENERS or (verb in ENSURING and following in ("that", "sure")):
        return True
    if verb in INSPECTING | ARRIVING | {"start", "begin"} and following in _AFTER_INTRANSITIVE:
        return True
    # `Shelf 1 is empty` starts with its subject.
    has_own_verb = any(word.tag in FINITE for word in words[at + 1 : at + 4])
    has_more = bool(rest) and rest[0][0].isalnum()
    return (following in _PARTICLES or _is_number(following)) and has_more and not has_own_verb


def _is_number(form: str) -> bool:
    return form in NUMBERS or bool(NUMERAL.fullmatch(form))


def _ends_in_s(form: str) -> bool:
    return form.endswith("s") and not form.endswith(("ss", "us"))
