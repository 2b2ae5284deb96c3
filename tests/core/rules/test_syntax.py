from dataclasses import replace

import clingo.ast
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nesta_core.errors import NestaError
from nesta_core.observation import Template
from nesta_core.rules.decision import Decider
from nesta_core.rules.model import Atom, Clause, Literal, RuleSet, Variable, is_number
from nesta_core.rules.syntax import (
    MAX_RULES,
    format_clause,
    format_rules,
    inspect_rules,
    parse_rules,
    read_rules,
)
from random_rules import rule_sets, situation

JSON = st.recursive(
    st.none() | st.integers() | st.text(), lambda inner: st.lists(inner, max_size=3), max_leaves=4
)
TEMPLATES = st.frozensets(st.builds(Template, st.sampled_from(["look", "told_fry"]), st.integers(0, 2)))
FILE = """\
%! extractor triples
%! pruned drop/1, look/0
put(X,Y) :- atlocation(X,Y), not tried(X,Y).  %! priority 2 bias 1.5 weights 1 0.5
go(X) :- direction(X), X != "café".
:- take(X,Y), not atlocation(X,_).
%! fitted similarity ["apple", "fridge"]
"""


def parse(text):
    return parse_rules(text, "my.lp")


def statements_for_clingo(text):
    found = []
    clingo.ast.parse_string(text, found.append)
    return [statement for statement in found if statement.ast_type == clingo.ast.ASTType.Rule]


@given(rule_sets(), TEMPLATES, st.dictionaries(st.sampled_from(["a", "b"]), st.lists(JSON, max_size=3)))
def test_formatted_rules_read_back_exactly_and_clingo_parses_them(rules, templates, fitted):
    components = {"extractor": "unary", "knowledge": "a,b", "memory": "none"}
    rules = replace(
        rules,
        choice="sample",
        pruned=templates,
        predicates=templates,
        commands=templates,
        components=components,
    )
    text = format_rules(rules := replace(rules, fitted=fitted))
    assert parse(text) == rules
    assert len(statements_for_clingo(text)) == len(rules.clauses)


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0")) | st.just('"). #include "x". %* %! \\'))
def test_any_name_stays_one_string(name):
    rules = RuleSet((Clause(Atom("take", (name,))),))
    assert parse(format_rules(rules)) == rules
    (statement,) = statements_for_clingo(format_rules(rules))
    assert is_number(name) or statement.head.atom.symbol.arguments[0].symbol.string == name


@given(st.floats(0, 1e9), st.floats(-1e9, 1e9), st.integers(-(10**9), 10**9))
def test_numbers_lose_no_digits(weight, bias, priority):
    rules = RuleSet((Clause(Atom("go"), (Literal(Atom("p"), weight=weight),), priority, bias),))
    assert parse(format_rules(rules)) == rules


def test_each_part_of_a_file_is_read():
    rules = parse(FILE)
    put, go = rules.clauses
    assert (put.priority, put.bias, [literal.weight for literal in put.body], put.line) == (
        2,
        1.5,
        [1, 0.5],
        3,
    )
    assert (go.priority, go.body[1]) == (0, Literal(Atom("=", (Variable("X"), "café")), negated=True))
    assert [str(constraint) for constraint in rules.constraints] == [":- take(X,Y), not atlocation(X,_)."]
    assert rules.pruned == {Template("drop", 1), Template("look", 0)}
    assert (rules.components, rules.fitted) == (
        {"extractor": "triples"},
        {"similarity": [["apple", "fridge"]]},
    )
    assert parse(format_rules(rules)) == rules


@pytest.mark.parametrize(
    "written",
    [
        "take(x, y) : − be-located-at(y) ∧ ¬atlocation(x, y)",
        "take(x,y) ← be-located-at(y)\n  ∧ ¬ atlocation(x,y)\n",
        "#program base.\ntake(X,Y) :- be_located_at(Y);\n not atlocation(X,Y).",
        "take(x,y) :- be_located_at(y), not atlocation(x,y).",
        "take(X,Y) :-\n\tbe_located_at(Y), % why\n\tnot atlocation(X,Y)\n.",
        "%* a %* nested *% comment\n*% take(X,Y):-be_located_at(Y),%* here *%not atlocation(X,Y).",
    ],
)
def test_other_spellings_give_the_same_clause(written):
    assert parse(written) == parse("take(X,Y) :- be_located_at(Y), not atlocation(X,Y).")


@pytest.mark.parametrize("weights", ["1 0.5", "1, 0.5", "1,0.5", "1.0,0.5", "1;.5 % was 0,8"])
def test_weights_may_have_commas_between_them_where_that_is_unambiguous(weights):
    (clause,) = parse(f"go(X) :- p(X), q(X). %! weights {weights}").clauses
    assert format_clause(clause) == "go(X) :- p(X), q(X).  %! bias 1.00 weights 1.00 0.50"


def test_a_bare_word_or_number_is_a_name():
    assert parse("go(north, 3, “far end”).").clauses[0].head.terms == ("north", "3", "far end")


def test_a_file_saved_on_windows_is_the_same(tmp_path):
    path = tmp_path / "my règles" / "rules.lp"
    path.parent.mkdir()
    path.write_text(FILE, encoding="utf-8-sig", newline="\r\n")
    assert read_rules(path) == parse(FILE)


