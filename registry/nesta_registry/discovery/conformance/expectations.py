"""What the cases of every kind expect of values."""

import json
import re
from collections.abc import Iterable
from typing import Any

from nesta_core.facts import Fact, Facts

_PREDICATE = re.compile(r"[a-z][A-Za-z0-9_]*")


class ProtocolError(Exception):
    """The component broke its protocol in the way that the message says."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise ProtocolError(otherwise)


def typed[T](value: object, kind: type[T], source: str) -> T:
    if not isinstance(value, kind):
        raise ProtocolError(f"{source} gave {type(value).__name__}, where {kind.__name__} is expected")
    return value


def all_typed[T](values: Iterable[object], kind: type[T], source: str) -> list[T]:
    return [typed(value, kind, f"an item of {source}") for value in values]


def valid_facts(value: object, source: str) -> list[Fact]:
    """The facts in order, if a rule could use each."""
    facts = list(typed(value, Facts, source))
    for fact in facts:
        names = isinstance(fact.args, tuple) and all(isinstance(name, str) for name in fact.args)
        expect(names, f"{source} gave {fact!r}, whose args are not a tuple of strings")
        expect(0 < fact.truth <= 1, f"{source} gave {fact}, whose truth is outside (0, 1]")
        expect(
            _PREDICATE.fullmatch(fact.predicate),
            f"{source} gave the predicate '{fact.predicate}', which no rule can name; write it like_this",
        )
    return sorted(facts)


def through_json(value: object, source: str) -> Any:
    try:
        return json.loads(json.dumps(value, allow_nan=False))
    except (TypeError, ValueError) as error:
        raise ProtocolError(f"{source} must be JSON values ({error})") from error
