from dataclasses import replace
from itertools import chain, combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nesta_core.facts import Fact, Facts
from nesta_core.observation import Command, Template
from nesta_core.rules.evaluation import Matcher
from nesta_core.rules.model import RuleSet
from nesta_core.rules.syntax import format_rules, parse_rules
from nesta_registry import build
from random_rules import FACTS, THINGS, clauses

KNOWN = frozenset({*FACTS, Template("atlocation", 2), Template("carry", 1), Template("told_*", 1)})


def check(text, **options):
    return build("checker", "clingo", **options).check(parse_rules(text, "my.lp"), [], KNOWN)


def verdicts(text):
    return [(f.severity, f.code, f.line) for f in check(text) if f.code not in ("clauses", "memorised-name")]


def test_sound_rules_pass():
    text = """
        %! predicates wet/1
        put(X,Y) :- carry(X), atlocation(X,Y), not r(X,Y).  %! priority 2
        put(X,Y) :- not r(X,Y).
        cook(X,Y) :- told_fry(X), r(Y,"stove"), not wet(X).
        cook(X,Y) :- told_fry(X), r(Y,"oven"), not wet(X).
        lighter(X,Y) :- r(X,A), r(Y,B), A < B.
        has_heavier(X) :- lighter(X,Y).
        busy :- carry(X).
        pick(X) :- not has_heavier(X), not busy.  %! priority 1 bias 1.2 weights 1.4 0.7
        pick(X) :- r(X,N), N >= 5000000000.
        command(C) :- q(C).
    """
    assert [(finding.severity, finding.basis) for finding in check(text)] == [("passed", "proved")]


@pytest.mark.parametrize(("body", "hint"), [("atlocaton(X,Y)", "atlocation/2"), ("carry(X,Y)", "carry/1")])
def test_an_unknown_predicate_comes_with_the_nearest_known(body, hint):
    fault = check(f"\nput(X,Y) :- {body}.")[0]
    assert (fault.severity, fault.code, fault.line) == ("fault", "unknown-predicate", 2)
    assert f"Did you mean {hint}?" in fault.message


@pytest.mark.parametrize(
    "text",
    [
        "get(X) :- p(X), not p(X).",
        "get(X,Y) :- p(X), not p(Y), X = Y.",
        'get(X) :- X = "a", X = "b".',
        "get(X) :- r(X,Y), not r(X,_).",
        "get(X) :- r(X,N), N < 9, N > 10.",
        "get(X) :- r(X,A), r(X,B), A < B, B <= A.",
        "get(X) :- p(X), q(X), not both(X).\nboth(X) :- p(X), q(X).",
    ],
)
def test_contradictions(text):
    assert verdicts(text) == [("fault", "contradiction", 1)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("get(X) :- p(X), q(X).\nget(Y) :- p(Y).", [("fault", "subsumed", 1)]),
        ("get(X) :- p(X).\nget(Y) :- p(Y).", [("fault", "subsumed", 2)]),
        ('get("a",Y) :- r(Y,Y).\nget(X,Y) :- r(Y,Z).', [("fault", "subsumed", 1)]),
        ("get(X) :- p(X), q(X). %! priority 1\nget(X) :- p(X).", []),
        ("get(X) :- p(X), q(X). %! bias 2\nget(X) :- p(X).", [("note", "subsumed", 1)]),
        ('get(X) :- p(X), q(X).\nget(X) :- p(X), X != "a".', []),
        ("get(X) :- r(X,N), N > 10.\nget(X) :- r(X,N), N >= 9.", [("fault", "subsumed", 1)]),
        ("get(X) :- r(X,N), N > 9.\nget(X) :- r(X,N), N < 10.", []),
        ("get(X) :- p(X), q(X).\nput(X) :- p(X).", []),
    ],
)
def test_subsumption(text, expected):
    assert verdicts(text) == expected


