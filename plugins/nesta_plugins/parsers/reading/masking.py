"""Putting plain nouns in place of known names, so that a parser sees each shape of sentence once."""

import re
from typing import NamedTuple

from nesta_plugins.common.english.vocabulary import (
    AUXILIARIES,
    BESIDE,
    DETERMINERS,
    FUNCTION_WORDS,
    INDEFINITE,
    ON_OR_IN,
    PLAIN_NOUNS,
    WORD,
)
from nesta_plugins.parsers.reading.names import Names

_LONGEST = 50_000
_MODIFIER = rf"(?!(?:{'|'.join(sorted(FUNCTION_WORDS))}) )[\w-]+ "
_ITEM = rf"(?:(?:{'|'.join(sorted(INDEFINITE))}) (?:{_MODIFIER})*?)?\0\d+\0"
_SEPARATOR = r", and |, | and "
_LIST = re.compile(rf"(?<![\w\0])({_ITEM}(?:(?:{_SEPARATOR}){_ITEM})+)(?= [a-z]|[.!,;]|$)")
_SLOT = re.compile(r"\0(\d+)\0")


class Shape(NamedTuple):
    """A sentence with masks in it, and the phrase that each mask hides."""

    sentence: str
    hidden: dict[str, str]

    def unmask(self, phrase: str) -> str:
        return self.hidden.get(phrase) or " ".join(self.hidden.get(word, word) for word in phrase.split())


def shapes(sentence: str, names: Names) -> list[Shape]:
    """The sentence, masked. A list of known things gives one shape for each of them."""
    if len(sentence) > _LONGEST or names.by_last_word.keys().isdisjoint(WORD.findall(sentence.lower())):
        return [Shape(sentence, {})]
    slotted, phrases = _slotted(sentence.replace("\0", " "), names)
    lowered = slotted.lower()
    free = [mask for mask in PLAIN_NOUNS if mask not in lowered]
    return [_masked(variant, phrases, free) for variant in _distributed(slotted)]


def _slotted(sentence: str, names: Names) -> tuple[str, list[str]]:
    """The sentence with a numbered slot for each mention, and the mentions. Longer ones win."""
    matches = list(WORD.finditer(sentence))
    words = tuple(match[0].lower() for match in matches)
    phrases: list[str] = []
    end = len(words)
    while end > 0:
        start = end - 1
        for name in names.by_last_word.get(words[end - 1], ()):
            at = end - len(name)
            if at >= 0 and words[at:end] == name and _is_noun(words, at, end, name in names.spellings):
                left, right = matches[at].start(), matches[end - 1].end()
                phrases.append(sentence[left:right])
                if _is_measure(words, at, names):
                    at -= 2
                    left = matches[at].start()
                sentence = f"{sentence[:left]}\0{len(phrases) - 1}\0{sentence[right:]}"
                start = at
                break
        end = start
    return sentence, phrases


def _is_measure(words: tuple[str, ...], start: int, names: Names) -> bool:
    """Whether words such as `a pair of` come before the name, and stand for no more than an article."""
    article, measure, of = ("", "", "", *words[max(start - 3, 0) : start])[-3:]
    return article in INDEFINITE and of == "of" and measure not in names.by_last_word


def _is_noun(words: tuple[str, ...], start: int, end: int, whole: bool) -> bool:
    """Whether words that spell a name are used as one. `can`, `iron` and `stand` are also verbs."""
    for before in reversed(words[max(start - 4, 0) : start]):
        if before in DETERMINERS:
            return True
        if before in FUNCTION_WORDS:
            break
    if not whole or end - start > 1:
        return whole
    after_subject = start > 0 and words[start - 1] in AUXILIARIES | {"you", "i", "to", "not"}
    before_object = end < len(words) and words[end] in DETERMINERS
    return words[start] not in FUNCTION_WORDS and not after_subject and not before_object


def _distributed(slotted: str) -> list[str]:
    lists = list(_LIST.finditer(slotted))
    if len(lists) != 1:
        return [slotted]
    before, after = slotted[: lists[0].start()], slotted[lists[0].end() :]
    last, following = (["", *before.lower().split()])[-1], [*after.split(), ""][0]
    # In `a key on a box and a hat` and `a key and a box is`, the `and` joins more than the names beside it.
    if last in DETERMINERS | ON_OR_IN | BESIDE or (before and following in AUXILIARIES):
        return [slotted]
    items = re.split(_SEPARATOR, lists[0][0])
    return [f"{before}a {item if item[0] == chr(0) else item.partition(' ')[2]}{after}" for item in items]


def _masked(slotted: str, phrases: list[str], free: list[str]) -> Shape:
    masks: dict[str, str] = {}

    def mask(slot: re.Match[str]) -> str:
        phrase = phrases[int(slot[1])]
        if phrase not in masks and len(masks) < len(free):
            masks[phrase] = free[len(masks)]
        return masks.get(phrase, phrase)

    sentence = _SLOT.sub(mask, re.sub(r"\b([Aa])n \0", "\\1 \0", slotted))
    return Shape(sentence, {mask: phrase for phrase, mask in masks.items()})
