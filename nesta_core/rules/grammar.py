"""Tokens to clauses and constraints. After an error, reading goes on with the next statement."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from nesta_core.rules.model import EQUALS, LESS, LESS_EQUAL, Atom, Clause, Literal, Term, Variable, is_number
from nesta_core.rules.tokens import RuleError, Token

ANONYMOUS = Variable("_")
"""It outlasts reading only in a negated literal of a constraint."""
_PAPER_VARIABLE = re.compile(r"[a-z]\d*")
_HYPHENATED_NAME = re.compile(r"[a-z]+(?:-[a-z]{2,})+")
_PAPER_SIGNS = {"∧", "¬", "≠", "≤", "≥", "←"}
_SIGNS = {
    **dict.fromkeys(["=", "=="], (EQUALS, False)),
    **dict.fromkeys(["!=", "<>", "≠"], (EQUALS, True)),
    **dict.fromkeys(["<=", "≤"], (LESS_EQUAL, False)),
    **dict.fromkeys([">=", "≥"], (LESS, True)),
    "<": (LESS, False),
    ">": (LESS_EQUAL, True),
}
"""The predicate that each sign stands for, and whether it is negated."""
_DASH = re.compile("[-−–]")
_REMEDIES = {
    **dict.fromkeys(";∨|", "Write a second clause for 'or'."),
    **dict.fromkeys("+*/", "Arithmetic is not part of the rule language."),
    "-": "Write 'not' to negate. Arithmetic is not part of the rule language.",
    "'": "Put a name in double quotes.",
    '"': "Close the name with a double quote on the same line.",
    "{": "Choice rules and aggregates are not part of the rule language.",
}


class Statement(NamedTuple):
    head: Atom | None
    """None in a constraint."""
    body: tuple[Literal, ...]
    line: int
    last_line: int


def statements(tokens: Sequence[Token]) -> Iterator[Statement | RuleError]:
    """Each statement, or what is wrong with it. The tokens hold no comments."""
    reader = _Reader(tokens)
    while reader.next.kind != "end":
        start = reader.position
        try:
            yield reader.statement()
        except RuleError as error:
            yield error
            reader.recover(start)


class _Reader:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.position = 0
        self._paper = False
        """Whether this statement is in the paper's notation, where a line's end stands for the full stop."""
        self._variables: dict[bool, str] = {}
        """A variable of this statement, by whether it is written with a small letter."""

    @property
    def next(self) -> Token:
        return self.tokens[self.position]

    @property
    def _last(self) -> Token:
        return self.tokens[self.position - 1]

    def statement(self) -> Statement:
        line, self._paper, self._variables = self.next.line, False, {}
        if directive := self._take("directive"):
            name = re.split(r"[^#\w]", directive.text)[0]
            raise RuleError(
                line, f"{name[:20]} is refused: a rule file holds only rules. Remove it.", "refused"
            )
        self._take("false")
        head = None if self.next.kind == "if" else self._atom()
        body = []
        if self._take("if") and not (head and self.next.kind == "stop"):
            body.append(self._literal())
            while self._take("and", "semicolon"):
                body.append(self._literal())
        at_line_end = self.next.line > self._last.line or self.next.kind == "end"
        if not self._take("stop") and not (self._paper and at_line_end):
            if at_line_end:
                raise RuleError(self._last.line, "This line ends too soon. Add a full stop, or a comma.")
            raise self._unexpected("a comma or a full stop" if body else "':-' or a full stop")
        if len(self._variables) > 1:
            small = self._variables[True][:40]
            raise RuleError(
                line,
                f"{small} is a variable in the paper's notation, but a name in clingo's, and this rule "
                f'mixes the two. Write {small.upper()} or "{small}".',
            )
        return Statement(head, tuple(body), line, self._last.line)

    def recover(self, start: int) -> None:
        """Move to what is likely the next statement: past a full stop, or to a line that none runs on to."""
        self.position = max(self.position, start + 1)
        while self.next.kind != "end" and self._last.kind != "stop":
            if self.next.line > self._last.line and self._last.kind not in ("if", "and", "semicolon"):
                return
            self.position += 1

    def _literal(self) -> Literal:
        negated = bool(self._take("not"))
        if self.next.kind == "end" or self.tokens[self.position + 1].kind != "sign":
            return Literal(self._atom(), negated)
        left = self._term()
        predicate, opposite = _SIGNS[self._expect("a comparison", "sign").text]
        return Literal(Atom(predicate, (left, self._term())), negated != opposite)

    def _atom(self) -> Atom:
        word = self._expect("a predicate", "word")
        if word.text.lstrip("_")[:1].isupper() or word.text == "_":
            raise RuleError(word.line, f"'{word.text[:40]}' is no predicate. Begin it with a small letter.")
        predicate = _DASH.sub("_", word.text)
        self._paper |= predicate != word.text
        terms = []
        if self._take("open") and not self._take("close"):
            terms.append(self._term())
            while self._take("and"):
                terms.append(self._term())
            self._expect("a comma or ')'", "close")
        return Atom(predicate, tuple(terms))

    def _term(self) -> Term:
        token = self._expect("a variable or a name", "word", "string", "negative")
        if token.kind == "string":
            return _unquoted(token)
        text = token.text
        if is_number(text) or _HYPHENATED_NAME.fullmatch(text):
            return text
        if _DASH.search(text) or text[0].isdigit():
            raise RuleError(
                token.line,
                f"'{text[:40]}' is no variable or whole number, and arithmetic is not part of the rule "
                "language. If it is a name, put it in double quotes.",
            )
        if text == ANONYMOUS.name:
            return ANONYMOUS
        is_small = bool(_PAPER_VARIABLE.fullmatch(text))
        if not is_small and not text.lstrip("_")[:1].isupper():
            return text
        self._paper |= is_small
        self._variables[is_small] = text
        return Variable(text.upper() if is_small else text)

    def _take(self, *kinds: str) -> Token | None:
        token = self.next
        if token.kind not in kinds:
            return None
        self._paper |= token.text in _PAPER_SIGNS or (token.kind == "if" and token.text != ":-")
        self.position += 1
        return token

    def _expect(self, wanted: str, *kinds: str) -> Token:
        if token := self._take(*kinds):
            return token
        raise self._unexpected(wanted)

    def _unexpected(self, wanted: str) -> RuleError:
        token = self.next
        found = repr(token.text[:40]) if token.text else "the end of the file"
        remedy = _REMEDIES.get(token.text[:1]) if token.kind in ("other", "semicolon", "negative") else None
        if token.kind == "decimal":
            remedy = "Only whole numbers compare by value. If it is a name, put it in double quotes."
        remedy = remedy or 'A clause looks like this: verb(X) :- fact(X,"a name"), not other(X).'
        return RuleError(token.line, f"Expected {wanted}, but found {found}. {remedy}")


def _unquoted(token: Token) -> str:
    try:
        name: str = json.loads(f'"{token.text[1:-1]}"', strict=False)
        name.encode()
    except ValueError as error:
        raise RuleError(token.line, r"Unknown escape in a name. Write \\ for a backslash.") from error
    return name


def without_anonymous(statement: Statement) -> tuple[Statement, list[Clause]]:
    """The statement with each `_` named, and the clauses that define `not p(X,_)`, as clingo reads it."""
    atoms = [*filter(None, [statement.head]), *(literal.atom for literal in statement.body)]
    taken = {variable for atom in atoms for variable in atom.variables}
    fresh = (variable for n in count(1) if (variable := Variable(f"Any{n}")) not in taken)
    definitions = []

    def named(atom: Atom) -> Atom:
        return atom._replace(terms=tuple(next(fresh) if term == ANONYMOUS else term for term in atom.terms))

    def projected(atom: Atom) -> Atom:
        places = [Variable(f"V{place}") for place in range(1, len(atom.terms) + 1)]
        kept = [place for place, term in enumerate(atom.terms) if term != ANONYMOUS]
        dropped = [f"any{place + 1}" for place, term in enumerate(atom.terms) if term == ANONYMOUS]
        head = Atom("_".join([atom.predicate, *dropped]), tuple(places[place] for place in kept))
        body = (Literal(Atom(atom.predicate, tuple(places))),)
        definitions.append(Clause(head, body, line=statement.line))
        return head._replace(terms=tuple(atom.terms[place] for place in kept))

    def rewritten(literal: Literal) -> Literal:
        atom = literal.atom
        if literal.negated and not atom.is_comparison and ANONYMOUS in atom.terms:
            return literal._replace(atom=projected(atom)) if statement.head else literal
        return literal._replace(atom=named(atom))

    head = statement.head and named(statement.head)
    return statement._replace(head=head, body=tuple(map(rewritten, statement.body))), definitions
