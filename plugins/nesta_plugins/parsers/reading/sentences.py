"""Splitting a game's text into sentences."""

import re

from nesta_plugins.common.english.vocabulary import FUNCTION_WORDS

_END = re.compile(r"(?:(?<=[.!?])|(?<=[.!?][\"'”)]))(?<!\b[DM]r\.)(?<!\bMrs\.)(?<!\bSt\.)\s+(?=\S)")
_HEADING = re.compile(r"[-=*#_~]{2}")
_SHORTEST_WRAPPED = 60
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+")


def passages(text: str) -> list[str]:
    """The lines that say something. A list under a clause such as `You are carrying:` completes it."""
    found, opening = [], ""
    for line in _lines(text):
        if not line or _HEADING.match(line):
            opening = ""
        elif line[-1] == ":":
            *before, last = sentences(line)
            opening = last if last.split()[0].lower() in FUNCTION_WORDS else ""
            found += before
        elif line[-1] in ".!?":
            opening = ""
            found.append(_BULLET.sub("", line))
        else:
            item = _BULLET.sub("", line)
            found.append(f"{opening} {item}." if opening else item)
    return found


def _lines(text: str) -> list[str]:
    """A long line that stops in the middle of a sentence was wrapped, and goes on in the next."""
    lines: list[list[str]] = []
    wrapped = False
    text = text.encode(errors="replace").decode("utf-8-sig").replace("’", "'")
    for line in map(str.strip, text.splitlines()):
        if wrapped and line[:1].islower():
            lines[-1].append(line)
        else:
            lines.append([line])
        wrapped = len(line) >= _SHORTEST_WRAPPED and (line[-1].isalnum() or line[-1] == ",")
    return [" ".join(parts) for parts in lines]


def sentences(passage: str) -> list[str]:
    return _END.split(passage)
