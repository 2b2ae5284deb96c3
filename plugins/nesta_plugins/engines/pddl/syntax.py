"""PDDL's nested lists."""

import re
from collections.abc import Sequence

MAX_DEPTH = 100

type Expression = str | list[Expression]
type Typed = tuple[tuple[str, str], ...]
"""Names, each with its type."""

_COMMENT = re.compile(r";.*")


class UnplayableError(Exception):
    """The game is malformed, or needs something that this engine cannot reproduce exactly."""


def parse(text: str, what: str) -> list[Expression]:
    """The one list that a domain or a problem consists of. PDDL ignores letter case."""
    spaced = _COMMENT.sub("", text).lower().replace("(", " ( ").replace(")", " ) ").replace("?", " ?")
    current: list[Expression] = []
    enclosing = []
    for token in spaced.split():
        if token == "(":
            enclosing.append(current)
            current = []
            if len(enclosing) > MAX_DEPTH:
                raise UnplayableError(f"its {what} is nested more than {MAX_DEPTH} deep")
        elif token != ")":
            current.append(token)
        elif enclosing:
            enclosing[-1].append(current)
            current = enclosing.pop()
        else:
            raise UnplayableError(f"its {what} has a ')' too many")
    if enclosing:
        raise UnplayableError(f"its {what} lacks a ')'")
    match current:
        case [["define", *sections]]:
            return sections
    raise UnplayableError(f"its {what} is not one '(define ...)'")


def written(expression: Expression) -> str:
    return expression if isinstance(expression, str) else f"({' '.join(map(written, expression))})"


def unsupported(what: str, expression: Expression) -> UnplayableError:
    return UnplayableError(f"the {what} {written(expression)[:80]} is not supported")


def words(expressions: Sequence[Expression]) -> tuple[str, ...]:
    found = tuple([word for word in expressions if isinstance(word, str)])
    if len(found) < len(expressions):
        raise unsupported("nested list in", list(expressions))
    return found


def typed(expressions: Sequence[Expression]) -> Typed:
    """Read `a b - type c`. A name with no type is an `object`."""
    pairs: list[tuple[str, str]] = []
    waiting: list[str] = []
    tokens = iter(words(expressions))
    for token in tokens:
        if token == "-":
            kind = next(tokens, "object")
            pairs += [(name, kind) for name in waiting]
            waiting = []
        else:
            waiting.append(token)
    return (*pairs, *((name, "object") for name in waiting))
