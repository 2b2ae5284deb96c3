"""Splitting a command's text into a verb and arguments, by declared templates or by English grammar."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from nesta_core.errors import NestaError
from nesta_core.facts import Args

_PREPOSITIONS = re.compile(
    "(?:(?:about|at|behind|for|from|in|inside|into|off|on|onto|through|to|towards?|under|using|with)(?:/|$))+"
)
_PARTICLES = {"around", "away", "down", "off", "on", "out", "over", "up"}
# Alone after a verb or a preposition, these name a way to go.
_DIRECTIONS = {"down", "inside", "out", "up"}
_ARTICLES = {"a", "an", "the"}
_SLOT = re.compile(r"\{\w*\}")
_VERB_LABEL = re.compile(r"(\w+): (.*)")


def split_command(text: str, names: Collection[str], templates: tuple[str, ...]) -> tuple[str, Args]:
    words = text.split() or [""]
    declared = _by_templates(words, names, templates) if templates else None
    verb, args = declared or _by_grammar(words, names)
    return re.sub(r"\W", "_", verb.lower()), args


class _Pattern(NamedTuple):
    verb: str
    literals: list[str]
    """The text before, between and after the slots."""


@lru_cache(maxsize=64)
def _patterns(templates: tuple[str, ...]) -> dict[str, list[_Pattern]]:
    """The templates by their first word, those with the most fixed text first."""
    patterns: dict[str, list[_Pattern]] = {}
    for pattern in sorted(map(_pattern, templates), key=lambda each: -len("".join(each.literals))):
        patterns.setdefault(pattern.literals[0].split()[0], []).append(pattern)
    return patterns


def _pattern(template: str) -> _Pattern:
    labelled = _VERB_LABEL.fullmatch(template)
    literals = _SLOT.split(" ".join((labelled[2] if labelled else template).split()))
    if not literals[0]:
        raise NestaError(f"The command template '{template}' must begin with a verb, as 'pick up {{}}' does.")
    outer = literals[0] + literals[-1] if len(literals) > 1 else literals[0]
    return _Pattern(labelled[1] if labelled else "_".join(outer.split()), literals)


def _by_templates(
    words: list[str], names: Collection[str], templates: tuple[str, ...]
) -> tuple[str, Args] | None:
    """The first reading whose arguments are all known names, or else the first reading."""
    text = " ".join(words)
    first = None
    for verb, literals in _patterns(templates).get(words[0], ()):
        for args in _slot_values(text, literals):
            if not names or all(arg in names for arg in args):
                return verb, args
            first = first or (verb, args)
    return first


def _slot_values(text: str, literals: list[str]) -> Iterator[Args]:
    head, *rest = literals
    if not rest:
        if text == head:
            yield ()
    elif text.startswith(head):
        ends = [len(text)] if rest == [""] else range(len(head) + 1, len(text))
        for end in ends:
            if end > len(head) and text.startswith(rest[0], end):
                yield from ((text[len(head) : end], *others) for others in _slot_values(text[end:], rest))


def _by_grammar(words: list[str], names: Collection[str]) -> tuple[str, Args]:
    verb, *rest = words
    if rest == ["around"]:
        return verb, ()
    args: list[str] = []
    while rest:
        awaits_name = not args or bool(_link_length(words[-len(rest) - 1 :]))
        if len(rest) == 1 and rest[0] in _DIRECTIONS and awaits_name:
            return verb, (*args, rest[0])
        if length := _known_name_length(rest, names):
            args.append(" ".join(rest[:length]))
        elif length := _link_length(rest, particles=not args or len(rest) == 1):
            # A particle, or a preposition with nothing on one side of it, belongs to the verb.
            if not args or length == len(rest):
                verb = "_".join([verb, *rest[:length]])
        else:
            length = _phrase_ends(rest)[0]
            has_article = length > 1 and rest[0] in _ARTICLES
            args.append(" ".join(rest[1:length] if has_article else rest[:length]))
        rest = rest[length:]
    return verb, tuple(args)


def _link_length(words: list[str], particles: bool = False) -> int:
    """How many of the first words make a preposition or a verb's particle. `in/on` is one preposition."""
    if words[:2] == ["out", "of"]:
        return 2
    return 1 if _PREPOSITIONS.fullmatch(words[0]) or (particles and words[0] in _PARTICLES) else 0


def _phrase_ends(words: list[str]) -> list[int]:
    ends = [end for end in range(1, len(words)) if _link_length(words[end:])]
    if len(words) > 1 and words[-1] in _PARTICLES:
        ends.append(len(words) - 1)
    return [*ends, len(words)]


def _known_name_length(words: list[str], names: Collection[str]) -> int:
    ends = reversed(_phrase_ends(words)) if names else ()
    return next((end for end in ends if " ".join(words[:end]) in names), 0)
