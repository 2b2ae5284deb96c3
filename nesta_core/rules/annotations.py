"""What a rule file holds in `%!` comments, which clingo skips: its header, clauses' numbers, fitted items."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, cast, get_args

from nesta_core.errors import unknown
from nesta_core.observation import Template
from nesta_core.rules.model import ChoiceRule, Clause, RuleSet
from nesta_core.rules.tokens import RuleError, Token

FORMAT = 2
"""Format 2 made `command(C)` the head that fits every command."""
MARK = "%!"
COMPONENTS = ("parser", "extractor", "knowledge", "memory")
CLAUSE_KEYS = ("priority", "bias", "weights")
_HEADER_KEYS = ("format", *COMPONENTS, "choice", "pruned", "predicates", "commands")
_LARGEST_NUMBER = 1e9
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(\d+),(\d+)(?![.,]?\d)")


def key_of(comment: Token) -> str:
    match = re.match(r"%!\s*(\w*)", comment.text)
    return match[1].lower() if match else ""


class Header:
    """Gathers the annotations that are about the whole file."""

    def __init__(self) -> None:
        self._lines: dict[str, int] = {}
        self.rules = RuleSet(lines=self._lines)
        self._fitted: dict[str, list[Any]] = {}

    def read(self, comment: Token) -> None:
        key, line = key_of(comment), comment.line
        rest = re.sub(r"^%!\s*\w*[\s:=]*", "", comment.text)
        if key == "fitted":
            self._read_fitted(rest, line)
            return
        if key not in _HEADER_KEYS:
            error = unknown("annotation", key[:40], (*_HEADER_KEYS, *CLAUSE_KEYS, "fitted"))
            raise RuleError(line, f"{error} A plain comment begins with % alone.")
        if key in self._lines:
            raise RuleError(line, f"'{key}' is given twice. Keep one.")
        self._lines[key] = line
        self._set(key, _words(rest), line)

    def _set(self, key: str, words: list[str], line: int) -> None:
        rules, value = self.rules, ",".join(words).lower()
        if key in COMPONENTS:
            self.rules = replace(rules, components={**rules.components, key: value})
        elif key == "pruned":
            self.rules = replace(rules, pruned=frozenset(_template(word, line) for word in words))
        elif key == "predicates":
            self.rules = replace(rules, predicates=frozenset(_template(word, line) for word in words))
        elif key == "commands":
            self.rules = replace(rules, commands=frozenset(_template(word, line) for word in words))
        elif key == "choice":
            if value not in get_args(ChoiceRule):
                raise RuleError(line, f"The choice '{value[:40]}' is unknown. Write greedy, tabu or sample.")
            self.rules = replace(rules, choice=cast(ChoiceRule, value))
        elif value == "1":
            self.rules = replace(rules, command_is_verb=True)
        elif value != str(FORMAT):
            raise RuleError(
                line, f"This nesta reads formats 1 and {FORMAT}, not '{value[:40]}'. Upgrade nesta."
            )

    def _read_fitted(self, rest: str, line: int) -> None:
        try:
            name, *item = rest.split(maxsplit=1)
            self._fitted.setdefault(name, []).extend(map(json.loads, item))
        except (ValueError, RecursionError) as error:
            message = "Expected a knowledge source's name and one JSON value. Restore or remove this line."
            raise RuleError(line, message) from error
        self._lines.setdefault(f"fitted {name}", line)
        if not self.rules.fitted:
            self.rules = replace(self.rules, fitted=self._fitted)


def annotated(clause: Clause, comment: Token) -> Clause:
    """The clause with the priority, bias and weights that the comment on its line gives."""
    line = comment.line
    if pair := _DECIMAL_COMMA.search(comment.text.removeprefix(MARK).partition("%")[0]):
        whole, part = pair[1][:20], pair[2][:20]
        message = f"'{whole},{part}' may be one number or two. Write {whole}.{part}, or {whole} {part}."
        raise RuleError(line, message)
    given: dict[str, list[float]] = {}
    numbers: list[float] = []
    for word in _words(comment.text.removeprefix(MARK).lower()):
        if word in CLAUSE_KEYS and word not in given:
            numbers = given[word] = []
        else:
            numbers.append(_number(word, line))
    priority, bias = given.get("priority", [0.0]), given.get("bias", [1.0])
    weights = given.get("weights", [1.0] * len(clause.body))
    if len(priority) != 1 or not priority[0].is_integer() or len(bias) != 1:
        raise RuleError(line, "Give one whole number after 'priority', and one number after 'bias'.")
    if len(weights) != len(clause.body):
        raise RuleError(
            line,
            f"The clause has {len(clause.body)} literals and {len(weights)} weights. "
            "Give each literal one weight, in order, or remove 'weights' to make them all 1.",
        )
    if min(weights, default=0) < 0:
        raise RuleError(line, "A weight is negative. Write 'not' before the literal instead.")
    body = tuple(literal._replace(weight=w) for literal, w in zip(clause.body, weights, strict=True))
    return replace(clause, body=body, priority=int(priority[0]), bias=bias[0])


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;:=]+", text.partition("%")[0])


def _number(word: str, line: int) -> float:
    try:
        if abs(number := float(word)) <= _LARGEST_NUMBER:
            return number
    except ValueError:
        pass
    raise RuleError(line, f"Cannot read '{word[:40]}'. Write, say: {MARK} priority 2 bias 1 weights 1 0.5")


def _template(word: str, line: int) -> Template:
    if not (match := re.fullmatch(r"(\w+)/(\d{1,2})", word)):
        raise RuleError(line, f"'{word[:40]}' is no template. Write a name and its arity, as in verb/1.")
    return Template(match[1], int(match[2]))


def header_lines(rules: RuleSet) -> Iterator[str]:
    yield f"{MARK} format {1 if rules.command_is_verb else FORMAT}"
    for kind, name in rules.components.items():
        yield f"{MARK} {kind} {name}"
    yield f"{MARK} choice {rules.choice}"
    for key, templates in (
        ("pruned", rules.pruned),
        ("predicates", rules.predicates),
        ("commands", rules.commands),
    ):
        if templates:
            yield f"{MARK} {key} {', '.join(map(str, sorted(templates)))}"


def clause_annotation(clause: Clause) -> str:
    exact = weights_of(clause, lambda number: repr(float(number)).removesuffix(".0"))
    return f"{MARK} priority {clause.priority}{f' {exact}' if clause.is_weighted else ''}"


def weights_of(clause: Clause, spelled: Callable[[float], str]) -> str:
    weights = [spelled(literal.weight) for literal in clause.body]
    return " ".join(["bias", spelled(clause.bias), *(["weights", *weights] if weights else [])])


def fitted_lines(rules: RuleSet) -> Iterator[str]:
    for name, items in rules.fitted.items():
        if not items:
            yield f"{MARK} fitted {name}"
        for item in items:
            yield f"{MARK} fitted {name} {json.dumps(item, ensure_ascii=False)}"
