"""The reader of knowledge-graph files: TWC's subgraphs, ConceptNet's assertions, and tables like them."""

import csv
import json
import logging
import math
import re
import sys
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from nesta_core.errors import NestaError
from nesta_core.files import numbered_lines
from nesta_core.games import Edge
from nesta_plugins.common.graph_headers import header_columns, is_header

MAX_LINES = 50_000_000
"""ConceptNet 5.7 has 34 million."""
MAX_LINE_LENGTH = 1_000_000
_TITLE_LINES = 10

# ConceptNet's relations. They tell `head relation tail` from `relation head tail` where no header does.
_RELATIONS = re.compile(
    r"(not)?(antonym|atlocation|capableof|causes|causesdesire|createdby|definedas|desires|distinctfrom"
    r"|entails|(etymologically)?(derivedfrom|relatedto)|formof|hasa|hascontext|has(first|last)?subevent"
    r"|hasprerequisite|hasproperty|instanceof|isa|locatednear|madeof|mannerof|motivatedbygoal|partof"
    r"|receivesaction|similarto|symbolof|synonym|usedfor)"
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b]")
_EXPECTED = "Expected 'head relation tail' and perhaps a weight, with tabs, commas or semicolons between."


def read_edges(path: Path) -> list[Edge]:
    """Every English edge of a file, which may be gzipped. A line that cannot be read is an error."""
    return list(stream_edges(path))


def stream_edges(path: Path) -> Iterator[Edge]:
    """As `read_edges`, one edge at a time."""
    lines = _lines(path)
    table = _Table()
    found = foreign = 0
    for number, line in chain(_without_title(list(islice(lines, _TITLE_LINES))), lines):
        try:
            edge = _assertion(line) if line.startswith("/a/[") and "\t" in line else table.read(line)
        except _OtherLanguageError:
            foreign += 1
        except (ValueError, csv.Error) as error:
            raise NestaError(f"{path}:{number}: {error} in {line.strip()[:80]!r}. {_EXPECTED}") from error
        else:
            if edge:
                found += 1
                yield edge
    if not found:
        raise NestaError(f"{path}: holds no English edges. {_EXPECTED}")
    if foreign:
        logging.getLogger(__name__).warning("%s: left out %d edges that are not in English.", path, foreign)


class _OtherLanguageError(Exception):
    """The line is a sound edge, but not one between two English terms."""


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """The numbered lines that are neither empty nor comments."""
    for number, line in numbered_lines(path, MAX_LINE_LENGTH, MAX_LINES):
        if line.strip(' \t\n,;"\xa0') and not line.startswith("#"):
            yield number, line


def _without_title(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Leave out the lines above a header row, unless one of them is an edge."""
    rows = [re.findall(r"[\w/]+", line) for _, line in lines]
    for index, (_, line) in enumerate(lines):
        if _is_header(rows[index]):
            # A title such as "My relation table" looks like a header, but the real one follows it.
            if not any(map(_is_header, rows[index + 1 : index + 2])):
                return lines[index:]
        elif any(map(_is_relation, rows[index])) or line.strip().count("\t") > 1:
            break
    return lines


def _assertion(line: str) -> Edge:
    """A line of ConceptNet's dump, where nine in ten are in other languages."""
    fields = line.split("\t")
    if len(fields) != 5 or not fields[4].rstrip().endswith("}"):
        raise ValueError("an assertion that is cut short")
    _, relation, head, tail, details = fields
    if not (head.startswith("/c/en/") and tail.startswith("/c/en/")):
        raise _OtherLanguageError
    return Edge(_term(head), _relation(relation), _term(tail), _weight(details))


class _Table:
    """Reads rows, and remembers the order of the columns that a header or a known relation has shown."""

    def __init__(self) -> None:
        self._header: list[int] | None = None
        self._width = 0
        self._relation_first: bool | None = None

    def read(self, line: str) -> Edge | None:
        if control := _CONTROL.search(line):
            raise ValueError(f"the control character {control[0]!r}")
        fields = _fields(line)
        if _is_header(fields):
            self._header, self._width = header_columns(fields), len(fields)
            return None
        head, relation, tail, *weight = self._ordered(fields)
        edge = Edge(_term(head), _relation(relation), _term(tail), *map(_weight, weight))
        if not (edge.head and edge.tail and re.fullmatch(r"[^\W\d][\w/]*", edge.relation)):
            raise ValueError("no head, relation and tail")
        return edge

    def _ordered(self, fields: list[str]) -> list[str]:
        if self._header:
            if not max(self._header[:3]) < len(fields) <= self._width:
                raise ValueError(f"{len(fields)} fields under a header of {self._width}")
            return [fields[column] for column in self._header if column < len(fields)]
        if fields and fields[0].startswith("/a/["):
            fields = fields[1:]
        elif len(fields) == 5 and fields[4].startswith("/r/"):  # ConceptNet's association export.
            head, tail, weight, _, relation = fields
            return [head, relation, tail, weight]
        if len(fields) not in (3, 4):
            raise ValueError(f"{len(fields)} fields")
        if (first := _is_relation(fields[0])) != _is_relation(fields[1]):
            self._relation_first = first
        elif self._relation_first is None and not first and _is_relation(fields[-1]):
            raise ValueError("the relation comes last and no header row names the columns")
        return [fields[1], fields[0], *fields[2:]] if self._relation_first else fields


def _fields(line: str) -> list[str]:
    for separator in "\t;,":
        if separator in line:
            cells = next(csv.reader([line.rstrip()], delimiter=separator, skipinitialspace=True))
            fields = [cell.strip() for cell in cells]
            while fields and not fields[-1]:
                fields.pop()
            if len(fields) >= 3:
                return fields
    return line.split()


def _is_header(fields: list[str]) -> bool:
    return is_header(fields) and not any(map(_is_relation, fields))


def _is_relation(field: str) -> bool:
    return field.lower().startswith("/r/") or bool(_RELATIONS.fullmatch(_relation(field)))


@lru_cache(maxsize=1024)
def _relation(field: str) -> str:
    name = unicodedata.normalize("NFKC", field).lower().removeprefix("/r/").strip("/")
    return re.sub(r"[\s_-]", "", name)


def _term(field: str) -> str:
    term = field.lower()
    if term.startswith("/c/en/"):
        term = term.split("/")[3]
    elif term.startswith(("/c/", "http://", "https://")):
        raise _OtherLanguageError
    return sys.intern(unicodedata.normalize("NFC", " ".join(term.replace("_", " ").split())))


def _weight(field: str) -> float:
    try:
        weight = float(json.loads(field).get("weight", 1) if field[:1] == "{" else field.replace(",", "."))
    except ValueError, TypeError, OverflowError, RecursionError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise ValueError(f"the weight {field.strip()[:20]!r} is not a number from 0 up")
    return weight
