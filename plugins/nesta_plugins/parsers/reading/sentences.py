"""Splitting a passage into sentences that each say one thing."""

import re
from functools import lru_cache

from nesta_plugins.common.english.quotations import QUOTATION, may_quote, reports_speech
from nesta_plugins.common.english.verb_classes import SAYING
from nesta_plugins.common.english.vocabulary import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, GOAL_NOUNS
from nesta_plugins.parsers.reading.asides import may_have_aside, with_asides

_END = re.compile(
    r""" (?<=[.!?"')] )"""  # A quick test, which most spaces fail.
    r"""(?:(?<=[.!?] )|(?<=[.!?]["')] )(?!\s*[a-z]))(?<!\b[DM]r\. )(?<!\bMrs\. )(?<!\bSt\. )\s*(?=\S)"""
)
_GOAL_LABEL = re.compile(rf"(?:your |current )*(?:{'|'.join(sorted(GOAL_NOUNS))}): (\w)", re.IGNORECASE)
_COLON_BEFORE_ORDER = re.compile(
    rf"(\w+): (?=([A-Za-z]+) (?:(?:{'|'.join(sorted(DETERMINERS))})\b|-?[\w.]+ \w+ -?\w))"
)
_SAYS = "|".join(f"{verb}s" for verb in sorted(SAYING - {"read", "write", "order", "command", "state"}))
_UNMARKED_SPEECH = re.compile(rf"\b({_SAYS}|said|replies|cries)(:|,?(?= ([a-z]+) (?:the|an?|your) ))")
_FIRST_ORDER = re.compile(r"(?:[Ff]irst,? )?([A-Za-z]+)(?<!ing) (?:the|an?|some) ")
_THEN_NAME = re.compile(r" then (?=(?:the|an?|some)(?: [\w-]+){1,3}(?:[.,!]|$))")


@lru_cache(maxsize=1 << 12)
def sentences(passage: str) -> list[str]:
    """Each sentence of a quotation gets its own `she says`, and each aside becomes a sentence."""
    found = split_sentences(passage)
    if ":" in passage or " says " in passage:
        found = list(map(_with_quotation_marks, found))
    if may_quote(" ".join(found)):
        found = _with_speakers(found)
    if ":" in passage:
        found = [clause for sentence in found for clause in _at_colon(sentence)]
    if " then " in passage:
        found = list(map(_with_verbs_repeated, found))
    if may_have_aside(passage):
        found = [part for sentence in found for part in with_asides(sentence)]
    return found


def split_sentences(passage: str) -> list[str]:
    """The sentences as they are written. A quotation is not split."""
    if not may_quote(passage):
        return _END.split(passage)
    quoted = [match.span() for match in QUOTATION.finditer(passage)]
    found, start = [], 0
    for end in _END.finditer(passage):
        while quoted and quoted[0][1] <= end.start():
            del quoted[0]
        if not quoted or end.start() < quoted[0][0]:
            found.append(passage[start : end.start()])
            start = end.end()
    return [*found, passage[start:]]


def _with_speakers(written: list[str]) -> list[str]:
    found = []
    before = after = ""
    for sentence in written:
        quotations = list(QUOTATION.finditer(sentence))
        stands_alone = len(quotations) == 1 and quotations[0][0] == sentence
        if len(quotations) != 1 or not (stands_alone or reports_speech(sentence)):
            found.append(sentence)
            before = after = ""
            continue
        if not stands_alone:
            before, after = sentence[: quotations[0].start()], sentence[quotations[0].end() :]
        mark, speech = quotations[0][0][0], quotations[0][0][1:-1].strip()
        found += [f"{before}{mark}{said}{mark}{after}" for said in split_sentences(speech)]
    return found


def _at_colon(sentence: str) -> list[str]:
    """`Goal: open it` is a goal, and `Solve this: add 2 and 3` is two sentences."""
    if label := _GOAL_LABEL.match(sentence):
        return [f"Your goal is to {label[1].lower()}{sentence[label.end() :]}"]
    colon = _COLON_BEFORE_ORDER.search(sentence)
    if not colon or colon[2].lower() in FUNCTION_WORDS:
        return [sentence]
    last = colon[1].lower()
    if last in AUXILIARIES or last in ("to", "see", "contains", "exits") or last.endswith("ing"):
        return [sentence]
    rest = sentence[colon.end() :]
    return [rest] if last == "reads" else [f"{sentence[: colon.end(1)]}.", rest]


def _with_quotation_marks(sentence: str) -> str:
    """`Simon says: sit down` and `Simon says touch the wall` quote him, though they have no marks."""
    speech = _UNMARKED_SPEECH.search(sentence)
    if not speech or (speech[2] != ":" and speech[3] in FUNCTION_WORDS) or may_quote(sentence):
        return sentence
    return f'{sentence[: speech.end(1)]}, "{sentence[speech.end(2) :].strip()}"'


def _with_verbs_repeated(sentence: str) -> str:
    """`Add the sage, then the mint` leaves out the second `add`."""
    verb = _FIRST_ORDER.match(sentence)
    if not verb or verb[1].lower() in FUNCTION_WORDS:
        return sentence
    return _THEN_NAME.sub(lambda then: f"{then[0]}{verb[1].lower()} ", sentence)
