"""The words and signs of a rule file, in clingo's notation or the paper's."""

import re
from collections.abc import Iterator
from typing import NamedTuple


class RuleError(Exception):
    """Something in a rule file that cannot be played. The message gives the remedy."""

    def __init__(self, line: int, message: str, code: str = "syntax") -> None:
        super().__init__(message)
        self.line = line
        self.code = code


class Token(NamedTuple):
    kind: str
    text: str
    line: int


_TOKEN = re.compile(
    r"""
      (?P<space>     [\s\ufeff]+ )
    | (?P<block>     %\* )
    | (?P<comment>   %.* )
    | (?P<program>   \#program \s+ base \s* \. )
    | (?P<false>     \#false (?=\s*:-) )
    | (?P<directive> \#script (?s:.*?) (?: \#end\s*\. | \Z ) | \#.* )
    | (?P<string>    " (?: [^"\\\n] | \\. )*+ " | “ [^“”"\\\n]*+ ” )
    | (?P<if>        :[ \t]*[-−–] | ← )
    | (?P<and>       [,∧] )
    | (?P<semicolon> ; )
    | (?P<decimal>   -? [0-9]++ \. [0-9]+ )
    | (?P<not>       not (?![\w'-]) | ¬ )
    | (?P<word>      \w[\w']*+ (?: [-−–] \w+ )*+ )
    | (?P<negative>  -[1-9][0-9]*+ (?!\w) )
    | (?P<sign>      != | <> | [=<>]=? | [≠≤≥] )
    | (?P<open>      \( )
    | (?P<close>     \) )
    | (?P<stop>      \. )
    | (?P<other>     ".* | . )
    """,
    re.VERBOSE,
)
# As in clingo, block comments nest, and a line comment inside one hides the rest of its line.
_IN_BLOCK = re.compile(r"%\*|\*%|%.*")


def tokenize(text: str) -> Iterator[Token]:
    """Every token but white space, block comments and `#program base.` The last is of the kind `end`."""
    position, line, last_line = 0, 1, 1
    while match := _TOKEN.match(text, position):
        kind, end = str(match.lastgroup), match.end()
        if kind == "block":
            end = _end_of_block(text, position, line)
        elif kind not in ("space", "program"):
            last_line = line
            yield Token(kind, match.group(), line)
        line += text.count("\n", position, end)
        position = end
    yield Token("end", "", last_line)


def _end_of_block(text: str, start: int, line: int) -> int:
    depth = 0
    for mark in _IN_BLOCK.finditer(text, start):
        depth += {"%*": 1, "*%": -1}.get(mark.group(), 0)
        if not depth:
            return mark.end()
    raise RuleError(line, "This block comment never ends. Close it with *%.")
