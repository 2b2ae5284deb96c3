"""Rule files: plain clingo syntax, with everything else in `%!` comments. docs/rules.md fixes the format."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from nesta_core.errors import NestaError
from nesta_core.files import read_text
from nesta_core.findings import Finding
from nesta_core.rules import annotations
from nesta_core.rules.grammar import Statement, statements, without_anonymous
from nesta_core.rules.model import ANY_COMMAND, Clause, Constraint, RuleSet
from nesta_core.rules.predicates import templates_in
from nesta_core.rules.safety import unplayable
from nesta_core.rules.tokens import RuleError, Token, tokenize

MAX_MEGABYTES = 32
MAX_LINES = 250_000
MAX_RULES = 1000
_MAX_TOKENS = 250 * MAX_RULES
_ALIGNED_WIDTH = 76


def format_rules(rules: RuleSet) -> str:
    """The text of a rule file. `parse_rules` gives the same rules back."""
    width = max((len(text) for text in map(str, rules.clauses) if len(text) <= _ALIGNED_WIDTH), default=0)
    sections: list[Iterable[str]] = [
        annotations.header_lines(rules),
        (f"{clause!s:<{width}}  {annotations.clause_annotation(clause)}" for clause in rules.clauses),
        map(str, rules.constraints),
        annotations.fitted_lines(rules),
    ]
    return "\n\n".join(filter(None, map("\n".join, sections))) + "\n"


def format_clause(clause: Clause) -> str:
    """A clause for people to read, with its bias and weights to two decimals unless all are 1."""
    if not clause.is_weighted:
        return str(clause)
    return f"{clause}  {annotations.MARK} {annotations.weights_of(clause, lambda number: f'{number:.2f}')}"


def read_rules(path: Path | str) -> RuleSet:
    return parse_rules(read_text(Path(path), MAX_MEGABYTES), str(path))


def parse_rules(text: str, source: str) -> RuleSet:
    """Rules that can be played. `source` names the text in the error for those that cannot."""
    rules, faults = inspect_rules(text)
    if faults:
        first = faults[0]
        more = f" `nesta rules check` lists all {len(faults)} faults." if len(faults) > 1 else ""
        raise NestaError(f"{source}{f':{first.line}' if first.line else ''}: {first.message}{more}")
    return rules


def inspect_rules(text: str) -> tuple[RuleSet, list[Finding]]:
    """As much of the rules as can be read, and every fault that keeps them from being played."""
    try:
        rules, errors = _read(text)
    except RuleError as error:
        rules, errors = RuleSet(), [error]
    if not errors and rules == RuleSet() and not text.startswith(annotations.MARK):
        errors = [RuleError(0, "The file holds no rules. Write some, or name a run's rules.lp.", "empty")]
    errors += unplayable(rules)
    errors.sort(key=lambda error: error.line)
    return rules, list(
        dict.fromkeys(Finding("fault", error.code, str(error), error.line) for error in errors)
    )


def _read(text: str) -> tuple[RuleSet, list[RuleError]]:
    if text.count("\n") > MAX_LINES:
        raise RuleError(0, f"The file is past the limit of {MAX_LINES:,} lines. Is it a rule file?", "limit")
    code, comments = _separated(tokenize(text))
    draft = _Draft()
    for count, found in enumerate(statements(code)):
        if count == MAX_RULES:
            raise draft.errors[0] if draft.errors else _too_large(found.line)
        draft.add(found)
    for comment in comments:
        try:
            draft.annotate(comment)
        except RuleError as error:
            draft.errors.append(error)
            if len(draft.errors) > MAX_RULES:
                break
    return draft.rules, draft.errors


class _Draft:
    """A rule set being read: first its statements, then its annotations."""

    def __init__(self) -> None:
        self.errors: list[RuleError] = []
        self._header = annotations.Header()
        self._clauses: list[Clause] = []
        self._definitions: list[Clause] = []
        self._constraints: list[Constraint] = []
        self._ending_on: dict[int, int] = {}
        """The index of the clause that ends on a line."""

    @property
    def rules(self) -> RuleSet:
        definitions = [clause for clause in dict.fromkeys(self._definitions) if clause not in self._clauses]
        clauses = (*self._clauses, *definitions)
        rules = replace(self._header.rules, clauses=clauses, constraints=tuple(self._constraints))
        # A file of format 1 that does not use `command/1` means the same in format 2.
        used = {*templates_in(rules.constraints), *(clause.head.template for clause in clauses)}
        return rules if ANY_COMMAND in used else replace(rules, command_is_verb=False)

    def add(self, found: Statement | RuleError) -> None:
        if isinstance(found, RuleError):
            self.errors.append(found)
            return
        (head, body, line, last_line), definitions = without_anonymous(found)
        self._definitions += definitions
        if head is None:
            self._constraints.append(Constraint(body, line))
        else:
            self._ending_on[last_line] = len(self._clauses)
            self._clauses.append(Clause(head, body, line=line))

    def annotate(self, comment: Token) -> None:
        index = self._ending_on.get(comment.line)
        if not comment.text.startswith(annotations.MARK):
            if index is not None:
                raise RuleError(comment.line, "A comment hides this clause's %!. Put the comment last.")
        elif annotations.key_of(comment) not in annotations.CLAUSE_KEYS:
            self._header.read(comment)
        elif index is not None:
            self._clauses[index] = annotations.annotated(self._clauses[index], comment)
        elif not self.errors:  # Its clause may be one that could not be read.
            raise RuleError(comment.line, "No clause ends on this line. Put the %! after its clause.")


def _separated(tokens: Iterable[Token]) -> tuple[list[Token], list[Token]]:
    """The tokens of statements, and the comments that may hold an annotation."""
    code: list[Token] = []
    comments: list[Token] = []
    for token in tokens:
        if token.kind != "comment":
            code.append(token)
        elif annotations.MARK in token.text:
            comments.append(token)
        if len(code) > _MAX_TOKENS:
            raise _too_large(token.line)
    return code, comments


def _too_large(line: int) -> RuleError:
    return RuleError(line, f"The file is past the limit of {MAX_RULES} rules. Is it a rule file?", "limit")
