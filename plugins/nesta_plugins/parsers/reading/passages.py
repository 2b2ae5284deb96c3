"""Splitting a game's text into passages: its lines, with each item of a list made a whole sentence."""

import re
from functools import lru_cache
from typing import NamedTuple

from nesta_plugins.common.english.vocabulary import DETERMINERS, FUNCTION_WORDS, INDEFINITE
from nesta_plugins.parsers.reading.sentences import split_sentences

NUMBERED = re.compile(r"\d+[.)]\s+")
"""It stays at the start of a passage, because it puts the passage in a sequence."""
_BULLET = re.compile(rf"^(?:[-*•]\s+|{NUMBERED.pattern})")
_HEADING = re.compile(r"[-=*#_~]{2}")
_SHORTEST_WRAPPED = 60
_INVENTORY = re.compile(r"(?:your )?inventory\b(?: \(.*\))?:", re.IGNORECASE)
_PLAIN_CHARACTERS = str.maketrans("‘’“”\0\1\xa0", "''\"\"   ")
_THOUSANDS = re.compile(r",(?<=\d,)(?=\d{3}\b)")


class _Opening(NamedTuple):
    """A clause that the lines under it complete."""

    indent: int
    clause: str


@lru_cache(maxsize=1 << 12)
def passages(text: str) -> list[str]:
    """The lines that say something. A list under a clause such as `You are carrying:` completes it."""
    found: list[str] = []
    openings: list[_Opening] = []
    for indent, line in _lines(text):
        if not line or _HEADING.match(line):
            openings = []
            continue
        if not openings and line[-1] != ":":
            found.append(line if line[0].isalnum() else _BULLET.sub("", line))
            continue
        item = _BULLET.sub("", line)
        openings = [opening for n, opening in enumerate(openings) if n == 0 or opening.indent < indent]
        before, last = _ending_clause(item)
        if openings and openings[0].clause.endswith("says:"):
            found.append(f'{openings[0].clause} "{item.strip(chr(34))}"')
        elif openings and _is_item(item, indent > openings[0].indent):
            found += _completed(openings[-1].clause, before)
            openings += [_Opening(indent, last or _as_container(before))]
        else:
            found += [line if not last and NUMBERED.match(line) else before] if before else []
            openings = [_Opening(indent, clause)] if (clause := _opening(before, last)) else []
    return found


def _ending_clause(line: str) -> tuple[str, str]:
    """The line's whole sentences, and the clause that ends it with a colon, if there is one."""
    if line[-1:] != ":":
        return line, ""
    *before, last = split_sentences(line)
    return " ".join(before), last


def _is_item(line: str, is_indented: bool) -> bool:
    """A line that ends as a sentence is an item only if it is indented and starts as a name does."""
    return line[-1:] not in (".", "!", "?", ":") or (is_indented and line.split()[0] in DETERMINERS)


def _completed(clause: str, item: str) -> list[str]:
    article, space, rest = item.partition(" ")
    item = article.lower() + space + rest if article.lower() in INDEFINITE else item
    return [f"{clause} {item}{'' if item[-1] in '.!?' else '.'}"] if clause and item else []


def _as_container(item: str) -> str:
    """The clause for the lines that are indented under an item, which are its contents."""
    name = re.split(r"[(,.]", item)[0].split()
    return f"The {' '.join(name[name[0].lower() in DETERMINERS :])} contains:" if name else ""


def _opening(before: str, clause: str) -> str:
    """A title such as `Ingredients:` or `The map reads:` needs no completing."""
    words = clause.lower().replace(",", " ").split()
    if _INVENTORY.fullmatch(clause):
        return "You are carrying:"
    if not words or words[-1] == "reads:" or (words[0] not in FUNCTION_WORDS and words[-1] != "says:"):
        return ""
    # `In it, you see:` needs the sentence that says what `it` is.
    return f"{split_sentences(before)[-1]} {clause}" if before and "it" in words else clause


def _lines(text: str) -> list[tuple[int, str]]:
    """Each line with its indent. A long line that stops in mid-sentence was wrapped, and goes on."""
    lines: list[tuple[int, list[str]]] = []
    wrapped = False
    if not (text.isascii() and "\0" not in text and "\1" not in text):
        text = text.encode(errors="replace").decode("utf-8-sig").translate(_PLAIN_CHARACTERS)
    for raw in _THOUSANDS.sub("", text).expandtabs().splitlines():
        line, indent = raw.strip(), len(raw) - len(raw.lstrip())
        if wrapped and line[:1].islower() and not (indent and line.split()[0] in INDEFINITE):
            lines[-1][1].append(line)
        else:
            lines.append((indent, [line]))
        wrapped = len(line) >= _SHORTEST_WRAPPED and (line[-1].isalnum() or line[-1] == ",")
    return [(indent, " ".join(parts)) for indent, parts in lines]
