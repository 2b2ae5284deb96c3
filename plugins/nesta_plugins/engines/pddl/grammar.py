"""The text grammar of a game, read as TextWorld reads it. Its expressions are parsed and never run."""

import ast
import json
import re
import textwrap
from functools import lru_cache
from typing import NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError

from nesta_plugins.engines.pddl.syntax import Typed, UnplayableError

MAX_EXPRESSION_LENGTH = 500


class Field(NamedTuple):
    """`{variable.attribute}`."""

    variable: str
    attribute: str


class Either(NamedTuple):
    """`{first or second}`: the first text that is not empty."""

    choices: tuple[Text, ...]


class Reference(NamedTuple):
    """`#symbol#`."""

    symbol: str


class Pattern(NamedTuple):
    """One atom of a condition: `predicate(variable:type, ...)`."""

    predicate: str
    variables: Typed


class Each(NamedTuple):
    """`{text | condition}`: the text for each match. In square brackets it is written as a list."""

    text: Text
    condition: tuple[Pattern, ...]
    listed: bool


type Text = tuple[str | Field | Either | Reference | Each, ...]


class Production(NamedTuple):
    condition: tuple[Pattern, ...]
    text: Text


class Wording(NamedTuple):
    command: Text
    feedback: Text


class Grammar(NamedTuple):
    productions: dict[str, tuple[Production, ...]]
    wordings: dict[str, Wording]
    """By the action's name, in lower case."""


class _WrittenProduction(BaseModel):
    rhs: str
    condition: str | None = None


_PRODUCTIONS = TypeAdapter(dict[str, list[_WrittenProduction]])
_ATTRIBUTES = ("id", "type", "name", "definite", "indefinite")
_UNSET_ATTRIBUTES = ("noun", "adj", "desc", "room_type", "synonyms")
_GAP = r"(?:\s|#.*)*+"
_STATEMENT = re.compile(
    rf"{_GAP}(?:action\s+(?P<action>[\w/-]+){_GAP}\{{|(?P<close>\}})|(?P<end>\Z)|(?P<key>template|feedback|grammar|pddl)"
    rf'{_GAP}::{_GAP}(?:"""(?P<block>[^"]*+(?:"(?!"")[^"]*+)*+)"""|"(?P<string>[^"]*)"){_GAP};)'
)
_LEADING_COMMENT = re.compile(r"\A(?:\s|//.*)*+")
_TAG = r"[\w()/!<>\-\s,.]+"
_SYMBOL = re.compile(
    rf"\t*(?:(?P<listed>\[)?\{{(?:#\t*(?P<inner>{_TAG})#|(?P<expression>[^|\[\]{{}}\n<>]+))"
    r"(?:\s*\|\s*(?P<condition>[^;|{}\n\[\]#]+))?\}(?(listed)\])"
    rf'|#\t*(?P<symbol>{_TAG})#|"(?P<quoted>[^;|"<>\[\]#{{}}]*)"|(?P<plain>[^;|"<>\[\]#{{}}\t][^;|"<>\[\]#{{}}]*))'
)
_PATTERN = re.compile(r"\s*([\w/]+)\s*\(([^()]*)\)\s*")
_VARIABLE = re.compile(r"\s*([\w']+)\s*(?::\s*([\w/-]+)\s*)?")


def read_grammar(source: str) -> Grammar:
    productions: dict[str, tuple[Production, ...]] = {}
    wordings = {}
    action, fields, position = "", dict[str, str](), 0
    while (statement := _STATEMENT.match(source, position)) and statement["end"] is None:
        position = statement.end()
        if statement["action"]:
            action, fields = statement["action"].lower(), {}
        elif statement["close"]:
            if not {"template", "feedback"} <= fields.keys():
                raise UnplayableError(f"its grammar lacks the template or the feedback of '{action}'")
            wordings[action] = Wording(read_text(fields["template"]), read_text(fields["feedback"]))
        elif statement["key"] == "grammar":
            productions |= _productions(statement["block"] or "")
        else:
            fields[statement["key"]] = statement["string"] or ""
    if statement is None:
        unread = source[position:].lstrip()
        line = source.count("\n") - unread.count("\n") + 1
        raise UnplayableError(f"line {line} of its grammar cannot be read: {unread[:40]!r}")
    return Grammar(productions, wordings)


