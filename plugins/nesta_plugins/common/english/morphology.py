"""The forms of English words."""

import re
from functools import lru_cache

_ENDINGS = (
    (re.compile(r"(?<=\w[^su])s$"), ""),
    (re.compile(r"ie$"), "y"),  # berry, berries
    (re.compile(r"(ch|sh|ss|x|z|o)e$"), r"\1"),  # glass, glasses
    (re.compile(r"(fe?|ve)$"), "v"),  # knife, knives
)
_CHANGING_END = re.compile(r"(?<=..)(?:fe|[efy])$")
_INFLECTION = re.compile(r"(?:fe|[efy])?(?:'?s|ing)|.?(?:e[sdn]|ing)")
_PLURAL_ENDINGS = (
    (re.compile(r"(ss|us|is|'s|\b(?:gas|lens|canvas|atlas|series|species))$"), r"\1"),
    (re.compile(r"\b(cook|p|t|mov|brown|smooth|hood|zomb|bean|calor|vegg)ies$"), r"\1ie"),
    (re.compile(r"ies$"), "y"),
    (re.compile(r"(kni|wi|\bli)ves$"), r"\1fe"),
    (re.compile(r"(l|ea|oa|ar|oo|ie)ves$"), r"\1f"),
    (re.compile(r"(ch|sh|ss|[eio]x|zz|(?:at|ng|er|it|can)o|\bbus|\bgas|lens|canvas|atlas)es$"), r"\1"),
    (re.compile(r"(?<=\w\w)s$"), ""),
)
_IRREGULAR_PLURALS = {
    "feet": "foot",
    "teeth": "tooth",
    "geese": "goose",
    "mice": "mouse",
    "men": "man",
    "women": "woman",
    "children": "child",
    "people": "person",
    "kiwis": "kiwi",
    "skis": "ski",
    "valves": "valve",
}


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """A noun, cut so that its singular and its plural are equal."""
    for ending, replacement in _ENDINGS:
        word = ending.sub(replacement, word)
    return word


def is_form_of(word: str, lemma: str) -> bool:
    """Whether the word is a form of the lemma: `knives` of `knife`, `T-shirts` of `shirt`."""
    if word == lemma or lemma in word.split("-"):
        return True
    start = _CHANGING_END.sub("", lemma)
    if word.startswith(start) and _INFLECTION.fullmatch(word, len(start)):
        return True
    return "-" in word and is_form_of(word.rpartition("-")[2], lemma)


@lru_cache(maxsize=1 << 16)
def singular(noun: str) -> str:
    """The singular of a noun. A noun that is singular already stays as it is."""
    if noun in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[noun]
    for ending, replacement in _PLURAL_ENDINGS:
        if ending.search(noun):
            return ending.sub(replacement, noun)
    return noun
