"""Finding quoted words in a sentence."""

import re

from nesta_plugins.common.english.morphology import is_form_of
from nesta_plugins.common.english.verb_classes import SAYING
from nesta_plugins.common.english.vocabulary import WORD

QUOTATION = re.compile(r"""(?:"[^"]+"|(?<!\w)'(?=\w)(?:[^']|(?<=\w)'(?=\w))+'(?!\w))""")
"""It includes its marks. An apostrophe inside a word does not end it."""
_IRREGULAR_FORMS = ("said", "told", "wrote", "written", "swore", "thought")
SET_OFF = re.compile(r'[:,] ?" ?[A-Z]|[,!?] ?" (?:the|he|she|I|[a-z]+ed) ')
"""The punctuation that sets speech off from the clause that reports it."""


def may_quote(text: str) -> bool:
    """A quick test, which most text fails."""
    return '"' in text or " '" in text or text.startswith("'")


def reports_speech(sentence: str) -> bool:
    """Whether a quotation is set off as speech is, or a verb of saying stands outside it."""
    if SET_OFF.search(sentence):
        return True
    words = WORD.findall(QUOTATION.sub(" ", sentence).lower())
    inflected = [word for word in words if word.endswith(("s", "ed"))]
    return any(word in _IRREGULAR_FORMS for word in words) or any(
        is_form_of(word.replace("ies", "ys").replace("ied", "yed"), verb)
        for word in inflected
        for verb in SAYING
    )
