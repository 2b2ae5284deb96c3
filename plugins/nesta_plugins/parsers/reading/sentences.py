"""Splitting a passage into sentences that each say one thing."""

import re
from functools import lru_cache

from nesta_plugins.common.english.quotations import QUOTATION, may_quote, reports_speech
from nesta_plugins.common.english.verb_classes import SAYING
from nesta_plugins.common.english.vocabulary import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, GOAL_NOUNS
from nesta_plugins.parsers.reading.asides import may_have_aside, with_asides

_END = re.compile(
    r""" (?:(?<=[.!?] )|(?<=[.!?]["')] )(?!\s*[a-z]))(?<!\b[DM]r\. )(?<!\bMrs\. )(?<!\bSt\. )\s*(?=\S)"""
)
_GOAL_LABEL = re.compile(rf"(?:your |current )*(?:{'|'.join(sorted(GOAL_NOUNS))}): (\w)", re.IGNORECASE)
_COLON_BEFORE_ORDER = re.compile(
    rf"(\w+): (?=([A-Za-z]+) (?:(?:{'|'.join(sorted(DETERMINERS))})\b|\w+ \w+ \w))"
)


@lru_cache(maxsize=1 << 12)
def sentences(passage: str) -> list[str]:
    """Each sentence of a quotation gets its own `she says`, and each aside becomes a sentence."""
    found = split_sentences(passage)
    if may_quote(passage):
        found = _with_speakers(found)
    if ":" in passage:
        found = [clause for sentence in found for clause in _at_colon(sentence)]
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
    needs_more = last in AUXILIARIES or last in ("to", "see", "contains", "exits") or last.endswith("ing")
    if needs_more or last.removesuffix("s") in SAYING:
        return [sentence]
    return [f"{sentence[: colon.end(1)]}.", sentence[colon.end() :]]
