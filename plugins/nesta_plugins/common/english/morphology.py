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
