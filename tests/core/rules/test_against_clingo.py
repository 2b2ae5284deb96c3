"""Differential tests of the reader against clingo's own parser."""

from dataclasses import replace

import clingo
import pytest
from clingo.ast import ASTType, ComparisonOperator, Sign, UnaryOperator, parse_string
from hypothesis import given, settings
from hypothesis import strategies as st

from nesta_core.rules.grammar import statements
from nesta_core.rules.model import COMPARISONS, Atom, Literal, Variable, compares, quote
from nesta_core.rules.syntax import format_rules, parse_rules
from nesta_core.rules.tokens import RuleError, tokenize
from random_rules import rule_sets

OPERATORS = {
    ComparisonOperator.Equal: ("=", False),
    ComparisonOperator.NotEqual: ("=", True),
    ComparisonOperator.LessThan: ("<", False),
    ComparisonOperator.GreaterEqual: ("<", True),
    ComparisonOperator.LessEqual: ("<=", False),
    ComparisonOperator.GreaterThan: ("<=", True),
}
PLAIN_TERMS = ["X", "Y2", "_", "_Z", "X'", "north", "_low", "0", "12", "-3", '"a b"', r'"\"%\\\n"', '""']
OTHER_TERMS = [
    *("X-1", "X - 1", "X -1", "X-Y", "3-1", "X+1", "2*X", "-X", "|X|", "1..3", "X;Y", "f(X)", "(X,Y)"),
    *("0x10", "0b1", "#sup", "@f(X)", "north-1", "X**2", "~X", "X\\2"),
]
PLAIN_SHAPES = [
    *("p({})", "not p({})", "q({},{})", "not q( {} , {} )", "flag", "flag()", "nothing({})"),
    *(
        f"{negation}{{}}{sign}{{}}"
        for negation in ("", "not ")
        for sign in ["=", "==", "!=", "<>", "<", "<=", ">", ">="]
    ),
]
OTHER_SHAPES = [
    "not not p({})",
    "-p({})",
    "{} < {} < 9",
    "p({}) : q({})",
    "#true",
    "#count {{ X: p(X) }} > {}",
]
PLAIN_HEADS = ["go({}) :- ", "wait:-", ":- ", "#false :- "]
OTHER_HEADS = ["{{ go({}) }} :- ", "go({}); wait :- ", "go({}), wait :- ", "not go({}) :- ", ":~ "]


@st.composite
def programs(draw, terms, shapes, heads):
    def filled(forms):
        return draw(st.sampled_from(forms)).format(*(draw(st.sampled_from(terms)) for _ in range(2)))

    separator = draw(st.sampled_from([",", ", ", "; ", ";\n", " %* why *% , ", ", % why\n"]))
    return f"{filled(heads)}{separator.join(filled(shapes) for _ in range(draw(st.integers(1, 3))))}."


def clingo_rules(text):
    found = []
    parse_string(text, found.append, logger=lambda code, message: None)
    return [statement for statement in found if statement.ast_type != ASTType.Comment]


def term_of(node):
    if node.ast_type == ASTType.Variable:
        return Variable(node.name)
    if node.ast_type == ASTType.UnaryOperation:
        assert node.operator_type == UnaryOperator.Minus
        return str(-node.argument.symbol.number)
    assert node.ast_type == ASTType.SymbolicTerm
    return node.symbol.string if node.symbol.type == clingo.SymbolType.String else str(node.symbol)


def literal_of(node):
    assert node.sign != Sign.DoubleNegation
    atom, negated = node.atom, node.sign == Sign.Negation
    if atom.ast_type == ASTType.Comparison:
        (guard,) = atom.guards
        predicate, opposite = OPERATORS[ComparisonOperator(guard.comparison)]
        return Literal(Atom(predicate, (term_of(atom.term), term_of(guard.term))), negated != opposite)
    return Literal(Atom(atom.symbol.name, tuple(map(term_of, atom.symbol.arguments))), negated)


def as_clingo_reads(text):
    _, rule = clingo_rules(text)
    head = None if str(rule.head) == "#false" else literal_of(rule.head).atom
    return [(head, tuple(map(literal_of, rule.body)))]


def as_nesta_reads(text):
    """None if it is refused."""
    found = list(statements([token for token in tokenize(text) if token.kind != "comment"]))
    return None if any(isinstance(item, RuleError) for item in found) else [item[:2] for item in found]


@settings(max_examples=200)
@given(programs(PLAIN_TERMS, PLAIN_SHAPES, PLAIN_HEADS))
def test_the_rule_language_is_read_as_clingo_reads_it(text):
    assert as_nesta_reads(text) == as_clingo_reads(text)


@settings(max_examples=200)
@given(programs(PLAIN_TERMS + OTHER_TERMS, PLAIN_SHAPES + OTHER_SHAPES, PLAIN_HEADS + OTHER_HEADS))
def test_the_rest_of_clingo_s_language_is_refused_and_never_misread(text):
    reading = as_nesta_reads(text)
    assert reading is None or reading == as_clingo_reads(text)


@pytest.mark.parametrize("term", OTHER_TERMS)
def test_a_term_that_clingo_would_work_out_is_refused(term):
    assert clingo_rules(f"go(X) :- p({term}).")
    assert as_nesta_reads(f"go(X) :- p({term}).") is None


@settings(max_examples=50)
@given(rule_sets())
def test_clingo_s_printed_form_is_read(rules):
    rules = replace(rules, constraints=parse_rules(":- get(X), not r(X,_), X >= -3.", "").constraints)
    printed = "\n".join(map(str, clingo_rules(format_rules(rules))))
    read = parse_rules(printed, "")
    assert list(map(str, read.clauses + read.constraints)) == list(
        map(str, rules.clauses + rules.constraints)
    )


NAMES = st.integers(-(2**31) + 1, 2**31 - 1).map(str) | st.text("01-.aBé😀 ", max_size=3)


@given(NAMES, NAMES)
def test_names_compare_as_clingo_compares_them(left, right):
    symbols = [clingo.parse_term(quote(name)) for name in (left, right)]
    assert all(compares(sign, left, right) == holds(*symbols) for sign, holds in COMPARISONS.items())