def test_anonymous_variables_mean_anything_and_nothing():
    rules = parse("get(X) :- r(X,_), r(_,X), not tried(X,_).")
    facts = [("r", "a", "b"), ("r", "b", "c"), ("r", "c", "a"), ("tried", "b", "z"), ("r", "d", "d")]
    proposals = Decider(rules).proposals(situation(facts, ["get a", "get b", "get c", "get e"]))
    assert [proposal.command.text for proposal in proposals] == ["get a", "get c"]
    assert parse(format_rules(rules)) == rules


@pytest.mark.parametrize(
    ("text", "line", "code", "words"),
    [
        ("go(X) :- p(X)\ngo(X) :- q(X).", 1, "syntax", "full stop"),
        ("go(X).\ngo(X) :- p(X), q(", 2, "syntax", "end of the file"),
        ("go(X) :- p(X;Y).", 1, "syntax", "second clause"),
        ("go(X) :- p(X), not q(X-1), p(X-1).", 1, "syntax", "arithmetic"),
        ("go(X) :- p(X), q(X + 1).", 1, "syntax", "Arithmetic"),
        ("go(X) :- p(X,N), N > 1.5.", 1, "syntax", "whole numbers"),
        ("go(X) :- lead(n,X).", 1, "syntax", 'Write N or "n"'),
        ("go(X) :- p(X), q(X). %! weights 0,8", 1, "syntax", "Write 0.8, or 0 8"),
        pytest.param("".join(f"p{n} :- p{n + 1}.\n" for n in range(60)), 9, "limit", "nested", id="deep"),
        ("Go(X) :- p(X).", 1, "syntax", "small letter"),
        ('go("north).', 1, "syntax", "double quote"),
        ('go("a\\q").', 1, "syntax", "backslash"),
        ("go(X).\n%* never closed", 2, "syntax", "*%"),
        ("#script (python)\nimport os\n#end.\ngo(X).", 1, "refused", "#script"),
        ('go(X).\n#include "other.lp".', 2, "refused", "#include"),
        ("go(X) :- not p(Y).", 1, "unsafe", "variable Y"),
        ("go(X) :- X != Y.", 1, "unsafe", "variable Y"),
        ("go(X) :- new(X).\nnew(X) :- not p(X).", 2, "unsafe", "no command binds"),
        (":- not p(X).", 1, "unsafe", "variable X"),
        ("go(X) :- a(X).\na(X) :- p(X), not a(X).", 2, "recursion", "a/1 uses a/1"),
        ("go(X) :- p(A), p(B), p(C), p(D), p(E).", 1, "limit", "limit is 4"),
        (f"go(X) :- {', '.join(['p(X)'] * 25)}.", 1, "limit", "limit is 24"),
        pytest.param("go(X).\n" * (MAX_RULES + 1), MAX_RULES + 1, "limit", "1000 rules", id="many"),
        ("go(X) :- p(X), q(X). %! weights 1", 1, "syntax", "2 literals and 1 weights"),
        ("go(X) :- p(X). %! weights -1", 1, "syntax", "negative"),
        ("go(X). %! priority 1.5", 1, "syntax", "whole number"),
        ("go(X). %! bias nan", 1, "syntax", "'nan'"),
        ("go(X). %! priorty 1", 1, "syntax", "Did you mean 'priority'?"),
        ("go(X). % mine %! priority 1", 1, "syntax", "comment last"),
        ("%! priority 1\ngo(X).", 1, "syntax", "after its clause"),
        ("%! format 3\ngo(X).", 1, "syntax", "Upgrade"),
        ("%! painter mine\ngo(X).", 1, "syntax", "Unknown annotation"),
        ("%! memory none\n%! memory episodic", 2, "syntax", "twice"),
        ('go(X).\n%! fitted similarity ["appl', 2, "syntax", "JSON"),
        pytest.param("%! fitted a " + "[" * 100_000, 1, "syntax", "JSON", id="nested"),
    ],
)
def test_a_fault_has_its_line_and_a_remedy(text, line, code, words):
    (fault,) = inspect_rules(text)[1]
    assert (fault.line, fault.code) == (line, code)
    assert words in fault.message
    with pytest.raises(NestaError, match=rf"^my\.lp:{line}: "):
        parse(text)


@pytest.mark.parametrize("text", ["", " \n", "% only a comment", "% go(X). %! priority 1"])
def test_a_file_with_nothing_in_it_is_refused(text):
    with pytest.raises(NestaError, match="holds no rules"):
        parse(text)


def test_reading_goes_on_after_a_fault():
    rules, faults = inspect_rules("a(X :- p(X).\nb(X).\nc(X) :- not p(Y).\nd(x) : − ∧\n  p(x)\ne(x) : − p(x)")
    assert [fault.line for fault in faults] == [1, 3, 4]
    assert [clause.head.predicate for clause in rules.clauses] == ["b", "c", "e"]


PIECES = [
    *'():.,"\\%*_=!#\n ¬∧−',
    ":-",
    "%!",
    "not ",
    "X",
    "x",
    "p",
    "go",
    "priority ",
    "weights ",
    "1",
    "fitted ",
]


@settings(max_examples=400)
@given(st.lists(st.tuples(st.integers(0, len(FILE)), st.integers(0, 8), st.sampled_from(PIECES)), max_size=4))
def test_a_damaged_file_gives_faults_or_rules_that_can_be_played(edits):
    text = FILE
    for place, cut, piece in edits:
        text = text[:place] + piece + text[place + cut :]
    rules, faults = inspect_rules(text)
    assert all(fault.line <= text.count("\n") + 1 for fault in faults)
    if not faults:
        assert parse(format_rules(rules)) == rules
        Decider(rules).proposals(situation([("direction", "east")], ["go east", "put a on b"]))
