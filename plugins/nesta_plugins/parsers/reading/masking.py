"""Putting plain nouns in place of known names, so that a parser sees each shape of sentence once.

Names and numbers first become numbered slots. What follows from there is the same whatever filled them.
"""

import re
from typing import NamedTuple

from nesta_plugins.common.english.vocabulary import (
    AUXILIARIES,
    BESIDE,
    DETERMINERS,
    FUNCTION_WORDS,
    INDEFINITE,
    NUMERAL,
    ON_OR_IN,
    PLAIN_NOUNS,
    WORD,
)
from nesta_plugins.parsers.reading.names import Names

_LONGEST = 50_000
_NAME, _NUMBER = "\0", "\1"
_PLAIN_NUMBERS = tuple(map(str, range(11, 19)))
_SLOT = re.compile(rf"([{_NAME}{_NUMBER}])\d+\1")
_WORDS_AND_GAPS = re.compile(rf"({WORD.pattern}|(?<!\w)-\d[\d.]*(?<!\.))")
_MODIFIER = rf"(?!(?:{'|'.join(sorted(FUNCTION_WORDS))}) )[\w-]+ "
_ITEM = rf"(?:(?:{'|'.join(sorted(INDEFINITE))}) (?:{_MODIFIER})*?)?{_NAME}\d+{_NAME}"
_SEPARATOR = r", and |, | and "
_LIST = re.compile(rf"(?<![\w{_NAME}])({_ITEM}(?:(?:{_SEPARATOR}){_ITEM})+)(?= [a-z]|[.!,;]|$)")
_BEFORE_VERB = AUXILIARIES | {"you", "i", "to", "not"}


class Slotted(NamedTuple):
    """A sentence with slots in it, and the phrase that fills each, in the order spoken."""

    pattern: str
    phrases: dict[str, str]


class Shape(NamedTuple):
    """A sentence with masks in it, and the slot that each mask stands for."""

    sentence: str
    slots: dict[str, str]


def slotted(sentence: str, names: Names) -> Slotted:
    """The sentence with a slot for each mention of a name, and for each number. Longer mentions win."""
    if not names.in_game or len(sentence) > _LONGEST:
        return Slotted(sentence, {})
    parts = _WORDS_AND_GAPS.split(sentence)
    words = tuple(map(str.lower, parts[1::2]))
    last_words = names.last_words
    slots: dict[str, str] = {}
    limit = len(words)
    for end in reversed([at for at, word in enumerate(words, 1) if word in last_words or word[-1] < ":"]):
        if end > limit:
            continue
        start, mark = _mention(words, end, names)
        if mark:
            phrase = "".join(parts[2 * start + 1 : 2 * end])
            slot = slots.setdefault(phrase, f"{mark}{len(slots)}{mark}")
            limit = start - 2 * (mark == _NAME and _is_measure(words, start, names))
            parts[2 * limit + 1 : 2 * end] = [slot]
    return Slotted("".join(parts), {slots[phrase]: phrase for phrase in reversed(slots)})


def shapes(pattern: str) -> list[Shape]:
    """The pattern with masks in its slots. A list of known things gives one shape for each of them."""
    pattern = re.sub(rf"\b([Aa])n {_NAME}", rf"\1 {_NAME}", pattern)
    plain = _SLOT.sub("", pattern).lower()
    free = {
        mark: [mask for mask in masks if mask not in plain]
        for mark, masks in ((_NAME, PLAIN_NOUNS), (_NUMBER, _PLAIN_NUMBERS))
    }
    return [_masked(variant, free) for variant in _distributed(pattern)]


def _mention(words: tuple[str, ...], end: int, names: Names) -> tuple[int, str]:
    """Where the mention that ends here starts, and its mark, which is empty if there is no mention."""
    for start in range(max(end - names.longest, 0), end):
        mention = words[start:end]
        if mention in names.mentions and _is_noun(words, start, end, mention in names.spellings):
            return start, _NAME
    if not NUMERAL.fullmatch(words[end - 1]):
        return end, ""
    # `a mug 2` is a name, although no command has shown it yet.
    is_label = end > 2 and words[end - 3] in DETERMINERS and words[end - 2] not in FUNCTION_WORDS
    if is_label and (end == len(words) or words[end] in FUNCTION_WORDS):
        return end - 2, _NAME
    return end - 1, _NUMBER


def _is_measure(words: tuple[str, ...], start: int, names: Names) -> bool:
    """Whether words such as `a pair of` come before the name, and stand for no more than an article."""
    if start < 3 or words[start - 1] != "of":
        return False
    return words[start - 3] in INDEFINITE and words[start - 2] not in names.last_words


def _is_noun(words: tuple[str, ...], start: int, end: int, whole: bool) -> bool:
    """Whether words that spell a name are used as one. `can`, `iron` and `stand` are also verbs."""
    for before in reversed(words[max(start - 4, 0) : start]):
        if before in DETERMINERS:
            return True
        if before in FUNCTION_WORDS:
            if before in ON_OR_IN and end == len(words):
                return True
            break
    if not whole or end - start > 1:
        return whole
    after_subject = start > 0 and words[start - 1] in _BEFORE_VERB
    before_object = end < len(words) and words[end] in DETERMINERS
    return words[start] not in FUNCTION_WORDS and not after_subject and not before_object


def _distributed(pattern: str) -> list[str]:
    lists = list(_LIST.finditer(pattern))
    if len(lists) != 1:
        return [pattern]
    before, after = pattern[: lists[0].start()], pattern[lists[0].end() :]
    last, following = (["", *before.lower().split()])[-1], [*after.split(), ""][0]
    # In `a key on a box and a hat` and `a key and a box is`, the `and` joins more than the names beside it.
    if last in DETERMINERS | ON_OR_IN | BESIDE or (before and following in AUXILIARIES):
        return [pattern]
    items = re.split(_SEPARATOR, lists[0][0])
    return [f"{before}a {item if item[0] == _NAME else item.partition(' ')[2]}{after}" for item in items]


def _masked(pattern: str, free: dict[str, list[str]]) -> Shape:
    """Where the masks run out, the remaining names become `something` and give no facts."""
    masks: dict[str, str] = {}
    unused = {mark: iter(words) for mark, words in free.items()}

    def mask(slot: re.Match[str]) -> str:
        if slot[0] not in masks:
            masks[slot[0]] = next(unused[slot[1]], "something")
        return masks[slot[0]]

    sentence = _SLOT.sub(mask, pattern)
    return Shape(sentence, {mask: slot for slot, mask in masks.items()})