@lru_cache(maxsize=64)
def _productions(block: str) -> dict[str, tuple[Production, ...]]:
    lines = [line for line in textwrap.dedent(block).split("\n") if not line.lstrip().startswith("#")]
    try:
        written = _PRODUCTIONS.validate_json("\n".join(lines))
    except ValidationError as error:
        first = error.errors()[0]
        raise UnplayableError(f"in its grammar, {json.dumps(first['loc'])}: {first['msg']}") from error
    return {
        symbol: tuple(Production(_condition(rule.condition or ""), read_text(rule.rhs)) for rule in rules)
        for symbol, rules in written.items()
    }


@lru_cache(maxsize=1024)
def read_text(source: str) -> Text:
    """Like TextWorld, this drops leading blanks, and stops at the first character that it cannot read."""
    source = _LEADING_COMMENT.sub("", source)
    parts: list[str | Field | Either | Reference | Each] = []
    position = 0
    while symbol := _SYMBOL.match(source, position):
        position = symbol.end()
        if symbol["symbol"]:
            parts.append(Reference(symbol["symbol"]))
        elif symbol["inner"] or symbol["expression"]:
            text = (Reference(symbol["inner"]),) if symbol["inner"] else _expression(symbol["expression"])
            if symbol["condition"]:
                parts.append(Each(text, _condition(symbol["condition"]), bool(symbol["listed"])))
            else:
                parts += text
        else:
            parts.append(symbol["quoted"] or symbol["plain"] or "")
    return tuple(parts)


def _expression(source: str) -> Text:
    refusal = UnplayableError(f"the expression {{{source[:80]}}} in its grammar is not supported")

    def converted(node: ast.expr, may_be_unset: bool = False) -> Text:
        match node:
            case ast.Constant(str(text)):
                return (text,)
            case ast.Name(variable):
                return (Field(variable, "name"),)
            case ast.Attribute(ast.Name(variable), attribute) if attribute in _ATTRIBUTES:
                return (Field(variable, attribute),)
            case ast.Attribute(ast.Name(), attribute) if may_be_unset and attribute in _UNSET_ATTRIBUTES:
                return ()
            case ast.BinOp(left, ast.Add(), right):
                return converted(left) + converted(right)
            case ast.BoolOp(ast.Or(), [*others, last]):
                return (
                    Either((*(converted(other, may_be_unset=True) for other in others), converted(last))),
                )
        raise refusal

    if len(source) > MAX_EXPRESSION_LENGTH:
        raise refusal
    try:
        return converted(ast.parse(source.strip(), mode="eval").body)
    except (SyntaxError, ValueError) as error:
        raise refusal from error


@lru_cache(maxsize=1024)
def _condition(source: str) -> tuple[Pattern, ...]:
    refusal = UnplayableError(f"the condition {source[:80]!r} in its grammar is not supported")
    patterns = []
    for part in source.split("&") if source else ():
        if not (atom := _PATTERN.fullmatch(part)):
            raise refusal
        variables = []
        for argument in atom[2].split(",") if atom[2].strip() else ():
            if not (variable := _VARIABLE.fullmatch(argument)):
                raise refusal
            variables.append((variable[1], variable[2] or variable[1]))
        patterns.append(Pattern(atom[1], tuple(variables)))
    return tuple(patterns)


def parts_of(text: Text) -> list[Field | Reference | Pattern]:
    """Everything that a text refers to, at any depth."""
    found: list[Field | Reference | Pattern] = []
    for part in text:
        if isinstance(part, Each):
            found += [*part.condition, *parts_of(part.text)]
        elif isinstance(part, Either):
            found += [inner for choice in part.choices for inner in parts_of(choice)]
        elif not isinstance(part, str):
            found.append(part)
    return found
