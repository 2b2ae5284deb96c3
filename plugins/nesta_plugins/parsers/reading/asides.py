"""Taking brackets and titles out of a sentence. Parsers attach them badly, and read titles as orders."""

import re

from nesta_plugins.common.english.quotations import QUOTATION, may_quote, reports_speech
from nesta_plugins.common.english.vocabulary import AUXILIARIES, FUNCTION_WORDS, ON_OR_IN

_DEEPEST = 5
"""Brackets that are nested more deeply are dropped."""
_NEVER_IN_NAMES = FUNCTION_WORDS - {"outside"}
_CONTENT_WORD = rf"(?!(?:{'|'.join(sorted(_NEVER_IN_NAMES))})\b)[\w'-]+"
_CONTENT_WORDS = rf"{_CONTENT_WORD}(?: {_CONTENT_WORD})*"
_NAME_AT_END = re.compile(
    rf"\b(?:an?|some|the) ({_CONTENT_WORDS}(?: (?:of|to)(?: the)? {_CONTENT_WORDS})?)$", re.IGNORECASE
)
_LONGEST_NAME = 100
_TITLE = re.compile(
    rf",? (?:reading|saying|titled|entitled|marked|labell?ed|inscribed|called|named):? {QUOTATION.pattern}"
)
_INSCRIPTION = re.compile(rf",? (?:that|which) (?:reads|says)[:,]? ({QUOTATION.pattern})")
_KIND_BEFORE_NAME = re.compile(
    rf"\b([Aa]n?|[Tt]he) (?:{_CONTENT_WORD} ){{1,2}}(?:called|named) (?={_CONTENT_WORD})"
)


def may_have_aside(text: str) -> bool:
    return "(" in text or " called " in text or " named " in text or may_quote(text)


def with_asides(sentence: str, depth: int = 0) -> list[str]:
    """The sentence without its asides, and then a sentence for each aside that describes a thing."""
    if not may_have_aside(sentence):
        return [sentence]
    if " called " in sentence or " named " in sentence:
        sentence = _KIND_BEFORE_NAME.sub(r"\1 ", sentence)
    sentence, asides = _without_titles(sentence) if may_quote(sentence) else (sentence, [])
    sentence, brackets = _without_brackets(sentence)
    is_asserted = not (QUOTATION.search(sentence) or sentence.startswith("If ") or sentence.endswith("?"))
    asides += [_about(name, aside) for name, aside in brackets if is_asserted and depth < _DEEPEST]
    return [sentence] + [part for aside in filter(None, asides) for part in with_asides(aside, depth + 1)]


def _without_titles(sentence: str) -> tuple[str, list[str]]:
    asides = []
    if (match := _INSCRIPTION.search(sentence)) and (name := _name_before(sentence[: match.start()])):
        asides.append(f"The {name} says, {match[1]}")
        sentence = sentence[: match.start()] + (sentence[match.end() :] or ".")
    if (match := _TITLE.search(sentence)) and _name_before(sentence[: match.start()]):
        sentence = sentence[: match.start()] + (sentence[match.end() :] or ".")
    if not reports_speech(sentence) and not QUOTATION.fullmatch(sentence):
        sentence = QUOTATION.sub(_as_name, sentence)
    return sentence, asides


def _as_name(quotation: re.Match[str]) -> str:
    """A quotation that nobody says names something. A title becomes one word."""
    words = quotation[0][1:-1].strip("!?.,").split()
    return ("-" if quotation[0][1].isupper() else " ").join(words)


def _without_brackets(sentence: str) -> tuple[str, list[tuple[str, str]]]:
    """The sentence, and each outermost bracket's words with the name before it."""
    kept, brackets = "", []
    depth = start = 0
    for bracket in re.finditer(r"[()]", sentence):
        if bracket[0] == "(":
            depth += 1
            if depth == 1:
                kept += sentence[start : bracket.start()].rstrip()
                start = bracket.start()
        elif depth:
            depth -= 1
            if depth == 0:
                brackets.append((_name_before(kept), sentence[start + 1 : bracket.start()].strip()))
                start = bracket.end()
    rest = kept + sentence[start:]
    return (rest if rest.strip(" .") or not brackets else brackets[0][1]), brackets


def _name_before(text: str) -> str:
    match = _NAME_AT_END.search(text[-_LONGEST_NAME:].rpartition(",")[2])
    return match[1] if match else ""


def _about(name: str, aside: str) -> str:
    """The aside as a sentence about the thing, or nothing if it has no such reading."""
    first, *rest = aside.split() or [""]
    if not (name and len(first) > 1):
        return ""
    if first in ("that", "which", "it", "who") and rest:
        return f"The {name} {' '.join(rest)}."
    if first in ON_OR_IN and rest[:1] == ["which"] and rest[2:]:
        return f"The {name} contains {' '.join(rest[2:])}."
    if first in ("containing", "holding"):
        return f"The {name} contains {' '.join(rest)}."
    is_predicate = first.split("/")[0] in ON_OR_IN | {"off"} or (
        first.islower() and first not in FUNCTION_WORDS
    )
    if is_predicate and AUXILIARIES.isdisjoint(rest):
        return f"The {name} is {' '.join([first.split('/')[0], *rest])}."
    return ""