def test_a_broken_property_has_a_smallest_counterexample():
    fault = check("take(X,Y) :- p(Y).\n:- take(X,Y), atlocation(X,Y).")[0]
    assert (fault.severity, fault.basis, fault.line) == ("fault", "proved", 2)
    assert fault.counterexample == (
        "Suppose that all that holds is atlocation(A,B) and p(B). "
        "Then line 1, `take(X,Y) :- p(Y).`, fires for take(A,B)."
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("take(X,Y) :- not atlocation(X,Y).\n:- take(X,Y), atlocation(X,Y).", [("passed", "property", 2)]),
        ("take(X,Y) :- not atlocation(X,Y).\n:- take(X,_), atlocation(X,_).", [("fault", "property", 2)]),
        ("get(X) :- r(X,Y), p(Y).\n:- get(X), not r(X,_).", [("passed", "property", 2)]),
        ("get(X) :- ok(X).\n:- get(X), q(X).\nok(X) :- p(X), not q(X).", [("passed", "property", 2)]),
        ('get(X) :- p(X).\n:- get("a. \\"b\\"").', [("fault", "property", 2)]),
        ("get(X) :- r(A,B), A != B, A != X, B != X.\n:- get(X).", [("fault", "property", 2)]),
        ("get(X) :- r(X,N), N < 9.\n:- get(X), not r(X,_).", [("passed", "property", 2)]),
        ("get(X) :- p(X).\n:- get(X), not p(X).\ncommand(C) :- q(C).", [("fault", "property", 2)]),
        ("get(X) :- p(X).\n:- command(C), q(C).", [("fault", "property", 2)]),
        ("command(C) :- not q(C).\n:- command(C), q(C).", [("passed", "property", 2)]),
        ("get(X) :- p(X).\n:- p(X), not get(X).", [("note", "undecided", 2)]),
        ("get(X) :- p(X).\n:- drop(X).", [("note", "unknown-command", 2), ("passed", "property", 2)]),
        ("get(X) :- p(X).\n:- get(X), fragile(X).", [("fault", "unknown-predicate", 2)]),
        ("take(X) :- p(X).\n:- takes(X).", [("fault", "unknown-predicate", 2)]),
        ("get(X) :- p(X).\n:- get(X), bad(X).\nbad(X) :- q(X).", [("fault", "two-commands", 2)]),
    ],
)
def test_properties(text, expected):
    assert verdicts(text) == expected


def test_a_derived_predicate_gets_the_things_that_it_needs_and_the_bound_is_stated():
    crowd = "crowd :- p(A), p(B), p(C), A != B, A != C, B != C."
    assert verdicts(f"wait :- crowd.\n{crowd}") == []
    proof = check(f"get(X) :- not crowd.\n:- get(X), crowd.\n{crowd}")[0]
    assert (proof.severity, proof.message[-23:]) == ("passed", "s about up to 4 things.")


def test_a_clause_that_needs_more_things_than_are_searched_is_no_fault():
    chain = "r(A,B), r(B,C), r(C,D), A < B, B < C, C < D"
    text = f"wait :- low, high.\nlow :- {chain}, D < 0.\nhigh :- {chain}, A > 0."
    assert verdicts(text) == [("note", "undecided", 1)]


def test_long_tables_of_names_stay_within_the_limits():
    pairs = [f'("thing {n}","place {n}").' for n in range(100)]
    lines = [f"{predicate}{pair}" for predicate in ("atlocation", "put") for pair in pairs]
    assert verdicts("\n".join([*lines, "go(X) :- r(X,Y), carry(Z), atlocation(Z,Y)."])) == []


@settings(max_examples=25)
@given(st.lists(clauses([Template("get", 1)], [Template("p", 1)], weighted=False), min_size=2, max_size=2))
def test_the_verdicts_on_two_clauses_are_those_of_trying_every_fact_set(pair):
    general, special = (replace(clause, priority=1 - n) for n, clause in enumerate(pair))
    generals, specials = firing(general), firing(special)
    expected = [] if generals else [("fault", "contradiction", 4)]
    if specials <= generals:
        expected.append(("fault", "subsumed" if specials else "contradiction", 5))
    assert verdicts(format_rules(RuleSet((general, special)))) == expected


def firing(clause):
    """Each set of facts p/1 about five things, with each thing that the clause then fires for."""
    things = (*THINGS, "fourth", "fifth")
    subsets = chain.from_iterable(combinations(things, size) for size in range(len(things) + 1))
    return {
        (subset, thing)
        for subset, thing in product(subsets, things)
        if (
            match := Matcher(clause).match(
                Command("", "get", (thing,)), Facts(Fact("p", (t,)) for t in subset)
            )
        )
        and match.fires
    }


HUGE = "get(X) :- wide(X,A,B,C,D,X,A,B).\n:- get(A), wide(A,B,C,D,E,F,G,H)."


@pytest.mark.parametrize(
    ("options", "limit"), [({"seconds": 0.2}, "0.2 s"), ({"megabytes": 128, "seconds": 60}, "128 MB")]
)
def test_grounding_stops_at_its_limits(options, limit):
    (fault,) = [
        finding for finding in check(f"%! predicates wide/8\n{HUGE}", **options) if finding.code == "limit"
    ]
    assert fault.severity == "fault"
    assert limit in fault.message
